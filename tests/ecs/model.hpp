#pragma once

// A world in the plainest terms, for the random test to compare the library with.

#include <alcove/ecs/id.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace alcove::ecs::testing::model {

/// One for each component type. Every value is a number; that of a link is its id's bits.
enum Kind : std::uint8_t { Plain, Owning, Boxed, Several, OneShot, Link, KindCount };
using Values = std::vector<std::uint64_t>;

struct Thing {
    std::string name;
    EntityFlag flag = EntityFlag::None;
    std::array<Values, KindCount> values;
    EntityId parent;
    std::vector<EntityId> children;

    // What the last comparison saw.
    std::array<Values, KindCount> valuesSeen;
    std::uint32_t versionSeen = 0;
    bool seen = false;

    [[nodiscard]] bool has(Kind kind) const { return !values[kind].empty(); }
    [[nodiscard]] bool refuses(Kind kind) const { return kind != Several && has(kind); }
};

struct World {
    std::map<EntityId, Thing> things;
    std::set<EntityId> everIssued;
    std::vector<EntityId> doomed;
    std::uint64_t tick = 0;

    [[nodiscard]] bool descendsFrom(EntityId id, EntityId ancestor) const {
        return !id.isEmpty() && (id == ancestor || descendsFrom(things.at(id).parent, ancestor));
    }

    void setParent(EntityId child, EntityId parent) {
        EntityId& current = things.at(child).parent;
        if (current == parent) return;
        if (!current.isEmpty()) std::erase(things.at(current).children, child);
        if (!parent.isEmpty()) things.at(parent).children.push_back(child);
        current = parent;
    }

    void destroyChildren(EntityId id) {
        while (!things.at(id).children.empty()) destroy(things.at(id).children.back());
    }

    void destroy(EntityId id) {
        if (!things.contains(id)) return;
        destroyChildren(id);
        setParent(id, {});
        things.erase(id);
    }

    void endTick() {
        for (auto& [id, thing] : things) thing.values[OneShot].clear();
        for (const auto& [id, thing] : things) {
            const bool bare = std::ranges::all_of(thing.values, &Values::empty);
            if (thing.flag == EntityFlag::OneShot || (thing.flag != EntityFlag::None && bare)) doomed.push_back(id);
        }
        for (const EntityId id : doomed) destroy(id);
        doomed.clear();
        ++tick;
    }
};

}  // namespace alcove::ecs::testing::model
