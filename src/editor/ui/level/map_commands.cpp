#include "level_commands.hpp"

#include <alcove/editor/map_edits.hpp>

namespace alcove::editor::ui {
namespace {

void splitSelectedWalls(LevelDocument& level) {
    level.edit("Split Walls", [&] {
        Selection made;
        const std::set<Edge> walls = level.selection().walls;
        for (const Edge& wall : walls) made.vertices.insert(splitWall(level, wall, wall.middle()));
        level.select(made);
    });
}

void mergeSelectedVertices(LevelDocument& level, Vec2 cursor) {
    const Vertices vertices = level.selection().vertices;
    mergeVertices(level, vertices,
                  std::ranges::min(vertices, {}, [&](Vec2 each) { return glm::distance(each, cursor); }));
}

}  // namespace

void addMapCommands(LevelCommands& commands) {
    commands.add({.name = "Make Door",
                  .menu = "Map",
                  .group = 2,
                  .keys = "Ctrl+Shift+D",
                  .icon = "door",
                  .help = "Closes the selected sectors, and gives each a script that opens it.",
                  .isOnToolbar = true,
                  .run = [&commands] { makeDoor(commands.level(), commands.selection().sectors); },
                  .isEnabled = commands.hasSelected(&Selection::sectors)});
    commands.add(
        {.name = "Make Lift",
         .menu = "Map",
         .group = 2,
         .keys = "Ctrl+Shift+L",
         .icon = "lift",
         .help = "Gives the selected sectors a script that moves their floors between the heights of their neighbours.",
         .isOnToolbar = true,
         .run = [&commands] { makeLift(commands.level(), commands.selection().sectors); },
         .isEnabled = commands.hasSelected(&Selection::sectors)});
    commands.add({.name = "Join Sectors",
                  .menu = "Map",
                  .group = 3,
                  .keys = "J",
                  .help = "Merges the selected sectors into one, which keeps the settings of the oldest.",
                  .run =
                      [&commands] {
                          joinSectors(commands.level(), commands.selection().sectors,
                                      *commands.selection().sectors.begin());
                      },
                  .isEnabled = commands.hasSelected(&Selection::sectors, 2)});
    commands.add({.name = "Make Solid",
                  .menu = "Map",
                  .group = 3,
                  .help = "Turns the selected sectors into solid wall. Inside another sector, that makes a pillar.",
                  .run = [&commands] { makeSolid(commands.level(), commands.selection().sectors); },
                  .isEnabled = commands.hasSelected(&Selection::sectors)});
    commands.add({.name = "Split Walls",
                  .menu = "Map",
                  .group = 3,
                  .keys = "K",
                  .help = "Puts a vertex in the middle of each selected wall.",
                  .run = [&commands] { splitSelectedWalls(commands.level()); },
                  .isEnabled = commands.hasSelected(&Selection::walls)});
    commands.add({.name = "Merge Vertices",
                  .menu = "Map",
                  .group = 3,
                  .keys = "M",
                  .help = "Merges the selected vertices into the one nearest the cursor.",
                  .run = [&commands] { mergeSelectedVertices(commands.level(), commands.page().pointOfInterest()); },
                  .isEnabled = commands.hasSelected(&Selection::vertices, 2)});
}

}  // namespace alcove::editor::ui
