#include <alcove/assets/image.hpp>
#include <alcove/core/files.hpp>
#include <alcove/core/text.hpp>
#include <alcove/scene/identity.hpp>
#include <alcove/scene/instances.hpp>
#include <alcove/scene/json.hpp>
#include <alcove/scene/level.hpp>
#include <alcove/scene/object_reader.hpp>
#include <alcove/scene/project.hpp>

#include <fmt/format.h>

#include <filesystem>

namespace alcove::scene {
namespace {

namespace fs = std::filesystem;

/// An id names a folder, where each of its bytes may take three.
constexpr std::size_t longestId = 80;

std::string_view withoutLevelSuffix(std::string_view path) {
    const bool isWhole = lowerCase(path).ends_with(levelSuffix);
    return withoutSuffix(path.substr(0, path.size() - (isWhole ? levelSuffix.size() : 0)), ".bson");
}

/// How the path of a level of that name ends.
std::string levelFileFor(std::string_view name) {
    return normalizeAssetPath(withoutLevelSuffix(name)).value_or("") + std::string(levelSuffix);
}

bool isWindowSize(Vec2 size) {
    return size == glm::clamp(glm::floor(size), 1.0F, static_cast<float>(assets::Image::largestSide));
}

bool endsInParts(const std::string& path, const std::string& parts) { return ("/" + path).ends_with("/" + parts); }

}  // namespace

Fields TouchButton::fields() {
    return {
        field("key", &TouchButton::key, "The key that the touch button presses."),
        field("label", &TouchButton::label, "The text on the touch button. By default it is the key's name."),
    };
}

Fields ProjectSettings::fields() {
    using T = ProjectSettings;
    return {
        field("name", &T::name, "The window's title; by default the project folder's name."),
        field("id", &T::id,
              "A random id that keeps this game's saves apart from other games'. If you change it, existing saves are "
              "no longer found."),
        field("formerName", &T::formerName,
              "The game's earlier `name`, if a release without an `id` kept its saves under that name."),
        field(
            "uiReferenceHeight", &T::uiReferenceHeight,
            "The window height, in pixels, that the UI is designed for. Font sizes scale with the window from there."),
        field("scaleUI", &T::scaleUI,
              "Scales UI positions and sizes with the window, as text always does. Without it, they are in screen "
              "pixels."),
        field("crispPixels", &T::crispPixels,
              "Draws magnified textures with sharp, square pixels instead of smoothing them."),
        field("version", &T::version, "Any text that tells this release of the game from others, such as 1.2."),
        field("quickSaveKey", &T::quickSaveKey, "The key that saves the game in the slot `quick`."),
        field("quickLoadKey", &T::quickLoadKey, "The key that loads the slot `quick`."),
        field("autoSave", &T::autoSave, "Saves the game in the slot `auto` whenever a level starts."),
        field("maxPlayers", &T::maxPlayers,
              "How many players can play together. With more than 1, every frame lasts exactly 1/60 s.")
            .within(1, mostPlayers),
        field("playerSaves", &T::playerSaves,
              "The `Saving` files that belong to each player, such as options. A guest brings their own copies to the "
              "host's game."),
        field("icon", &T::icon, "The icon for the game's window, its Windows program and its web page.")
            .names(AssetKind::Picture),
        field("windowSize", &T::windowSize,
              "The window's starting width and height, in pixels. It is reduced to fit a smaller desktop."),
        field("fullScreen", &T::fullScreen, "Starts the game in full screen."),
        field("verticalSync", &T::verticalSync,
              "Turns on vsync, so that each frame waits for the display and the image does not tear."),
        field("touchButtons", &T::touchButtons, "The on-screen buttons that the web export shows on a touch screen."),
        field("retro", &T::retro, "The default `Game.Retro` settings. A level can override each of them."),
    };
}

Fields Manifest::fields() {
    Fields list;
    nest(list, "", &Manifest::settings);
    list.push_back(
        field("levels", &Manifest::levels, &ListedLevel::path,
              "The game's levels, in order. The game starts in the first, and `Game.LoadNextLevel` follows the list.")
            .names(ProjectItem::Level));
    list.push_back(field("tags", &Manifest::tags, "The tags that entities, sectors and walls can be given."));
    list.push_back(field("fallbackFonts", &Manifest::fallbackFonts,
                         "Fonts to try, in order, for each character that a text's own font lacks.")
                       .names(AssetKind::Font));
    return list;
}

Project Project::open(const std::string& path, Diagnostics& faults) {
    std::error_code ignored;
    const bool namesTheFile = fs::path(path).filename() == fileName;
    const fs::path root = namesTheFile ? fs::path(path).replace_filename(".") : fs::path(path);
    Project project{{}, root.generic_string(), assets::Folder("")};
    const std::string file = project.file();
    if (!fs::exists(file, ignored)) {
        throw InputError(fmt::format("{}: not an Alcove project: {}", path,
                                     fs::exists(root, ignored) ? "it has no alcove.json" : "there is no such folder"));
    }

    requireInside(file, project.root);
    if (!fs::is_regular_file(file, ignored)) throw InputError(file + ": it is not a file");
    project.assets = project.folder("Assets");

    Diagnostics own;
    if (const std::optional<Value> document = parseJson(decodeText(readFile(file)), file, own)) {
        ObjectReader reader(*document, file, "", own);
        if (reader.checkFormat()) {
            reader.readFields<Manifest>(project);
            project.variables = readVariables(reader);
            reader.take("editor");  // Only the editor reads it.
            for (std::size_t at = 0; at < project.levels.size(); ++at)
                project.levels[at].line = document->find("levels")->items[at].line;
            for (const Value& item : document->items) project.settingLines[item.key] = item.line;
            if (project.settings.id.size() > longestId)
                reader.error(*document->find("id"), fmt::format("'id' may have at most {} bytes", longestId));
            if (!isWindowSize(project.settings.windowSize)) {
                reader.error(
                    *document->find("windowSize"),
                    fmt::format("'windowSize' must be two whole numbers from 1 to {}", assets::Image::largestSide));
            }
            if (project.settings.uiReferenceHeight < 1)
                reader.error(*document->find("uiReferenceHeight"), "'uiReferenceHeight' must be at least 1");
        }
    }
    if (own.errorCount() > 0) throw InputError(own.text());
    if (project.settings.name.empty()) project.settings.name = fs::canonical(root, ignored).filename().string();
    for (const Diagnostic& warning : own.all()) faults.add(warning);
    return project;
}

std::string Project::file() const { return (fs::path(root) / fileName).lexically_normal().generic_string(); }

assets::Folder Project::folder(std::string_view name) const {
    const std::string path = (fs::path(root) / name).generic_string();
    requireInside(path, root);
    return assets::Folder(path);
}

std::string Project::findLevel(std::string_view name) const {
    const std::string wanted = levelFileFor(name);
    const bool isPath = wanted.find('/') != std::string::npos || lowerCase(name).ends_with(levelSuffix);
    if (isPath && assets.has(wanted)) return assets.trueName(wanted);

    std::vector<std::string> matches;
    std::vector<std::string> inOtherCase;
    std::vector<std::string> names;
    for (const std::string& path : assets.list(levelSuffix)) {
        if (endsInParts(path, wanted)) matches.push_back(path);
        if (endsInParts(foldedName(path), foldedName(wanted))) inOtherCase.push_back(path);
        names.push_back(levelNameOf(path));
    }
    if (matches.empty()) matches = inOtherCase;
    if (matches.size() == 1) return matches.front();
    if (matches.empty()) {
        throw InputError(
            fmt::format("there is no level '{}' in Assets{}", name,
                        suggestion(levelNameOf(name), std::vector<std::string_view>(names.begin(), names.end()))));
    }
    throw InputError(fmt::format("the level name '{}' fits several files: {}", name, fmt::join(matches, ", ")));
}

std::string Project::faultOfTag(std::string_view tag) const {
    std::vector<std::string_view> known(tags.begin(), tags.end());
    known.push_back(playerTag);
    if (std::ranges::count(known, tag) > 0) return "";
    return fmt::format("the tag '{}' is not listed in alcove.json{}", tag, suggestion(tag, known));
}

std::string spellingAdviceOnLevel(std::string_view name, const std::string& path) {
    const bool isRight = endsInParts(path, levelFileFor(name)) && name.find('\\') == std::string_view::npos;
    return isRight ? "" : assets::adviseSpelling(name, path);
}

std::optional<Value> Project::readJson(std::string_view path, Diagnostics& faults) const {
    try {
        std::optional<Value> document = parseJson(assets.readText(path), assets.displayName(path), faults);
        if (document && (path.ends_with(levelSuffix) || path.ends_with(prefabSuffix)))
            expandInstances(*document, assets.displayName(path), faults);
        return document;
    } catch (const InputError& error) {
        faults.error({assets.displayName(path)}, error.what());
        return std::nullopt;
    }
}

std::map<std::string, std::string> Project::expandInstances(Value& level, const std::string& file,
                                                            Diagnostics& faults) const {
    std::map<std::string, std::string> texts;
    const auto read = [&](const std::string& path) -> std::optional<Value> {
        if (!assets.trueName(path).ends_with(prefabSuffix)) return std::nullopt;
        if (std::string advice = assets.spellingAdvice(path); !advice.empty()) faults.warn({file}, advice);
        try {
            const std::string text = assets.readText(path);
            return parseJson(texts[path] = text, assets.displayName(path), faults);
        } catch (const InputError& error) {
            faults.error({assets.displayName(path)}, error.what());
            return std::nullopt;
        }
    };
    PrefabLibrary library(
        read, [&](const std::string& path) { return assets.displayName(path); }, faults);
    scene::expandInstances(level, library.source(), file, faults);
    return texts;
}

std::map<std::string, std::string> Project::prefabsIn(const std::string& path) const try {
    Diagnostics ignored;
    std::optional<Value> document = parseJson(assets.readText(path), path, ignored);
    return document ? expandInstances(*document, path, ignored) : std::map<std::string, std::string>();
} catch (const InputError&) {
    return {};
}

std::string levelNameOf(std::string_view path) { return std::string(withoutLevelSuffix(fileName(path))); }

}  // namespace alcove::scene
