#include <alcove/core/files.hpp>
#include <alcove/core/text.hpp>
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

std::string_view withoutLevelSuffix(std::string_view path) {
    return withoutSuffix(withoutSuffix(path, levelSuffix), ".bson");
}

}  // namespace

Fields ProjectSettings::fields() {
    using T = ProjectSettings;
    return {
        field("name", &T::name,
              "The window's title and the name of the folder for saves; by default the project folder's name."),
        field("uiReferenceHeight", &T::uiReferenceHeight, "The window height at which font sizes are in pixels."),
        field("scaleUI", &T::scaleUI,
              "On, UI positions and sizes grow with the window as text does. Off, they are pixels."),
        field("crispPixels", &T::crispPixels, "On, enlarged pictures show square pixels. Off, they are smoothed."),
    };
}

Project Project::open(const std::string& path, Diagnostics& faults) {
    std::error_code ignored;
    const bool namesTheFile = fs::path(path).filename() == fileName;
    const fs::path root = namesTheFile ? fs::path(path).replace_filename(".") : fs::path(path);
    Project project{.root = root.string(), .assets = assets::Folder((root / "Assets").string())};
    const std::string file = project.file();
    if (!fs::exists(file, ignored)) {
        throw InputError(fmt::format("{}: not an Alcove project: {}", path,
                                     fs::exists(root, ignored) ? "it has no alcove.json" : "there is no such folder"));
    }

    Diagnostics own;
    if (const std::optional<Value> document = parseJson(decodeText(readFile(file)), file, own)) {
        ObjectReader reader(*document, file, "", own);
        if (reader.checkFormat()) {
            reader.readFields(project.settings);
            project.tags = reader.texts("tags");
            for (const Value& level : reader.list("levels")) {
                reader.convert(level, "levels", project.levels.emplace_back(ListedLevel{"", level.line}).path);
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

std::string Project::file() const { return (fs::path(root) / fileName).lexically_normal().string(); }

std::string Project::findLevel(std::string_view name) const {
    std::string wanted = normalizeAssetPath(withoutLevelSuffix(name)).value_or("") + std::string(levelSuffix);
    if (wanted.find('/') != std::string::npos && assets.has(wanted)) return wanted;

    std::vector<std::string> matches;
    std::vector<std::string> names;
    for (const std::string& path : assets.list(levelSuffix)) {
        if (("/" + path).ends_with("/" + wanted)) matches.push_back(path);
        names.push_back(levelNameOf(path));
    }
    if (matches.size() == 1) return matches.front();
    if (matches.empty()) {
        throw InputError(
            fmt::format("there is no level '{}' in Assets{}", name,
                        suggestion(levelNameOf(name), std::vector<std::string_view>(names.begin(), names.end()))));
    }
    throw InputError(fmt::format("the level name '{}' fits several files: {}", name, fmt::join(matches, ", ")));
}

std::string Project::levelAfter(std::string_view name) const {
    if (levels.empty()) return "";
    const auto current =
        std::ranges::find(levels, name, [](const ListedLevel& level) { return levelNameOf(level.path); });
    return (current == levels.end() || current + 1 == levels.end() ? levels.front() : current[1]).path;
}

std::optional<Value> Project::readJson(std::string_view path, Diagnostics& faults) const {
    try {
        std::optional<Value> document = parseJson(assets.readText(path), assets.displayName(path), faults);
        if (!document || !path.ends_with(levelSuffix)) return document;
        std::map<std::string, std::optional<Value>> prefabs;
        const auto findPrefab = [&](const std::string& prefab) {
            const auto [entry, isNew] = prefabs.try_emplace(prefab);
            if (isNew && prefab.ends_with(prefabSuffix)) entry->second = readJson(prefab, faults);
            return entry->second ? &*entry->second : nullptr;
        };
        expandInstances(*document, findPrefab, assets.displayName(path), faults);
        return document;
    } catch (const InputError& error) {
        faults.error({assets.displayName(path)}, error.what());
        return std::nullopt;
    }
}

std::string levelNameOf(std::string_view path) { return std::string(withoutLevelSuffix(fileName(path))); }

}  // namespace alcove::scene
