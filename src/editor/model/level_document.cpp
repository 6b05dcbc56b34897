#include "entry_edits.hpp"
#include "ground.hpp"

#include <alcove/core/text.hpp>
#include <alcove/editor/workspace.hpp>
#include <alcove/scene/instances.hpp>
#include <alcove/scene/json.hpp>
#include <alcove/scene/object_reader.hpp>
#include <alcove/scene/ui.hpp>

#include <fmt/core.h>

namespace alcove::editor {
namespace {

using scene::toValue;

template <class T>
constexpr Id firstId = std::is_same_v<T, EntityEntry> ? 1 : 0;

void read(SectorEntry& entry, Diagnostics& faults) {
    entry.plan = scene::readSector(entry.json, entry.scripts, faults);
}
void read(WallEntry& entry, Diagnostics& faults) { entry.plan = scene::readWall(entry.json, faults); }

void read(EntityEntry& entry, Diagnostics& faults) {
    std::optional<Id> parent;
    entry.plan = scene::readEntity(entry.json, parent, faults);
    entry.parent = parent.value_or(noId);
    entry.isUI = countOf(entry, scene::kindOf<scene::UITransform>()) > 0;
    // An instance whose prefab is missing has its place at the top.
    const bool isLost = entry.json.find("prefab") != nullptr;
    const scene::Pose pose = scene::Pose::of(entry.json);
    entry.position = pose.position;
    entry.rotation = normalizedRotation(pose.rotation);
    if (const Value* position = isLost ? entry.json.find("position") : nullptr)
        scene::storeValue(*position, bareField<Vec3>(), &entry.position);
}

template <class T>
const T& found(const Entries<T>& entries, Id id, std::string_view noun) {
    const auto entry = entries.find(id);
    if (entry == entries.end()) throw InputError(fmt::format("there is no {} {}", noun, id));
    return *entry->second;
}

template <class T>
std::vector<Id> idsInOrder(const Entries<T>& entries) {
    std::vector<std::pair<double, Id>> ranked;
    for (const auto& [id, entry] : entries) ranked.emplace_back(entry->rank, id);
    std::ranges::sort(ranked);
    std::vector<Id> ids;
    for (const auto& [rank, id] : ranked) ids.push_back(id);
    return ids;
}

/// Takes a list's entries out of the file's contents, each with an id of its own. Sets `isMended` if one had an
/// id that the game would refuse.
std::vector<Value> takeEntries(Value& level, std::string_view key, Id first, bool& isMended) {
    Value* list = scene::findKey(level, key);
    if (!list) return {};
    for (const Value& entry : list->items) isMended |= entry.find("id") && !entry.find("id")->isWhole(first, INT32_MAX);
    scene::writeIds(*list, first);
    Id last = 0;
    for (const Value& entry : list->items) last = std::max(last, *scene::idAt(entry));
    std::set<Id> seen;
    for (Value& entry : list->items) {
        if (seen.insert(*scene::idAt(entry)).second) continue;
        scene::setKey(entry, "id", toValue(++last));
        isMended = true;
    }
    return std::exchange(list->items, {});
}

/// The id of a wall that is not listed changes with the map, so each one that a field refers to is listed.
void listReferredWalls(LevelDocument& document) {
    std::set<Id> unlisted;
    rewriteReferences(document, [&](Value& reference) {
        const std::optional<Id> id = scene::idAt(reference, "wall");
        if (id && !document.wallEntries().contains(*id)) unlisted.insert(*id);
    });
    if (unlisted.empty()) return;
    const std::shared_ptr<const scene::Level> level = document.level();
    for (const Id id : unlisted) {
        const std::optional<map::WallIndex> wall = level->map.wallWithId(id);
        if (!wall || level->map.geometry().origin(*wall).plan) continue;
        const map::WallLine& line = level->map.geometry().line(*wall);
        document.putWall(
            scene::objectValue({{"id", toValue(id)}, {"start", toValue(line.start)}, {"end", toValue(line.end)}}));
    }
}

bool covers(const map::Triangle& corners, DVec2 point) {
    const auto side = [&](std::size_t from) {
        return cross2(DVec2(corners[(from + 1) % 3]) - DVec2(corners[from]), point - DVec2(corners[from]));
    };
    const auto [least, most] = std::minmax({side(0), side(1), side(2)});
    return (least >= 0) != (most <= 0);
}

}  // namespace

LevelDocument::LevelDocument(Workspace& workspace, std::string path)
    : Document(workspace, std::move(path)), ground_(std::make_unique<Ground>()) {
    load(this->path().empty() ? R"({"format": 1})" : textOnDisk());
    static_cast<void>(derived());
    change_ = {};
    followsPrefabs_ = workspace.filesChanged.connect([this] { followPrefabs(); });
}

LevelDocument::~LevelDocument() = default;

void LevelDocument::load(const std::string& text) {
    const std::string file = path().empty() ? "the level" : workspace().assets().displayName(path());
    Value level = parseLevel(text, file);
    // The text goes with the prefabs as they are now.
    if (!prefabs_.empty()) perform([this, other = decltype(prefabs_)()]() mutable { std::swap(prefabs_, other); });
    Diagnostics listedByProblems;
    scene::expandInstances(
        level, [&](const std::string& source) { return prefab(source); }, file, listedByProblems);

    bool isMended = false;
    const auto fill = [&]<class T>(Entries<T>& entries, std::string_view key) {
        while (!entries.empty()) replace<T>(entries, entries.begin()->first, nullptr);
        for (Value& entry : takeEntries(level, key, firstId<T>, isMended)) put(entries, std::move(entry), {});
    };
    fill(sectors_, "sectors");
    fill(walls_, "walls");
    fill(entities_, "entities");
    putSettings(std::move(level));
    listReferredWalls(*this);
    // It then counts as modified, so that saving mends the file.
    if (isMended && !isEditing()) ignoreChangeOnDisk();
}

void LevelDocument::setText(const std::string& stepName, const std::string& text) {
    edit(stepName, [&] { load(text); });
}

Value LevelDocument::json() const {
    Value level = *settings_;
    const auto write = [&](const auto& entries, std::string_view key) {
        Value list = scene::listValue();
        for (const Id id : idsInOrder(entries)) list.items.push_back(entries.at(id)->json);
        if (!list.items.empty()) putKey(level, key, std::move(list));
    };
    write(sectors_, "sectors");
    write(walls_, "walls");
    write(entities_, "entities");
    scene::collapseInstances(level, [&](const std::string& source) { return prefab(source); });
    return level;
}

std::string LevelDocument::text() const { return scene::formatDocument(json()); }

std::shared_ptr<const scene::Level> LevelDocument::level() const {
    if (!isLevelStale_) return level_;
    Diagnostics ignored;
    const auto level = std::make_shared<scene::Level>(scene::readLevel(*settings_, path(), ignored));
    level->path = path();
    level->name = scene::levelNameOf(path());
    for (const Id id : idsInOrder(sectors_)) {
        level->plan.sectors.push_back(sectors_.at(id)->plan);
        level->sectorScripts.push_back(sectors_.at(id)->scripts);
    }
    for (const Id id : idsInOrder(walls_)) {
        if (walls_.at(id)->plan) level->plan.walls.push_back(*walls_.at(id)->plan);
    }
    level->map = isMapStale_ ? map::Map(level->plan, ignored) : level_->map;

    std::map<Id, std::size_t> places;
    for (const Id id : entitiesInOrder()) {
        places[id] = level->entities.size();
        level->entities.push_back(entities_.at(id)->plan);
    }
    for (scene::EntityPlan& entity : level->entities) {
        if (const Id parent = soundParentOf(*this, entity.id); parent != noId) entity.parent = places.at(parent);
    }
    isLevelStale_ = isMapStale_ = false;
    return level_ = level;
}

const SectorEntry& LevelDocument::sector(Id id) const { return found(sectors_, id, "sector"); }
const WallEntry& LevelDocument::wallEntry(Id id) const { return found(walls_, id, "wall"); }
const EntityEntry& LevelDocument::entity(Id id) const { return found(entities_, id, "entity"); }
std::vector<Id> LevelDocument::entitiesInOrder() const { return idsInOrder(entities_); }

Ground& LevelDocument::derived() const {
    ground_->derive(sectors_, walls_, change_.shapes);
    return *ground_;
}

const SectorShape& LevelDocument::shape(Id sector) const {
    return derived().shapes.at(this->sector(sector).plan.sector.id);
}

std::size_t LevelDocument::shapeProblemCount() const { return derived().problemCount; }
const std::string& LevelDocument::newestShapeProblem() const { return derived().newestProblem; }

std::vector<Id> LevelDocument::sectorsIn(const Bounds& box) const {
    std::set<Id> ids;
    ground_->pieces.find(box, ids);
    return {ids.begin(), ids.end()};
}

std::vector<Id> LevelDocument::wallEntriesIn(const Bounds& box) const {
    std::set<Id> ids;
    ground_->wallEntries.find(box, ids);
    return {ids.begin(), ids.end()};
}

std::vector<WallShape> LevelDocument::wallsIn(const Bounds& box) const {
    std::vector<WallShape> walls;
    for (const Id id : sectorsIn(box)) {
        for (const WallShape& wall : shape(id).walls) {
            if (wall.front == id && wall.edge().bounds().overlaps(box)) walls.push_back(wall);
        }
    }
    return walls;
}

std::optional<WallShape> LevelDocument::wall(const Edge& edge) const {
    for (const WallShape& wall : wallsIn({edge.a, edge.a})) {
        if (wall.edge() == edge) return wall;
    }
    return std::nullopt;
}

Id LevelDocument::sectorAt(DVec2 point) const {
    for (const Id id : sectorsIn({point, point})) {
        if (std::ranges::any_of(shape(id).triangles, [&](const auto& each) { return covers(each, point); })) return id;
    }
    return noId;
}

std::optional<double> LevelDocument::floorAt(DVec2 point, double y) const {
    constexpr double rounding = 0.01;
    const Id id = sectorAt(point);
    if (id == noId) return std::nullopt;
    const map::SectorPlan& plan = sector(id).plan;
    std::optional<double> floor;
    for (const map::Storey& storey : plan.sector.storeys) {
        const double height = storey.floor.height + glm::dot(DVec2(storey.floor.slope), point - originOf(plan.pieces));
        if (!floor || height <= y + rounding) floor = height;
    }
    return floor;
}

void LevelDocument::select(Selection selection) {
    if (selection == selection_) return;
    auto swap = [this, other = std::move(selection)]() mutable {
        std::swap(selection_, other);
        change_.selection = true;
    };
    if (isEditing()) return perform(std::move(swap), Effect::View);
    swap();
    settled();
}

void LevelDocument::pruneSelection() {
    const auto isGone = [&](Vec2 vertex) {
        return std::ranges::none_of(wallsIn({vertex, vertex}),
                                    [&](const WallShape& each) { return each.start == vertex || each.end == vertex; });
    };
    std::size_t removed = std::erase_if(selection_.sectors, [&](Id id) { return !sectors_.contains(id); });
    removed += std::erase_if(selection_.entities, [&](Id id) { return !entities_.contains(id); });
    if (change_.touchesMap()) {
        removed += std::erase_if(selection_.walls, [&](const Edge& edge) { return !wall(edge); });
        removed += std::erase_if(selection_.vertices, isGone);
    }
    if (removed > 0) change_.selection = true;
}

void LevelDocument::settled() {
    static_cast<void>(derived());
    pruneSelection();
    const Change change = std::exchange(change_, {});
    if (change.touchesContents() || change.selection) changed(change);
}

template <class T>
Id LevelDocument::put(Entries<T>& entries, Value json, std::optional<double> rank) {
    const Id id = scene::idAt(json).value_or(entries.empty() ? firstId<T> : entries.rbegin()->first + 1);
    putKey(json, "id", toValue(id));
    json.key.clear();
    const auto old = entries.find(id);
    if (old != entries.end() && !rank && scene::isSame(old->second->json, json)) return id;

    const auto entry = std::make_shared<T>();
    entry->json = std::move(json);
    entry->rank = rank ? *rank : old != entries.end() ? old->second->rank : lastRank_ + 1;
    lastRank_ = std::max(lastRank_, entry->rank);
    Diagnostics faults;
    read(*entry, faults);
    entry->faults = faults.all();
    replace<T>(entries, id, entry);
    return id;
}

template <class T>
void LevelDocument::replace(Entries<T>& entries, Id id, std::shared_ptr<const T> entry) {
    auto swap = [this, &entries, id, other = std::move(entry)]() mutable {
        std::shared_ptr<const T>& present = entries[id];
        std::swap(present, other);
        noteSwap(id, other.get(), present.get());
        if (!present) entries.erase(id);
        isLevelStale_ = true;
    };
    // Only the constructor works outside an edit.
    isEditing() ? perform(std::move(swap)) : swap();
}

void LevelDocument::noteSwap(Id id, const SectorEntry* before, const SectorEntry* after) {
    ground_->swapSector(id, before, after);
    change_.sectors.insert(id);
    isMapStale_ = true;
}

void LevelDocument::noteSwap(Id id, const WallEntry* before, const WallEntry* after) {
    ground_->swapWall(id, before, after);
    change_.walls.insert(id);
    isMapStale_ = true;
}

void LevelDocument::noteSwap(Id id, const EntityEntry*, const EntityEntry*) { change_.entities.insert(id); }

Id LevelDocument::putSector(Value json) { return put(sectors_, std::move(json), {}); }
Id LevelDocument::putWall(Value json) { return put(walls_, std::move(json), {}); }
Id LevelDocument::putEntity(Value json, std::optional<double> rank) { return put(entities_, std::move(json), rank); }

void LevelDocument::removeSector(Id id) {
    if (sectors_.contains(id)) replace<SectorEntry>(sectors_, id, nullptr);
}

void LevelDocument::removeWall(Id id) {
    if (walls_.contains(id)) replace<WallEntry>(walls_, id, nullptr);
}

void LevelDocument::removeEntity(Id id) {
    if (entities_.contains(id)) replace<EntityEntry>(entities_, id, nullptr);
}

void LevelDocument::putSettings(Value json) {
    if (settings_ && scene::isSame(*settings_, json)) return;
    auto swap = [this, other = std::make_shared<const Value>(std::move(json))]() mutable {
        std::swap(settings_, other);
        change_.settings = isLevelStale_ = true;
    };
    isEditing() ? perform(std::move(swap)) : swap();
}

const Value* LevelDocument::prefab(const std::string& path) const {
    const auto [entry, isNew] = prefabs_.try_emplace(path);
    if (isNew) entry->second = readPrefabFile(workspace(), path);
    return entry->second.get();
}

void LevelDocument::putPrefab(const std::string& path, std::shared_ptr<const Value> prefab, Id kept) {
    Value level = json();
    perform([this, path, other = std::move(prefab)]() mutable { std::swap(prefabs_[path], other); }, Effect::Outside);
    Diagnostics listedByProblems;
    scene::expandInstances(
        level, [&](const std::string& source) { return this->prefab(source); }, "", listedByProblems);

    const auto isKept = [&](const Value& entity) {
        return scene::linkOf(entity) && scene::linkOf(entity)->root == kept;
    };
    std::set<Id> gone;
    for (const auto& [id, entry] : entities_) {
        if (!isKept(entry->json)) gone.insert(id);
    }
    for (const Value& entity : itemsAt(level, "entities")) {
        if (!isKept(entity)) gone.erase(putEntity(entity));
    }
    for (const Id id : gone) removeEntity(id);
}

void LevelDocument::followPrefabs() {
    if (isEditing() || isDragging()) return;
    for (const auto& [path, known] : std::map(prefabs_)) {
        // While its file is missing or broken, instances stay as they are.
        const std::shared_ptr<const Value> now = readPrefabFile(workspace(), path);
        if (now && !(known && scene::isSame(*known, *now))) adjust([&, &file = path] { putPrefab(file, now); });
    }
}

}  // namespace alcove::editor
