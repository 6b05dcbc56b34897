// Between a game and a `SavedGame`. Its state is a run of sections, each with a name, and one for each part of the
// game.

#include "stage/route_queue.hpp"
#include "state_parts.hpp"

#include <alcove/core/files.hpp>
#include <alcove/core/system.hpp>
#include <alcove/game/recording.hpp>
#include <alcove/scene/component_bytes.hpp>
#include <alcove/scene/instances.hpp>
#include <alcove/scene/json.hpp>
#include <alcove/script/silence.hpp>
#include <alcove/script/stack.hpp>

#include <fmt/core.h>

namespace alcove {

/// `Stage::finishLoading` gives it back its world.
template <>
struct SavedAs<ecs::Entity> {
    static ecs::EntityId of(ecs::Entity entity) { return entity.entityId(); }
    static ecs::Entity from(ecs::EntityId id) {
        static ecs::World nowhere;
        return nowhere.entity(id);
    }
};

template <>
struct SavedAs<std::shared_ptr<const scene::Level>> : SavedApart<std::shared_ptr<const scene::Level>> {};
template <>
struct SavedAs<std::shared_ptr<const script::Program>> : SavedApart<std::shared_ptr<const script::Program>> {};

}  // namespace alcove

namespace alcove::game {

using PrefabDigests = std::map<std::string, std::uint64_t>;

struct Game::LoadedFiles {
    std::vector<std::string> scripts;  ///< As messages name them.
    PrefabDigests prefabs;
};

namespace {

/// Named values and slots outlast a load, reloaded files are input, and the heap covers modules.
template <class Part>
constexpr bool isLeftOut =
    std::is_same_v<typename Part::Copy, Saves::Files> || std::is_same_v<typename Part::Copy, SlotsState> ||
    std::is_same_v<typename Part::Copy, assets::Folder::Overlays> ||
    std::is_same_v<typename Part::Copy, script::ProgramsState>;

constexpr std::string_view prefabsSection = "prefab files";
/// Of each text in a header, so that the whole stays within `SavedGame::headBytes`.
constexpr std::size_t longestHeaderText = 4096;

void writeSection(ByteWriter& out, std::string_view name, auto writeContents) {
    out.text(name);
    const std::size_t sizeAt = out.size();
    out.fixed(std::uint32_t{0});
    writeContents();
    limits::savedGameSize.enforce(out.size());
    out.patch(sizeAt, static_cast<std::uint32_t>(out.size() - sizeAt - sizeof(std::uint32_t)));
}

std::map<std::string_view, std::string_view> sectionsOf(std::string_view state) {
    constexpr std::size_t mostSections = 256;
    std::map<std::string_view, std::string_view> sections;
    for (ByteReader in(state); !in.rest().empty();) {
        const std::string_view name = in.text();
        sections[name] = in.bytes(in.fixed<std::uint32_t>());
        requireThat(sections.size() <= mostSections, "it has too many parts");
    }
    return sections;
}

/// Nothing for a file that is missing. Line ends do not count, since a copy on another system may have others.
std::optional<std::string> comparableText(const assets::Folder& assets, const std::string& path) try {
    std::string text = assets.readText(path);
    std::erase(text, '\r');
    return text;
} catch (const InputError&) {
    return std::nullopt;
}

bool stillHolds(const assets::Folder& assets, const std::string& path, std::string text) {
    std::erase(text, '\r');
    return comparableText(assets, path) == text;
}

std::uint64_t digestOfPrefab(const scene::Project& project, const std::string& path) {
    std::uint64_t digest = digestOf(comparableText(project.assets, path));
    for (const auto& [nested, text] : project.prefabsIn(path))
        digest = digestOf(digest, comparableText(project.assets, nested));
    return digest;
}

void checkClock(const Clock& clock) {
    requireThat(areFinite(clock.timeScale, clock.unscaledDeltaTime, clock.unscaledTime, clock.unstepped) &&
                    clock.timeScale >= 0 && clock.deltaTime >= 0 && clock.time >= 0 && clock.frameCount >= 0 &&
                    clock.frameCount < INT64_MAX / 2,
                "its clock is out of range");
}

}  // namespace

SavedGame Game::save() const {
    script::Census unused;
    return save(unused);
}

SavedGame Game::save(script::Census& census) const {
    ByteWriter out;
    const auto writePart = [&]<class Part>(const Part& part) {
        using Copy = typename Part::Copy;
        if constexpr (!isLeftOut<Part>) {
            writeSection(out, part.name, [&] {
                if constexpr (std::is_same_v<Copy, script::Vm::Snapshot>) {
                    census = script::writeHeap(out, const_cast<Scripting&>(scripts).heap());
                } else if constexpr (std::is_same_v<Copy, ecs::Snapshot>) {
                    const std::vector<std::byte> bytes = part.object.toBytes();
                    out.bytes({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
                } else {
                    writeState<Copy>(out, part.object, part.original ? *part.original : defaultOf<Copy>());
                }
            });
        }
    };
    try {
        std::apply([&](const auto&... part) { (writePart(part), ...); }, statePartsOf(*this));
    } catch (const ecs::UnsupportedType& error) {
        throw InputError(error.what());
    }
    PrefabDigests digests;
    for (const auto& [path, root] : prefabs_) digests[path] = digestOfPrefab(project, path);
    writeSection(out, prefabsSection, [&] { writeState(out, digests); });

    const scene::ProjectSettings& settings = project.settings;
    return {.header = {.projectId = settings.id,
                       .projectName = settings.name.substr(0, longestHeaderText),
                       .version = settings.version.substr(0, longestHeaderText),
                       .engine = std::string(engineVersion()),
                       .levelName = stage.level().name.substr(0, longestHeaderText),
                       .time = clock.time,
                       .osTime = input.frame().unixTime},
            .level = stage.level().source,
            .state = out.take()};
}

std::shared_ptr<const scene::Level> Game::levelOf(const SavedGame& saved) {
    const scene::LevelSource& source = *saved.level;
    requireThat(normalizeAssetPath(source.path) == source.path, "its level lies outside Assets");
    if (source == *stage.level().source) return stage.sharedLevel();
    if (source.document) return buildLevel(*source.document, saved.level);
    if (source.text.empty()) return std::make_shared<scene::Level>();

    Diagnostics faults;
    const auto readPrefab = [&](const std::string& path) {
        return source.prefabs.contains(path) ? scene::parseJson(source.prefabs.at(path), path, faults) : std::nullopt;
    };
    scene::PrefabLibrary library(readPrefab, std::identity(), faults);
    std::optional<Value> document = scene::parseJson(source.text, source.file, faults);
    if (document) scene::expandInstances(*document, library.source(), source.file, faults);
    if (faults.errorCount() > 0) throw InputError(faults.text());
    return buildLevel(*document, saved.level);
}

Game::LoadedFiles Game::become(const SavedGame& saved, const script::Census* predecessors) {
    const std::shared_ptr<const scene::Level> level = levelOf(saved);
    std::map<std::string_view, std::string_view> sections = sectionsOf(saved.state);
    const GameState live = *this;
    scripts.releaseAll();

    LoadedFiles files;
    const auto readPart = [&]<class Part>(const Part& part) {
        using Copy = typename Part::Copy;
        ByteReader in(sections[part.name]);
        try {
            if constexpr (std::is_same_v<Copy, script::Vm::Snapshot>) {
                files.scripts = script::readHeap(in, scripts.heap(), predecessors);
            } else if constexpr (std::is_same_v<Copy, ecs::Snapshot>) {
                Stage::readWorld(part.object, in.rest());
            } else if constexpr (!isLeftOut<Part>) {
                // A part that a later engine brings keeps its defaults.
                part.restore(part.original ? *part.original : Copy{});
                if (!in.rest().empty()) readState<Copy>(in, part.object);
            }
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: {}", part.name, error.what()));
        }
    };
    std::apply([&](const auto&... part) { (readPart(part), ...); }, statePartsOf(*this, *level));
    ByteReader digests(sections[prefabsSection]);
    readState(digests, files.prefabs);

    checkClock(clock);
    variables.finishLoading(project.variables);
    wantsToQuit = live.wantsToQuit;
    input.finishLoading(live.input);
    checkLoadedPlayers(live);
    // Another engine may cut the map into other cells. Whoever wants a route asks again in each frame.
    if (saved.header.engine != engineVersion()) stage.routes = {};
    stage.finishLoading(level);
    physics.finishLoading(stage.world);
    sounds.finishLoading();
    scripts.finishLoading();
    return files;
}

void Game::saveAndLoad() {
    const ClassicLocale locale;
    script::Census census;
    become(SavedGame::unpack(save(census).pack(), "the game"), &census);
}

void Game::beginAnew(const Options& options) {
    script::Silence silence;
    slots.titlesToSave.clear();
    slots.gameToLoad = nullptr;
    slots.slotToLoad.clear();
    assumeInput(options.firstInput);
    load(Game(project, silence, options).save(), Notice::None);
    wantsToQuit = false;
}

void Game::load(const SavedGame& saved, Notice notice) {
    const ClassicLocale locale;
    LoadedFiles files;
    {
        Snapshot before;
        snapshot(before);
        try {
            files = become(saved, nullptr);
        } catch (const InputError& error) {
            restore(before);
            throw InputError(fmt::format("{}: the saved game cannot be loaded: {}", saved.name, error.what()));
        }
    }
    ++loadCount;
    for (const auto& [path, digest] : files.prefabs) {
        if (prefabs_.contains(path) && digest != digestOfPrefab(project, path)) catchUpPrefab(path);
    }
    for (const std::string& file : files.scripts) catchUpScript(file);
    bool showsThumbnails = false;
    stage.world.eachInstance<scene::UISprite>([&](ecs::EntityId, const scene::UISprite& sprite) {
        showsThumbnails |= sprite.textureIndex.starts_with(Slots::thumbnailFolder);
    });
    if (showsThumbnails) slots.layThumbnails(project.assets);

    if (notice == Notice::None || !scripts.instances.anyDefines(scene::Callback::OnGameLoaded)) return;
    const scene::LevelSource& source = *saved.level;
    const bool levelChanged = !source.text.empty() && !stillHolds(project.assets, source.path, source.text);
    scripts.instances.sendToAll(scene::Callback::OnGameLoaded, saved.header.version, levelChanged);
}

void Game::catchUpPrefab(const std::string& path) try { reloadPrefab(path); } catch (const InputError& error) {
    console.log({Severity::Warning, {}, fmt::format("{}; the saved game keeps the prefab as it was", error.what())});
}

void Game::catchUpScript(const std::string& file) {
    const std::string folder = project.assets.displayName("");
    if (!file.starts_with(folder)) return;  // It is a test's.
    const std::string path = file.substr(folder.size());
    script::Programs& programs = scripts.programs;
    const unsigned revision = project.assets.revisionOf(path);
    std::optional<Diagnostic> fault;
    if (!project.assets.has(path)) {
        fault = {Severity::Warning, {file}, project.assets.whyMissing(path)};
    } else if (!stillHolds(project.assets, path, std::string(programs.textOf(*programs.compiled.at(file))))) {
        Snapshot withSavedText;
        snapshot(withSavedText);
        programs.assumeRevision(file, ~revision);
        fault = scripts.reload(path, script::Retuning::Untouched);
        if (fault) restore(withSavedText);
    }
    programs.assumeRevision(file, revision);
    if (fault)
        console.log(
            {Severity::Warning, fault->where, fault->message + "; the saved game keeps its own version of " + file});
}

}  // namespace alcove::game
