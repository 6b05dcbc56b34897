// From a WAD to a project's files.

#include "level.hpp"
#include "surfaces.hpp"
#include "things.hpp"

#include <alcove/assets/sound.hpp>
#include <alcove/core/files.hpp>
#include <alcove/core/text.hpp>
#include <alcove/doom/convert.hpp>
#include <alcove/doom/named_assets.hpp>
#include <alcove/parts/files.hpp>
#include <alcove/scene/project.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace alcove {
std::span<const EmbeddedFile> doomProjectFiles();
std::span<const EmbeddedFile> shooterFiles();
}  // namespace alcove

namespace alcove::doom {
namespace {

std::vector<const MapLumps*> chooseMaps(const Wad& wad, std::string_view only) {
    std::vector<const MapLumps*> chosen;
    std::vector<std::string> names;
    for (const MapLumps& map : wad.maps()) {
        names.push_back(safeName(map.name));
        if (only.empty() || map.name == lumpName(only)) chosen.push_back(&map);
    }
    if (names.empty()) throw InputError(wad.file() + ": it has no maps");
    if (chosen.empty())
        throw InputError(fmt::format("{}: it has no map '{}'; it has {}", wad.file(), only, fmt::join(names, ", ")));
    std::ranges::stable_sort(chosen, {}, &MapLumps::name);
    return chosen;
}

/// Without any character that would break a line of the report.
std::string shownPath(std::string path) {
    std::ranges::replace_if(
        path, [](char each) { return each < ' ' || each > '~' || each == '`'; }, '?');
    return "`" + lowerCase(path) + "`";
}

/// The lumps that nothing was made from.
std::string leftovers(const Wad& wad, const Art& art) {
    std::map<Section, std::set<std::string>> unused;
    for (const Lump& lump : wad.lumps()) {
        if (art.hasUsed(lump) || art.hasUsed(*wad.find(lump.name, lump.section))) continue;
        unused[lump.section].insert(lump.section == Section::Other ? shownPath(lump.path) : safeName(lump.name));
    }
    std::string text =
        fmt::format("Pictures that these maps do not use: {} flats, {} patches and textures, and {} of sprites.\n",
                    unused[Section::Flats].size(), unused[Section::Patches].size() + unused[Section::Textures].size(),
                    unused[Section::Sprites].size());
    if (!unused[Section::Global].empty()) {
        text += fmt::format("\nOther lumps, such as music, menus and changes to the rules: {}.\n",
                            fmt::join(unused[Section::Global], ", "));
    }
    if (!unused[Section::Other].empty())
        text += fmt::format("\nOther files: {}.\n", fmt::join(unused[Section::Other], ", "));
    for (const std::string& remark : art.remarks) text += fmt::format("\n{}.\n", remark);
    return text;
}

std::string projectNameOf(std::string_view file) {
    std::string name = lowerCase(fileName(file));
    for (const std::string_view suffix : {".wad", ".pk3", ".pk7", ".zip"})
        name.resize(withoutSuffix(name, suffix).size());
    return name;
}

class Importer {
public:
    Importer(const Wad& wad, Diagnostics& faults) : wad_(wad), faults_(faults), art_(wad, faults) {}

    Conversion convert(std::span<const MapLumps* const> chosen, const Progress& progress) {
        // All are read before any is written, so that an exit leads only to a level that will be there.
        std::vector<std::pair<WadMap, Layout>> maps;
        for (std::size_t at = 0; at < chosen.size(); ++at) {
            if (progress) progress(at + 1, chosen.size(), safeName(chosen[at]->name));
            try {
                maps.push_back(read(*chosen[at]));
                campaign_.levels.insert(maps.back().first.name);
            } catch (const InputError& error) {
                fail(safeName(chosen[at]->name), error.what());
            }
        }
        if (maps.empty()) return {};
        Object project = Object().set("format", 1).set("name", projectNameOf(wad_.file()));
        project.set("scaleUI", true).set("autoSave", true).set("maxPlayers", playerStarts);
        for (auto& [map, layout] : maps) {
            const std::string path = "Levels/" + map.name + ".level.json";
            art_.files[path] = scene::formatDocument(levelOf(map, layout, campaign_));
            project.add("levels", path);
            result_.levels.push_back(map.name);
            if (map.notes.size() > 0) remarks_ += fmt::format("\n## {}\n\n{}", map.name, map.notes.text());
        }
        addShooter();
        addSounds();
        project.set("crispPixels", true).set("tags", std::vector(campaign_.tags.begin(), campaign_.tags.end()));
        project.set("editor", scene::objectValue({{"texelSize", scene::toValue(0.25)}}));
        result_.files[std::string(scene::Project::fileName)] = scene::formatDocument(project);
        result_.files["Tests/levels.lua"] =
            fmt::format("return {{\n    \"{}\",\n}}\n", fmt::join(result_.levels, "\",\n    \""));
        for (const Lump& lump : wad_.lumps()) {
            if (art_.hasUsed(lump)) result_.artSources.insert(wad_.sources()[lump.source]);
        }
        result_.files[std::string(reportName)] = report();
        for (auto& [path, bytes] : art_.files) result_.files["Assets/" + path] = std::move(bytes);
        for (const auto& [path, bytes] : doomProjectFiles()) result_.files[std::string(path)] = bytes;
        addParts();
        return std::move(result_);
    }

private:
    void fail(const std::string& map, const std::string& cause) { faults_.error({wad_.file()}, map + ": " + cause); }

