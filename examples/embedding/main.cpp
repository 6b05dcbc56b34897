// Runs a game with no window, inside a program that adds a component of its own. The level sets a lamp's fuel, this
// program burns it, and a script fills it up again.

#include <alcove/ecs/query.hpp>
#include <alcove/game/game.hpp>
#include <alcove/scene/add_kind.hpp>

#include <iostream>

namespace {

using namespace alcove;

struct Lamp {
    static constexpr scene::About about{"Lamp", scene::firstOwnKind, "Burns while it has fuel."};

    float fuel = 60;
    bool isLit = true;

    static Fields fields() {
        return {
            field("fuel", &Lamp::fuel, "Seconds of light that are left."),
            field("isLit", &Lamp::isLit, "Whether it is burning."),
        };
    }

    void burn(float seconds) {
        if (isLit) fuel = std::max(fuel - seconds, 0.0F);
        isLit = isLit && fuel > 0;
    }
};

class Console : public script::Console {
    void print(std::string_view line) override { std::cout << line << '\n'; }
    void log(const Diagnostic& diagnostic) override { std::cerr << diagnostic.text() << '\n'; }
    void scriptError(const Diagnostic& diagnostic) override { log(diagnostic); }
};

void play(const std::string& folder) {
    Diagnostics warnings;
    Console console;
    game::Game game(scene::Project::open(folder, warnings), console);
    game.start(game.readLevel("Cellar"));
    const game::FrameInput input{.dt = 0.25};
    for (int frame = 0; frame < 20; ++frame) {
        game.stage.world.query<Lamp>().each([&](Lamp& lamp) { lamp.burn(static_cast<float>(input.dt)); });
        game.step(input);
    }
    game.stop();
}

}  // namespace

int main(int count, char** arguments) {
    scene::addKind<Lamp>();
    try {
        play(count > 1 ? arguments[1] : "project");
    } catch (const InputError& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
