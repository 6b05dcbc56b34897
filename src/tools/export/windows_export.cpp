#include "assembly.hpp"

#include <alcove/assets/image.hpp>
#include <alcove/core/files.hpp>
#include <alcove/core/text.hpp>
#include <alcove/ecs/bytes.hpp>
#include <alcove/player/run.hpp>

#include <fmt/core.h>

namespace alcove::tools {
namespace {

/// The player is linked with an icon of these sizes, uncompressed, so that any other fits exactly in its place.
constexpr std::array iconSides{16, 32, 48, 256};
constexpr std::uint32_t bitmapHeaderSize = 40;

std::string_view textOf(const ecs::Writer& written) {
    return {reinterpret_cast<const char*>(written.bytes().data()), written.bytes().size()};
}

/// An icon is a header, rows of pixels from the bottom up, and a mask of one bit a pixel, which alpha makes needless.
void replaceIcon(std::string& program, const assets::Image& icon) {
    ecs::Writer header;
    header.write(bitmapHeaderSize, icon.width, 2 * icon.height, std::uint16_t{1}, std::uint16_t{32});
    const std::size_t at = program.rfind(textOf(header));
    if (at == std::string::npos) throw InputError("the player for Windows has no place for an icon");

    ecs::Writer bitmap;
    for (int y = icon.height - 1; y >= 0; --y) {
        for (int x = 0; x < icon.width; ++x)
            bitmap.write(icon.at(x, y).b, icon.at(x, y).g, icon.at(x, y).r, icon.at(x, y).a);
    }
    for (int word = 0; word < (icon.width + 31) / 32 * icon.height; ++word) bitmap.write(std::uint32_t{0});
    program.replace(at + bitmapHeaderSize, textOf(bitmap).size(), textOf(bitmap));
}

/// Unpacking on Windows would drop or merge such files.
void requireNamesThatWindowsTakes(const assets::Folder& folder) {
    std::map<std::string, std::string> byFoldedName;
    for (const std::string& path : folder.list()) {
        const auto refuse = [&](const std::string& cause) {
            throw InputError(fmt::format("{}/{}: Windows cannot hold this file: {}. Rename it.",
                                         fileName(folder.root()), path, cause));
        };
        if (firstLineNotInUtf8(path) != 0) refuse("its name is not UTF-8");
        for (const std::string_view part : partsOfPath(path)) {
            if (const std::string fault = faultOfNameOnWindows(part); !fault.empty())
                refuse(fmt::format("the name '{}' {}", part, fault));
        }
        if (const auto [other, isNew] = byFoldedName.emplace(foldedName(path), path); !isNew)
            refuse(fmt::format("its name differs only in letter case from '{}'", other->second));
    }
}

}  // namespace

std::string assembleForWindows(Assembly& assembly) {
    const assets::Folder player = prebuiltPlayer("windows");
    const scene::Project& project = assembly.project;
    requireNamesThatWindowsTakes(project.assets);
    assembly.copyGame();

    assembly.announce("Copying the player");
    std::string program = readToExport(player, "alcove-player.exe");
    if (const std::optional<assets::Image> icon = assembly.icon()) {
        for (const int side : iconSides) replaceIcon(program, assets::fittedInSquare(*icon, side));
    }
    std::string launcher = assembly.programName() + ".exe";
    if (!faultOfNameOnWindows(launcher).empty()) launcher = "play.exe";
    writeProgram(assembly.folder / launcher, program);
    assembly.copy(assets::Folder(player.root() + "/licences"), "Licences/Engine");
    assembly.writeReadMe(
        fmt::format("To play, unpack the whole folder and run {}. It needs 64-bit Windows 10 or 11 with an OpenGL 3.3\n"
                    "driver. To quit, press Escape and then Ctrl+Q.",
                    launcher),
        fmt::format("Saves, and a recording of the last run, are kept in the game's folder under %APPDATA%\\alcove.\n"
                    "To report a bug, quit and send the game's maker the file {} from there.",
                    player::lastRunFile));
    return launcher;
}

}  // namespace alcove::tools