    std::pair<WadMap, Layout> read(const MapLumps& lumps) {
        WadMap map = readMap(lumps);
        Layout layout = layOut(map, map.notes);
        for (const std::string& fault : layout.unclosed)
            fail(map.name, fault + "; its shape was guessed from its lines");
        if (std::ranges::all_of(layout.pieces, [](const auto& pieces) { return pieces.empty(); }))
            throw InputError("none of its sectors encloses any ground");

        const std::vector<std::string> missing = missingPictures(map, art_);
        if (!missing.empty() && wad_.lacksBase()) {
            throw InputError(
                fmt::format("this PWAD lacks the {}{}; name the WAD of its game with --base", missing.front(),
                            missing.size() > 1 ? fmt::format(" and {} more pictures", missing.size() - 1) : ""));
        }
        for (const std::string& name : missing)
            faults_.warn({wad_.file()}, fmt::format("{}: there is no {}, so a stand-in is shown", map.name, name));
        return {std::move(map), std::move(layout)};
    }

    /// The weapons, the display and the menus. They work without any picture or sound that the WAD lacks.
    void addShooter() {
        const std::string clear = assets::encodePng({1, 1, {assets::Pixel(0)}});
        const std::string silence = assets::encodeWav(std::vector<std::int16_t>(64), 1, 11025);
        for (const auto& [path, text] : shooterFiles()) {
            art_.files[std::string(path)] = text;
            for (const std::string& lacking : takeNamedAssets(text, art_))
                art_.files[lacking] = lacking.ends_with(".wav") ? silence : clear;
        }
    }

    void addParts() {
        parts::Files needed;
        for (const auto& [path, text] : result_.files) {
            if (path.ends_with(".lua") || path.ends_with(".json")) needed.merge(parts::filesNamedIn(text));
        }
        for (const auto& [path, bytes] : needed) result_.files["Assets/" + path] = bytes;
    }

    void addSounds() {
        for (const Lump& lump : wad_.lumps()) {
            if (lump.section == Section::Global && lump.name.starts_with("DS")) art_.sound(lump.name);
        }
        for (const Lump& lump : wad_.lumps()) {
            if (!lump.fault.empty() && !art_.hasUsed(lump)) faults_.error({wad_.sources()[lump.source]}, lump.fault);
        }
    }

    [[nodiscard]] std::string report() const {
        std::string text = fmt::format(
            "# What the import of {} left out or changed\n\n"
            "Items are numbered as in the WAD. A sector's or a line's number is its id in the level, and a thing's is\n"
            "one less than its entity's id. The art, the sounds and the maps remain under the WAD's own licence.\n",
            fileName(wad_.file()));
        if (!faults_.all().empty()) text += "\n## Faults\n\n";
        for (const Diagnostic& fault : faults_.all()) {
            const bool isOwn = fault.where.file == wad_.file();
            text +=
                fmt::format("- {}{}{}.\n", isOwn ? "" : fileName(fault.where.file), isOwn ? "" : ": ", fault.message);
        }
        return text + remarks_ + "\n## Lumps that were not converted\n\n" + leftovers(wad_, art_);
    }

    const Wad& wad_;
    Diagnostics& faults_;
    Art art_;
    Campaign campaign_{art_};
    Conversion result_;
    std::string remarks_;
};

}  // namespace

Conversion convert(const Wad& wad, std::string_view onlyMap, Diagnostics& faults, const Progress& progress) {
    return Importer(wad, faults).convert(chooseMaps(wad, onlyMap), progress);
}

}  // namespace alcove::doom
