#include "project_file.hpp"

#include <alcove/core/files.hpp>
#include <alcove/core/system.hpp>
#include <alcove/player/save_folder.hpp>
#include <alcove/scene/project.hpp>
#include <alcove/tools/project_tools.hpp>
#include <alcove/tools/templates.hpp>
#include <alcove/tools/testing.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

namespace alcove {
std::span<const EmbeddedFile> templateFiles();
std::span<const EmbeddedFile> languageServerFiles();
}  // namespace alcove

namespace alcove::tools {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view builtIn = "blank";

/// Bytes by path.
using Files = std::map<std::string, std::string>;

/// Every project takes the editor settings of the built-in template: its paths that start with a dot.
Files filesOf(const std::string& name) {
    if (const std::set<std::string> names = templateNames(); !names.contains(name))
        throw InputError(fmt::format("there is no template '{}'; the templates are: {}", name, fmt::join(names, ", ")));
    Files files;
    for (const auto& [path, bytes] : templateFiles()) {
        if (name == builtIn || path.starts_with('.')) files.emplace(path, bytes);
    }
    if (name == builtIn) return files;
    const fs::path root = templateFolder() / name;
    for (const fs::directory_entry& file : fs::recursive_directory_iterator(root)) {
        if (file.is_regular_file())
            files[file.path().lexically_relative(root).generic_string()] = readFile(file.path().string());
    }
    return files;
}

}  // namespace

fs::path templateFolder() { return fs::path(programFolder()).parent_path() / "share/alcove/templates"; }

std::set<std::string> templateNames() {
    std::set<std::string> names{std::string(builtIn)};
    std::error_code absent;
    for (const fs::directory_entry& each : fs::directory_iterator(templateFolder(), absent))
        names.insert(each.path().filename().string());
    return names;
}

void requireFreeFolder(const std::string& folder) {
    std::error_code ignored;
    if (folder.empty()) throw InputError("the project's folder needs a name");
    if (fs::exists(folder, ignored) && !(fs::is_directory(folder, ignored) && fs::is_empty(folder, ignored))) {
        throw InputError(folder + ": it exists and is not an empty folder, so it is left as it is");
    }
}

void createProject(const std::string& folder, const std::string& templateName) {
    Files files = filesOf(templateName);
    requireFreeFolder(folder);

    const std::string name = (fs::absolute(folder) / "").lexically_normal().parent_path().filename().string();
    std::string& settings = files.at(std::string(scene::Project::fileName));
    settings = withSetting(withSetting(settings, "name", name), "id", player::makeProjectId(player::ProjectAge::New));
    for (const auto& [path, bytes] : files) writeFile(fmt::format("{}/{}", folder, path), bytes);
    writeApi(folder);
}

void writeApi(const std::string& folder) {
    const auto write = [&](const std::string& name, std::string_view text) {
        const std::string path = folder + "/alcove-api/" + name;
        requireInside(path, folder);
        writeFile(path, text);
    };
    write("library/alcove.lua", formatStubs(testingApi()));
    write("plugin.lua", languageServerFiles().front().bytes);
    write("reference.md", formatReference(testingApi()));
}

}  // namespace alcove::tools
