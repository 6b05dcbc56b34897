#include "level_commands.hpp"
#include "tools/entity_tool.hpp"
#include "widgets/part_choices.hpp"

#include <alcove/editor/entity_edits.hpp>

namespace alcove::editor::ui {
namespace {

Id createHere(LevelCommands& commands, const std::string& name) {
    if (commands.page().arrangement() == LevelPage::Layout::UI) return createUIEntity(commands.level());
    const DVec2 point = commands.page().map().snapToGrid({commands.page().pointOfInterest(), {}});
    commands.toolbox.use(EntityTool::info);
    return createEntity(commands.level(), point, name);
}

}  // namespace

void addEntityCommands(LevelCommands& commands) {
    commands.add({.name = "Create Entity",
                  .menu = "Map",
                  .group = 4,
                  .keys = "E",
                  .icon = "add",
                  .help = "Puts an empty entity under the cursor.",
                  .run = [&commands] { createHere(commands, "Entity"); }});
    commands.add({.name = "Create Player",
                  .menu = "Map",
                  .group = 4,
                  .keys = "Shift+E",
                  .icon = "player",
                  .help = "Puts a first-person player under the cursor.",
                  .run =
                      [&commands] {
                          commands.level().edit("Create Player", [&] {
                              addComponent(commands.level(), createHere(commands, "Player"),
                                           scene::kindOf<scene::PlayerController>());
                          });
                      },
                  .isEnabled = [&commands] { return commands.page().arrangement() != LevelPage::Layout::UI; }});
    commands.add(
        {.name = "Add Part…",
         .menu = "Map",
         .group = 4,
         .keys = "Ctrl+Shift+A",
         .icon = "part",
         .help = "Puts a ready-made key, note or menu under the cursor, or a door or an exit on the selection.",
         .run = [&commands] {
             offerParts(commands.editor, commands.level(), ownersIn(commands.selection()),
                        commands.page().map().snapToGrid({commands.page().pointOfInterest(), {}}));
         }});
    for (const auto& [name, keys, degrees] : {std::tuple{"Turn Left", ",", 45.0F}, {"Turn Right", ".", -45.0F}}) {
        commands.add(
            {.name = name,
             .menu = "Map",
             .group = 4,
             .keys = keys,
             .run = [&commands, by = degrees] { turnEntities(commands.level(), commands.selection().entities, by); },
             .isEnabled = commands.hasSelected(&Selection::entities)});
    }
}

}  // namespace alcove::editor::ui
