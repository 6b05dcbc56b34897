// Making entities from a level's or a prefab's plans, among those that have outlasted the last level.
#include <alcove/game/detail/references.hpp>
#include <alcove/game/script_component.hpp>
#include <alcove/game/stage.hpp>
#include <alcove/scene/bodies.hpp>
#include <alcove/scene/pathfinder.hpp>
#include <alcove/scene/transform.hpp>
#include <alcove/scene/writing.hpp>

#include <algorithm>
#include <unordered_set>

namespace alcove::game {
namespace {

using scene::EntityPlan;
using scene::Persistence;

bool isUIPlan(const EntityPlan& plan) {
    return std::ranges::count(plan.components, &scene::kindOf<scene::UITransform>(), &EntityPlan::Part::kind) > 0;
}

/// Whether a survivor takes a plan's place: by its key, or because it is that very entity, come home.
bool isPartner(ecs::Entity survivor, const EntityPlan& plan, const std::string& level) {
    const auto* own = survivor.find<const Persistence>();
    if (!own || survivor.has<scene::UITransform>() != isUIPlan(plan)) return false;
    return (!own->key.empty() && own->key == plan.persistenceKey) ||
           (own->homeId == plan.id && own->homeLevel == level);
}

void takePlace(ecs::Entity survivor, const EntityPlan& plan) {
    for (const EntityPlan::Part& part : plan.components) {
        if (const auto* place = part.value.as<scene::Transform>()) survivor.set(*place).markDirty();
        if (const auto* place = part.value.as<scene::UITransform>()) survivor.set(*place);
    }
}

/// Whether the item at `at` is beyond the `count` of its like that a survivor has already.
template <class List, class IsLike>
bool isUnpaired(const List& list, std::size_t at, std::ptrdiff_t count, IsLike isLike) {
    return count == 0 || std::ranges::count_if(std::span(list).first(at), isLike) >= count;
}

}  // namespace

std::vector<Stage::Arrival> Stage::load(std::shared_ptr<const scene::Level> level,
                                        std::span<const ecs::Entity> survivors) {
    clear(survivors);
    level_ = std::move(level);
    map = level_->map;
    settings = level_->settings;
    occupants_.resize(map.sectors().size());
    std::vector<ecs::Entity> made = meetSurvivors(level_->entities);
    std::vector<Arrival> arrivals = build(world, level_->entities, made);
    updateSectors();
    return arrivals;
}

ecs::Entity Stage::addTemplate(const scene::Prefab& prefab) {
    std::vector<ecs::Entity> made(prefab.entities.size());
    build(templates, prefab.entities, made);
    std::vector<std::uint32_t> idsInFile;
    for (const EntityPlan& plan : prefab.entities) idsInFile.push_back(plan.id);
    redirectReferences(idsInFile, made);
    return made.front();
}

std::optional<std::size_t> Stage::findPlayerPlan() const {
    const auto isActiveController = [](const EntityPlan::Part& part) {
        const auto* controller = part.value.as<scene::PlayerController>();
        return controller && controller->isActive;
    };
    for (std::size_t at = 0; const EntityPlan& plan : level_->entities) {
        if (plan.isActive && std::ranges::any_of(plan.components, isActiveController)) return at;
        ++at;
    }
    return std::nullopt;
}

std::vector<ecs::Entity> Stage::buildAgain(std::size_t plan) {
    const std::vector<EntityPlan>& all = level_->entities;
    std::vector<std::size_t> members{plan};
    std::vector<EntityPlan> family{all[plan]};
    family.front().parent.reset();
    for (std::size_t parent = 0; parent < members.size(); ++parent) {
        for (std::size_t at = 0; at < all.size(); ++at) {
            if (all[at].parent != members[parent]) continue;
            members.push_back(at);
            family.emplace_back(all[at]).parent = parent;
        }
    }
    requireRoomFor(family.size());

    const auto originals = renumbered_;
    for (const EntityPlan& member : family) renumbered_[member.id] = ++lastId_;
    std::vector<ecs::Entity> made(family.size());
    build(world, family, made);
    renumbered_ = originals;
    for (const ecs::Entity member : made) {
        if (auto* own = member.find<Persistence>()) *own = {own->persists};
    }
    return made;
}

std::vector<Stage::Arrival> Stage::build(ecs::World& into, std::span<const EntityPlan> plans,
                                         std::vector<ecs::Entity>& made) {
    isBuilding_ = true;
    const bool isLevel = &into == &world;
    std::vector<Arrival> arrivals;
    std::vector<bool> isNew;
    std::unordered_map<std::uint32_t, ecs::EntityId> byIdInFile;
    for (std::size_t at = 0; at < plans.size(); ++at) {
        const EntityPlan& plan = plans[at];
        ecs::Entity& entity = made[at];
        isNew.push_back(entity.isEmpty());
        if (isNew.back()) {
            arrivals.push_back({entity = into.create(plan.name, plan.lifetime)});
            entity.add(scene::Identity{.id = isLevel ? idFor(plan.id) : ++lastTemplateId_,
                                       .enabled = plan.enabled,
                                       .isActive = plan.isActive,
                                       .tags = plan.tags});
            if (plan.persists || !plan.persistenceKey.empty())
                entity.add(Persistence{plan.persists, plan.persistenceKey, isLevel ? level_->path : "",
                                       isLevel ? plan.id : 0});
        }
        byIdInFile[plan.id] = entity;

        for (std::size_t position = 0; position < plan.components.size(); ++position) {
            const auto& [kind, value, line] = plan.components[position];
            const auto owned = isNew.back() ? 0 : std::ssize(entity.instances(*kind->type));
            const auto isLike = [wanted = kind](const EntityPlan::Part& each) { return each.kind == wanted; };
            if (!isUnpaired(plan.components, position, owned, isLike)) continue;
            if (!isNew.back() && owned == 0) arrivals.push_back({entity, kind});
            void* added = entity.add(value).data();
            if (!isLevel || renumbered_.empty()) continue;
            scene::eachReference(*kind, added, [&](const Field& reference, std::uint32_t& id) {
                if (reference.referenceKind == ReferenceKind::Entity) id = idFor(id);
            });
        }
    }

    const auto find = [&](std::uint32_t id) {
        if (byIdInFile.contains(id)) return byIdInFile.at(id);
        const bool isInFile = isLevel && std::ranges::count(level_->entities, id, &EntityPlan::id) > 0;
        return isInFile ? withIdInFile(id) : ecs::EntityId{};
    };
    for (std::size_t at = 0; at < plans.size(); ++at) {
        if (plans[at].parent && isNew[at]) setParent(made[at], made[*plans[at].parent]);
        for (std::size_t position = 0; const auto& attachment : plans[at].scripts) {
            const auto isLike = [&](const std::shared_ptr<const scene::Attachment>& each) {
                return each->file == attachment->file && scene::isSame(each->rule, attachment->rule);
            };
            const auto owned =
                isNew[at] ? 0 : std::ranges::count_if(made[at].all<const Script>(), isLike, &Script::attachment);
            if (isUnpaired(plans[at].scripts, position++, owned, isLike))
                made[at].add(Script{attachment, attachment->enabled, linksOf(*attachment, find)});
        }
    }
    isBuilding_ = false;
    for (std::size_t at = 0; at < plans.size(); ++at) {
        if (!plans[at].isActive || !isNew[at]) refreshAbsence(made[at]);
    }
    return arrivals;
}

std::vector<ecs::Entity> Stage::survivors(Carry carry) {
    std::vector<ecs::Entity> roots;
    world.eachInstance<Persistence>([&](ecs::EntityId entity, const Persistence& own) {
        const bool isVisitor = own.homeId != 0 && own.homeLevel != level_->path;
        if (own.persists && (carry == Carry::Everyone || (carry == Carry::Visitors && isVisitor)))
            roots.push_back(world.entity(entity));
    });
    std::vector<ecs::Entity> found;
    for (const ecs::Entity root : roots) std::ranges::copy(root.tree(), std::back_inserter(found));
    std::ranges::sort(found, {}, [](ecs::Entity each) { return each.read<scene::Identity>().order; });
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

void Stage::keepOnly(std::span<const ecs::Entity> survivors) {
    const std::unordered_set<ecs::Entity> kept(survivors.begin(), survivors.end());
    for (const ecs::Entity survivor : survivors) {
        if (!survivor.parent().isEmpty() && !kept.contains(survivor.parent())) setParent(survivor, {});
    }
    for (const ecs::Entity entity : list(allEntities_)) {
        if (!kept.contains(entity)) entity.destroy();
    }

    unplaced_.assign(survivors.begin(), survivors.end());
    lastId_ = 0;
    for (const ecs::Entity survivor : survivors) {
        auto& identity = survivor.get<scene::Identity>();
        identity.sector = map::noSector;
        identity.located = false;
        lastId_ = std::max(lastId_, identity.id);
        if (auto* pathfinder = survivor.find<scene::Pathfinder>()) pathfinder->hasAim = pathfinder->isLeaping = false;
        // In the next level, those ids would name other things.
        eachReferenceIn(survivor, [&](const Field& reference, std::uint32_t& id) {
            if (reference.referenceKind != ReferenceKind::Entity || !byId_->contains(id)) id = nullReference;
        });
    }
}

std::vector<ecs::Entity> Stage::meetSurvivors(std::span<const EntityPlan> plans) {
    std::vector<ecs::Entity> partners(plans.size());
    std::vector<ecs::Entity> single = list(allEntities_);
    if (single.empty()) return partners;

    const auto pair = [&](std::size_t at, auto suits) {
        const auto found = partners[at].isEmpty() ? std::ranges::find_if(single, suits) : single.end();
        if (found == single.end()) return false;
        partners[at] = *found;
        single.erase(found);
        return true;
    };
    for (std::size_t at = 0; at < plans.size(); ++at) {
        if (!pair(at, [&](ecs::Entity each) { return isPartner(each, plans[at], level_->path); })) continue;
        if (!partners[at].parent().isEmpty()) continue;
        takePlace(partners[at], plans[at]);
        carryChildren(partners[at]);
    }
    // Their descendants pair by name, or a prefab that every level places would gain its children again in each.
    for (bool hasPaired = true; std::exchange(hasPaired, false);) {
        for (std::size_t at = 0; at < plans.size(); ++at) {
            const ecs::Entity parent = plans[at].parent ? partners[*plans[at].parent] : ecs::Entity{};
            if (parent.isEmpty()) continue;
            hasPaired |= pair(at, [&](ecs::Entity each) {
                return each.parent() == parent && each.name() == plans[at].name &&
                       each.has<scene::UITransform>() == isUIPlan(plans[at]);
            });
        }
    }

    for (const EntityPlan& plan : plans) lastId_ = std::max(lastId_, plan.id);
    for (std::size_t at = 0; at < plans.size(); ++at) {
        if (!partners[at].isEmpty()) {
            renumbered_[plans[at].id] = known(partners[at]).id;
        } else if (byId_->contains(plans[at].id)) {
            renumbered_[plans[at].id] = ++lastId_;
        }
    }
    return partners;
}

std::uint32_t Stage::idFor(std::uint32_t idInFile) const {
    const auto found = renumbered_.find(idInFile);
    return found == renumbered_.end() ? idInFile : found->second;
}

ecs::EntityId Stage::withIdInFile(std::uint32_t id) const { return withId(idFor(id)); }

std::optional<std::uint32_t> Stage::idInFileOf(std::uint32_t id) const {
    for (const auto& [inFile, inPlay] : renumbered_) {
        if (inPlay == id) return inFile;
    }
    return renumbered_.contains(id) ? std::nullopt : std::optional(id);
}

Persistence& Stage::persistenceOf(ecs::Entity entity) {
    if (auto* own = entity.find<Persistence>()) return *own;
    const auto isOwn = [&, id = known(entity).id](const EntityPlan& plan) { return idFor(plan.id) == id; };
    const auto plan = holds(entity) ? std::ranges::find_if(level_->entities, isOwn) : level_->entities.end();
    return entity.add(plan == level_->entities.end() ? Persistence{}
                                                     : Persistence{.homeLevel = level_->path, .homeId = plan->id});
}

}  // namespace alcove::game
