#include <alcove/core/files.hpp>
#include <alcove/core/system.hpp>
#include <alcove/game/saved_game.hpp>
#include <alcove/game/saves.hpp>
#include <alcove/player/save_folder.hpp>
#include <alcove/scene/project.hpp>

#include <fmt/core.h>

#include <filesystem>
#include <random>

namespace alcove::player {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view newProjectMark = "new-";
constexpr std::size_t randomDigits = 32;

bool isAwkwardInFileName(char letter) {
    return static_cast<unsigned char>(letter) < ' ' ||
           std::string_view(R"(/\:*?"<>|.)").find(letter) != std::string::npos;
}

std::string folderForName(std::string name) {
    std::ranges::replace_if(name, isAwkwardInFileName, '_');
    return name;
}

/// No two ids share a folder, and the dot keeps each apart from those that go by name.
std::string folderForId(std::string_view id) {
    std::string folder = "id.";
    for (const char letter : id) {
        const bool isEscaped = isAwkwardInFileName(letter) || letter == '%' || letter == ' ';
        folder += isEscaped ? fmt::format("%{:02X}", letter) : std::string(1, letter);
    }
    return folder;
}

/// All or nothing. The originals stay, since another game of the same name may be using them.
void copySaves(const std::string& from, const std::string& to) {
    const std::string draft = to + ".part";
    std::error_code failure;
    fs::remove_all(draft, failure);
    for (const std::string& file : assets::Folder(from).list()) {
        const bool isSave = file.ends_with(game::Saves::suffix) || file.ends_with(game::SavedGame::suffix);
        if (isSave && file.find('/') == std::string::npos)
            writeFile(fmt::format("{}/{}", draft, file), readFile(fmt::format("{}/{}", from, file)));
    }
    fs::create_directories(draft, failure);
    fs::rename(draft, to, failure);
    if (failure) throw InputError(fmt::format("{}: cannot copy the earlier saves there: {}", to, failure.message()));
}

}  // namespace

std::string makeProjectId(ProjectAge age) {
    std::random_device device;
    std::string digits;
    while (digits.size() < randomDigits) digits += fmt::format("{:08x}", device());
    return std::string(age == ProjectAge::New ? newProjectMark : "") + digits;
}

bool inheritsSaves(const scene::ProjectSettings& project) {
    return !project.id.starts_with(newProjectMark) || project.id.size() != newProjectMark.size() + randomDigits;
}

std::vector<std::string> saveFoldersOf(const scene::ProjectSettings& project) {
    std::vector<std::string> folders{project.id.empty() ? folderForName(project.name) : folderForId(project.id)};
    for (const std::string& name : {project.name, project.formerName}) {
        if (!name.empty() && inheritsSaves(project)) folders.push_back(folderForName(name));
    }
    for (std::string& folder : folders) folder.insert(0, "alcove/");
    return folders;
}

std::string openSaveFolder(const scene::ProjectSettings& project) {
    if (userDataFolder().empty()) return "";
    std::vector<std::string> folders = saveFoldersOf(project);
    for (std::string& folder : folders) folder = (fs::path(userDataFolder()) / folder).generic_string();
    const std::string& own = folders.front();
    std::error_code ignored;
    if (fs::exists(own, ignored) || !inheritsSaves(project)) return own;
    const auto former =
        std::ranges::find_if(folders, [&](const auto& each) { return fs::is_directory(each, ignored); });
    if (former != folders.end()) copySaves(*former, own);
    // What another game saves under the same name from now on is not this one's to take.
    if (!project.id.empty()) fs::create_directories(own, ignored);
    return own;
}

}  // namespace alcove::player
