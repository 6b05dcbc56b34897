// A build step, which fills a template with the art and the parts that its files name.
//   alcove_art parts TEMPLATE FOLDER         writes the template into the folder, with its parts
//   alcove_art project WAD TEMPLATE FOLDER   the same, with the art that it takes from the WAD
//   alcove_art lump WAD NAME FILE            writes one lump as it is

#include <alcove/core/files.hpp>
#include <alcove/doom/named_assets.hpp>
#include <alcove/parts/files.hpp>

#include <fmt/core.h>

#include <filesystem>
#include <map>

namespace {

using namespace alcove;
namespace fs = std::filesystem;

/// Bytes by path.
using Files = std::map<fs::path, std::string>;

Files filesOf(const fs::path& source) {
    Files files;
    for (const fs::directory_entry& file : fs::recursive_directory_iterator(source)) {
        if (file.is_regular_file()) files[file.path().lexically_relative(source)] = readFile(file.path());
    }
    return files;
}

void writeWithParts(const fs::path& source, const fs::path& folder) {
    parts::Files needed;
    for (const auto& [inside, text] : filesOf(source)) {
        writeFile(folder / inside, text);
        if (*inside.begin() == "Assets") needed.merge(parts::filesNamedIn(text));
    }
    for (const auto& [path, bytes] : needed) writeFile(folder / "Assets" / path, bytes);
}

void writeArt(const doom::Wad& wad, const fs::path& source, const fs::path& folder) {
    Diagnostics faults;
    doom::Art art(wad, faults);
    for (const auto& [inside, text] : filesOf(source / "Assets")) {
        for (const std::string& path : doom::takeNamedAssets(text, art)) {
            if (!fs::exists(source / "Assets" / path))
                throw InputError(fmt::format("{}: {} has nothing for '{}'", inside.string(), wad.file(), path));
        }
    }
    if (!faults.all().empty()) throw InputError(wad.file() + ": " + faults.all().front().message);
    for (const auto& [path, bytes] : art.files) writeFile(folder / "Assets" / path, bytes);
}

}  // namespace

int main(int count, char** arguments) try {
    const std::vector<std::string> words(arguments + 1, arguments + count);
    if (words.size() == 3 && words[0] == "parts") {
        writeWithParts(words[1], words[2]);
        return 0;
    }
    if (words.size() != 4)
        throw InputError("usage: alcove_art parts TEMPLATE FOLDER | project WAD TEMPLATE FOLDER | lump WAD NAME FILE");
    const std::string bytes = readFile(words[1]);
    const doom::Wad wad(bytes, words[1]);
    if (words[0] == "project") {
        writeWithParts(words[2], words[3]);
        writeArt(wad, words[2], words[3]);
    } else if (const doom::Lump* lump = wad.find(words[2])) {
        writeFile(words[3], lump->bytes());
    } else {
        throw InputError(fmt::format("{}: it has no lump {}", wad.file(), words[2]));
    }
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::fputs("\n", stderr);
    return 1;
}
