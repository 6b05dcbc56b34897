#pragma once

#include <alcove/game/game.hpp>

namespace alcove::game {

/// A whole game between two frames. It can go back only into the `Game` that it came from.
struct Snapshot {
    GameState game;
    ecs::Snapshot world;
    ecs::Snapshot templates;
    StageState stage;
    SoundsState sounds;
    Saves::Files saves;
    assets::Folder::Overlays files;
    script::Vm::Snapshot vm;
    script::ProgramsState programs;
    script::InstancesState instances;
    script::TimersState timers;
    ScriptingState scripting;
    std::size_t sizeInBytes = 0;  ///< Of its larger parts. Names and other small things on the heap are left out.
};

/// Equal for equal games, in any process and under any compiler.
struct StateHash {
    static constexpr std::array<std::string_view, 7> partNames{"clock and input", "scripts", "entities", "map",
                                                               "physics",         "sounds",  "saves"};

    std::array<std::uint32_t, partNames.size()> parts{};

    bool operator==(const StateHash&) const = default;
    /// All the parts in one, as 16 hexadecimal digits.
    [[nodiscard]] std::string text() const;
};

/// Between frames only.
StateHash hashOf(const Game& game);

}  // namespace alcove::game
