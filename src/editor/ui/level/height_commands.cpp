// Slopes, gradients, and heights that are taken from a neighbour.

#include "level_commands.hpp"
#include "view3d/world_view.hpp"

#include <alcove/editor/height_edits.hpp>

namespace alcove::editor::ui {
namespace {

using HeightEdit = std::function<void(LevelDocument&, const std::set<Id>& sectors, std::size_t storey, map::Face)>;

/// The sector under the cursor in the 3D view, or else the selection, if that includes it.
Selection sectorsAimedAt(const LevelCommands& commands) {
    const std::optional<Hit>& hit = commands.page().world().hit();
    const Selection selection = commands.selection();
    const Selection aimed = hit && !includes(selection, hit->movable) ? hit->movable : selection;
    if (aimed.sectors.empty()) throw InputError("select sectors, or point at one in the 3D view");
    return aimed;
}

/// `name` has %1 for "Floor" or "Ceiling". The ceiling's keys are the floor's with Shift.
void addForBothFaces(LevelCommands& commands, const QString& name, const QString& keys, const char* help,
                     const HeightEdit& edit) {
    for (const map::Face face : {map::Face::Floor, map::Face::Ceiling}) {
        const bool isFloor = face == map::Face::Floor;
        commands.add({.name = name.arg(isFloor ? "Floor" : "Ceiling"),
                      .menu = "Arrange",
                      .group = isFloor ? 3 : 4,
                      .keys = isFloor || keys.isEmpty() ? keys : "Shift+" + keys,
                      .help = help,
                      .run = [&commands, edit, face] {
                          const Selection aimed = sectorsAimedAt(commands);
                          edit(commands.level(), aimed.sectors, aimed.storey, face);
                          commands.editor.say(describe(commands.level(), aimed));
                      }});
    }
}

}  // namespace

void addHeightCommands(LevelCommands& commands) {
    for (const bool isUp : {true, false}) {
        addForBothFaces(commands, isUp ? "Raise %1 to Neighbour" : "Lower %1 to Neighbour", isUp ? "PgUp" : "PgDown",
                        "Moves it to the next height that an adjoining sector has.",
                        [isUp](LevelDocument& level, const std::set<Id>& sectors, std::size_t storey, map::Face face) {
                            matchNeighbor(level, sectors, storey, face, isUp);
                        });
    }
    addForBothFaces(commands, "Slope %1 Between Neighbours", "H",
                    "Makes a ramp from the lowest neighbour to the highest.", slopeBetweenNeighbors);
    addForBothFaces(commands, "Remove %1 Slope", "", "", removeSlopes);
    addForBothFaces(commands, "%1 Gradient", "", "Makes even steps between the two ends of a row of sectors.",
                    gradeHeights);
    commands.add({.name = "Light Gradient",
                  .menu = "Arrange",
                  .group = 5,
                  .icon = "light",
                  .help = "Blends the light between the two ends of a row of sectors.",
                  .run = [&commands] { gradeLight(commands.level(), commands.selection().sectors); }});
}

}  // namespace alcove::editor::ui
