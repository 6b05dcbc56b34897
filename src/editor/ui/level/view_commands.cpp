#include "level_commands.hpp"
#include "map2d/map_view.hpp"
#include "view3d/world_view.hpp"

#include <alcove/editor/ui/prompts.hpp>

namespace alcove::editor::ui {
namespace {

void addLayout(LevelCommands& commands, LevelPage::Layout layout, const char* name, const char* keys,
               const char* icon) {
    commands.add({.name = name,
                  .menu = "View",
                  .group = 2,
                  .keys = keys,
                  .icon = icon,
                  .isOnToolbar = true,
                  .run = [&commands, layout] { commands.page().arrange(layout); },
                  .isChecked =
                      [&commands, layout] {
                          return LevelPage::inFront(commands.editor) && commands.page().arrangement() == layout;
                      }});
}

void addSwitch(LevelCommands& commands, bool Toolbox::*setting, const char* name, const char* keys, const char* icon,
               bool isOnToolbar = true) {
    commands.add({.name = name,
                  .menu = "View",
                  .group = 3,
                  .keys = keys,
                  .icon = icon,
                  .isOnToolbar = isOnToolbar,
                  .run =
                      [&commands, setting] {
                          commands.toolbox.*setting = !(commands.toolbox.*setting);
                          commands.toolbox.changed();
                      },
                  .isChecked = [&commands, setting] { return commands.toolbox.*setting; }});
}

/// A first picture is laid over the part of the map that is in sight. A later one takes its place.
void chooseTracing(LevelCommands& commands) {
    Editor& editor = commands.editor;
    LevelPage& page = commands.page();
    const std::string old = Tracing::of(page.document().settings()).tracePicture;
    offerPictures(page, editor, old, [&editor, &page, &toolbox = commands.toolbox, old](const std::string& path) {
        LevelDocument& level = page.document();
        const auto set = [&](const char* key, const Value& value) {
            setValue(level, Target::settings(editorKey), key, value);
        };
        const auto place = [&] {
            set("tracePicture", scene::toValue(path));
            if (!old.empty() || path.empty()) return;
            const MapCamera& camera = page.map().camera();
            const QSize size = editor.pictures().image(path).size();
            const double fitting = std::min(camera.size.x, camera.size.y * size.width() / size.height()) / camera.zoom;
            set("traceCenter", scene::toValue(Vec2(toolbox.onGrid(camera.center))));
            set("traceWidth", scene::toValue(std::max(std::floor(fitting / toolbox.grid) * toolbox.grid, 1.0)));
            level.select({});
            editor.say("Set the image's position, size and opacity on the Inspector's Tracing card.");
        };
        editor.attempt([&] { level.edit("Trace a Picture", place); });
    });
}

}  // namespace

void addViewCommands(LevelCommands& commands) {
    addLayout(commands, LevelPage::Layout::Map, "Map Alone", "Ctrl+1", "map");
    addLayout(commands, LevelPage::Layout::Both, "Map and 3D", "Ctrl+2", "split");
    addLayout(commands, LevelPage::Layout::World, "3D Alone", "Ctrl+3", "cube");
    addLayout(commands, LevelPage::Layout::UI, "UI Editor", "Ctrl+4", "ui");
    addSwitch(commands, &Toolbox::snaps, "Snap to Grid", "G", "snap");
    addSwitch(commands, &Toolbox::showsRetro, "Show Retro Look", "Shift+R", "eye", false);
    addSwitch(commands, &Toolbox::showsFloors, "Show Floors", "Shift+G", "grid", false);
    addSwitch(commands, &Toolbox::showsColliders, "Show Colliders", "Shift+C", "collider", false);
    addSwitch(commands, &Toolbox::showsRoutes, "Show Routes", "Shift+P", "route", false);
    addSwitch(commands, &Toolbox::showsWalkableGround, "Show Walkable Ground", "Shift+N", "walkable", false);
    addSwitch(commands, &Toolbox::isFullBright, "Full Bright", "Shift+B", "light");
    for (const auto& [name, keys, factor] : {std::tuple{"Finer Grid", "[", 0.5}, {"Coarser Grid", "]", 2.0}}) {
        commands.add({.name = name, .menu = "View", .group = 3, .keys = keys, .run = [&commands, by = factor] {
                          commands.toolbox.grid =
                              std::clamp(commands.toolbox.grid * by, Toolbox::finestGrid, Toolbox::coarsestGrid);
                          commands.toolbox.changed();
                      }});
    }
    commands.add({.name = "Trace a Picture…",
                  .menu = "View",
                  .group = 3,
                  .icon = "picture",
                  .help = "Shows a sketch or a floor plan on the map, to draw over.",
                  .run = [&commands] { chooseTracing(commands); },
                  .isEnabled = [&commands] { return !commands.level().path().ends_with(scene::prefabSuffix); }});
    commands.add({.name = "Frame Selection",
                  .menu = "View",
                  .group = 4,
                  .keys = "F",
                  .icon = "fit",
                  .help = "Brings the selection into view, or the whole level if nothing is selected.",
                  .run = [&commands] { commands.page().frameSelection(); }});
    commands.add({.name = "Go to Player", .menu = "View", .group = 4, .keys = "Home", .run = [&commands] {
                      commands.page().world().goToStart();
                  }});
}

}  // namespace alcove::editor::ui
