#pragma once

// Component types of each sort that the library treats differently.

#include <alcove/ecs/ecs.hpp>

#include <stdexcept>
#include <string>

namespace alcove::ecs::testing {

struct Health {
    int value = 0;
    struct EcsTraits {
        static constexpr auto name = "Health";
    };
};

struct Position {
    float x = 0, y = 0;
    struct EcsTraits {
        static constexpr auto name = "Position";
        static auto members(auto& self) { return std::tie(self.x, self.y); }
    };
};

/// Owns memory.
struct Label {
    std::string text;
    struct EcsTraits {
        static constexpr auto name = "Label";
        static auto members(auto& self) { return std::tie(self.text); }
    };
};

struct Buff {
    int value = 0;
    struct EcsTraits {
        static constexpr auto name = "Buff";
        static constexpr bool multiple = true;
    };
};

struct Hit {
    int value = 0;
    struct EcsTraits {
        static constexpr auto name = "Hit";
        static constexpr bool oneShot = true;
    };
};

struct Target {
    EntityId entity;
    struct EcsTraits {
        static constexpr auto name = "Target";
        static auto members(auto& self) { return std::tie(self.entity); }
    };
};

struct Serial {
    int value = 0;
    struct EcsTraits {
        static constexpr auto name = "Serial";
        static constexpr bool intrinsic = true;
    };
};

struct CopyFailed : std::runtime_error {
    CopyFailed() : runtime_error("the copy failed") {}
};

/// Has no move, and a copy that throws once `copiesLeft` has run down.
struct Brittle {
    static inline int copiesLeft = -1;  ///< Negative for no limit.
    int value = 0;

    Brittle() = default;
    explicit Brittle(int initial) : value(initial) {}
    Brittle(const Brittle& other) : value(other.value) {
        if (copiesLeft == 0) throw CopyFailed();
        if (copiesLeft > 0) --copiesLeft;
    }
    Brittle& operator=(const Brittle&) = delete;

    struct EcsTraits {
        static constexpr auto name = "Brittle";
        static auto members(auto& self) { return std::tie(self.value); }
    };
};

inline std::vector<int> buffsOf(Entity entity) {
    std::vector<int> values;
    for (const Buff& buff : entity.all<const Buff>()) values.push_back(buff.value);
    return values;
}

/// Entities whose healths count up from 0.
inline std::vector<Entity> populate(World& world, int count) {
    std::vector<Entity> entities;
    for (int value = 0; value < count; ++value) entities.emplace_back(world.create()).add(Health{value});
    return entities;
}

/// Writes down every event, as "+Type" or "-Type".
class EventLog {
public:
    explicit EventLog(World& world) : added_(world.onAdded(note("+"))), removed_(world.onRemoved(note("-"))) {}

    /// The events since the last call.
    std::string take() { return std::exchange(text_, {}); }

private:
    World::Observer note(const char* sign) {
        return [this, sign](Entity, ComponentView component) {
            text_.append(text_.empty() ? "" : " ").append(sign).append(component.type().name);
        };
    }

    std::string text_;
    Connection added_;
    Connection removed_;
};

}  // namespace alcove::ecs::testing
