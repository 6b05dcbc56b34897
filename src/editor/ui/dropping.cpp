#include "dropping.hpp"

#include <alcove/assets/kinds.hpp>
#include <alcove/core/files.hpp>
#include <alcove/core/text.hpp>
#include <alcove/editor/entity_edits.hpp>
#include <alcove/editor/prefabs.hpp>

namespace alcove::editor::ui {
namespace {

/// The component that uses a kind of file.
struct Use {
    AssetKind kind;
    std::string_view component;
    std::string_view key;
};

constexpr std::array uses{
    Use{AssetKind::Picture, "Sprite", "northTextureFileName"},
    Use{AssetKind::Model, "Model", "fileName"},
    Use{AssetKind::Sound, "AudioSource", "soundFileName"},
    Use{AssetKind::Flipbook, "Flipbook", "flipbookFileName"},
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

    if (asset.ends_with(scene::prefabSuffix)) {
        placePrefab(level, asset, raised(point, level.floorAt(point).value_or(0)));
        return;
    }

    const std::string_view name = withoutSuffix(fileName(asset), ".json");
    const std::size_t dot = std::min(name.rfind('.'), name.size());
    const Use* use = std::ranges::find(uses, assets::kindOfFile(asset), &Use::kind);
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
