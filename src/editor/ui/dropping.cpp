#include "dropping.hpp"

#include <alcove/core/files.hpp>
#include <alcove/core/text.hpp>
#include <alcove/editor/entity_edits.hpp>

namespace alcove::editor::ui {
namespace {

/// The component that uses a kind of file.
struct Use {
    std::string_view extensions;
    std::string_view component;
    std::string_view key;
};

constexpr std::array uses{
    Use{".png.jpg.jpeg.bmp.tga.gif.", "Sprite", "northTextureFileName"},
    Use{".gltf.glb.obj.fbx.dae.3ds.ply.stl.", "Model", "fileName"},
    Use{".wav.ogg.flac.mp3.opus.", "AudioSource", "soundFileName"},
    Use{".flipbook.", "Flipbook", "flipbookFileName"},
};

/// The entity's first of that kind, which is added if it has none.
Target componentOf(LevelDocument& level, Id entity, std::string_view kind) {
    const Value* components = level.entity(entity).json.find("components");
    for (std::size_t at = 0; components && at < components->items.size(); ++at) {
        const Value* type = components->items[at].find("type");
        if (type && type->text == kind) return Target::component(entity, at);
    }
    addComponent(level, entity, *scene::findKind(kind));
    return Target::component(entity, level.entity(entity).json.find("components")->items.size() - 1);
}

}  // namespace

void dropAsset(LevelDocument& level, const std::string& asset, const Selection& thing,
               const std::vector<Patch>& patches, DVec2 point) {
    if (asset.ends_with(".lua")) {
        if (thing.entities.empty() && thing.sectors.empty()) throw InputError("drop a script on an entity or a sector");
        const bool isEntity = !thing.entities.empty();
        addScript(level, isEntity ? Target::entity(*thing.entities.begin()) : Target::sector(*thing.sectors.begin()),
                  asset);
        return level.select(thing);
    }

    const std::string_view name = withoutSuffix(fileName(asset), ".json");
    const std::size_t dot = std::min(name.rfind('.'), name.size());
    const std::string extension = lowerCase(name.substr(dot)) + ".";
    const Use* use = std::ranges::find_if(uses, [&](const Use& each) {
        return extension != "." && each.extensions.find(extension) != std::string_view::npos;
    });
    if (use == uses.end()) throw InputError(asset + " cannot be put in a level");
    if (use->component == "Sprite" && !patches.empty()) return setTexture(level, patches, asset);

    level.edit("Drop " + std::string(name), [&] {
        const Id entity = thing.entities.empty() ? createEntity(level, point, upperFirst(name.substr(0, dot)))
                                                 : *thing.entities.begin();
        if (use->component == "Flipbook") componentOf(level, entity, "Sprite");
        setValue(level, componentOf(level, entity, use->component), use->key, scene::toValue(asset));
    });
}

}  // namespace alcove::editor::ui
