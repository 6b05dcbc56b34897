#include "level_commands.hpp"
#include "view3d/world_view.hpp"

#include <alcove/editor/ui/prompts.hpp>

namespace alcove::editor::ui {
namespace {

std::vector<TextureTarget> targetsOf(const LevelCommands& commands) {
    std::vector<TextureTarget> found = commands.page().world().textureTargets();
    if (found.empty()) throw InputError("point at a surface in the 3D view, or select sectors or walls");
    return found;
}

void chooseTexture(LevelCommands& commands, const std::vector<TextureTarget>& chosen) {
    offerPictures(commands.page(), commands.editor, textureOf(commands.level(), chosen.front()),
                  [&commands, chosen, &document = commands.level()](const std::string& path) {
                      commands.editor.attempt([&] { setTexture(document, chosen, path); });
                  });
}

/// Asks for one of the pictures on the level's surfaces. The one under the cursor is offered first.
void askForUsedPicture(LevelCommands& commands, const QString& prompt,
                       const std::function<void(const std::string&)>& take) {
    const std::set<std::string> used = picturesIn(commands.level(), false);
    if (used.empty()) throw InputError("no surface of this level has a picture");
    const std::vector<TextureTarget> aimed = commands.page().world().textureTargets();
    offerPicturesAmong(commands.page(), commands.editor, prompt, {used.begin(), used.end()},
                       aimed.empty() ? "" : textureOf(commands.level(), aimed.front()), take);
}

void findTexture(LevelCommands& commands) {
    askForUsedPicture(commands, "Choose the picture to find",
                      [&commands, &level = commands.level()](const std::string& path) {
                          const std::vector<TextureTarget> surfaces = surfacesWith(level, path);
                          Selection found;
                          bool hasFloor = false;
                          for (const auto& [target, part] : surfaces) {
                              hasFloor |= part == "floor";
                              if (target.owner == Target::Owner::Sector) found.sectors.insert(target.id);
                              if (target.owner == Target::Owner::Wall) found.walls.insert(target.edge);
                          }
                          if (!hasFloor && !found.sectors.empty()) found.face = map::Face::Ceiling;
                          level.select(found);
                          commands.editor.reveal({});
                          commands.editor.say(QString("Surfaces that have it: %1").arg(surfaces.size()));
                      });
}

void askForReplacement(LevelCommands& commands, const Selection& within) {
    Editor& editor = commands.editor;
    askForUsedPicture(
        commands, "Choose the picture to replace", [&editor, &page = commands.page(), within](const std::string& old) {
            editor.say("Choose the picture that is to replace " + QString::fromStdString(old));
            offerPictures(page, editor, old, [&editor, &page, within, old](const std::string& path) {
                editor.attempt([&] {
                    editor.say(QString("Surfaces changed: %1").arg(replaceTexture(page.document(), old, path, within)));
                });
            });
        });
}

void addCopyingCommands(LevelCommands& commands) {
    struct Copied {
        TextureSettings picture;
        TextureSettings placement;
    };
    const auto copied = std::make_shared<Copied>();
    commands.add(
        {.name = "Copy Texture", .menu = "Surface", .group = 1, .keys = "C", .run = [&commands, copied] {
             const TextureTarget source = targetsOf(commands).front();
             *copied = {textureSettingsOf(commands.level(), source), placementOf(commands.level(), source)};
             commands.editor.say(
                 "Copied. V pastes the texture, Ctrl+Shift+V also pastes its placement, and Shift+V flood-fills.");
         }});
    const auto addPaste = [&](const char* name, const char* keys, const char* help, std::function<void()> run) {
        commands.add({.name = name,
                      .menu = "Surface",
                      .group = 1,
                      .keys = keys,
                      .help = help,
                      .run = std::move(run),
                      .isEnabled = [copied] { return !copied->picture.empty(); }});
    };
    addPaste("Paste Texture", "V", "Pastes the copied texture, with its scale and mirroring.",
             [&commands, copied] { setTextureSettings(commands.level(), targetsOf(commands), copied->picture); });
    addPaste("Paste Texture and Placement", "Ctrl+Shift+V",
             "Pastes the copied texture, with its scale, mirroring, offset and anchor.", [&commands, copied] {
                 TextureSettings both = copied->picture;
                 both.insert(both.end(), copied->placement.begin(), copied->placement.end());
                 setTextureSettings(commands.level(), targetsOf(commands), both);
             });
    addPaste("Paste Placement", "", "Pastes the copied offset, scale, mirroring and anchor, but not the texture.",
             [&commands, copied] { setTextureSettings(commands.level(), targetsOf(commands), copied->placement); });
    addPaste("Flood Fill", "Shift+V",
             "Pastes the copied texture on a surface, and on all connected surfaces that have the same texture as it.",
             [&commands, copied] {
                 const std::size_t count = floodTexture(commands.level(), targetsOf(commands).front(), copied->picture);
                 commands.editor.say(QString("Surfaces filled: %1").arg(count));
             });
}

}  // namespace

void addTextureCommands(LevelCommands& commands) {
    const auto addEdit = [&](const char* name, int group, const char* keys, const char* icon, const char* help,
                             std::function<void()> run) {
        commands.add({.name = name,
                      .menu = "Surface",
                      .group = group,
                      .keys = keys,
                      .icon = icon,
                      .help = help,
                      .run = std::move(run)});
    };
    commands.add(
        {.name = "Choose Texture…",
         .menu = "Surface",
         .keys = "T",
         .icon = "picture",
         .help = "Chooses a texture for the surface under the cursor in the 3D view, or else for the selection.",
         .isOnToolbar = true,
         .run = [&commands] { chooseTexture(commands, targetsOf(commands)); }});
    addEdit("Texture All Walls…", 0, "Shift+T", "wall", "Chooses a texture for all the walls around a sector.",
            [&commands] {
                const std::optional<Hit>& hit = commands.page().world().hit();
                const bool isAimed = hit && hit->sector != noId && !commands.selection().sectors.contains(hit->sector);
                const std::vector<TextureTarget> walls =
                    wallsAround(commands.level(), isAimed ? std::set{hit->sector} : commands.selection().sectors);
                if (walls.empty()) throw InputError("point into a sector in the 3D view, or select some");
                chooseTexture(commands, walls);
            });
    addCopyingCommands(commands);
    addEdit(
        "Align Textures", 2, "L", "align",
        "Lines up a wall's texture across the adjoining walls that have the same one.", [&commands] {
            commands.editor.say(
                QString("Walls aligned with it: %1").arg(alignTextures(commands.level(), targetsOf(commands).front())));
        });
    addEdit("Fit Texture", 2, "Shift+F", "fit", "Stretches one copy of the texture over the surface.",
            [&commands] { fitTextures(commands.level(), targetsOf(commands)); });
    addEdit("Enlarge Texture", 2, "=; +", "", "",
            [&commands] { enlargeTextures(commands.level(), targetsOf(commands), 2); });
    addEdit("Shrink Texture", 2, "-", "", "",
            [&commands] { enlargeTextures(commands.level(), targetsOf(commands), 0.5F); });
    addEdit("Reset Texture", 2, "0", "",
            "Returns the texture to the project's texel size, with no offset or mirroring.",
            [&commands] { resetTextures(commands.level(), targetsOf(commands)); });
    addEdit("Find Texture…", 3, "", "search", "Selects the sectors and walls that use a texture.",
            [&commands] { findTexture(commands); });
    addEdit("Replace Texture…", 3, "", "", "Replaces one texture with another throughout the level.",
            [&commands] { askForReplacement(commands, {}); });
    commands.add({.name = "Replace Texture in Selection…",
                  .menu = "Surface",
                  .group = 3,
                  .run = [&commands] { askForReplacement(commands, commands.selection()); },
                  .isEnabled =
                      [&commands] {
                          return !commands.level().selection().sectors.empty() ||
                                 !commands.level().selection().walls.empty();
                      }});
}

}  // namespace alcove::editor::ui
