#include <alcove/scene/asset_uses.hpp>

namespace alcove::scene {
namespace {

void visitPath(const std::string& path, AssetKind kind, int line, const AssetVisitor& visit) {
    if (!path.empty()) visit({path, kind, line});
}

void visitFields(const Fields& fields, const void* owner, int line, const AssetVisitor& visit) {
    for (const Field& each : fields) {
        if (each.asset != AssetKind::None) visitPath(each.in<std::string>(owner), each.asset, line, visit);
    }
}

void visitSlot(const map::TextureSlot& slot, int line, const AssetVisitor& visit) {
    for (const map::TextureFrame& frame : slot.allFrames()) visitPath(frame.texture, AssetKind::Picture, line, visit);
}

}  // namespace

void eachAssetIn(const Level& level, const AssetVisitor& visit) {
    const LevelSettings& settings = level.settings;
    const auto lineOf = [&](std::string_view key) {
        const auto found = level.settingLines.find(key);
        return found == level.settingLines.end() ? 0 : found->second;
    };
    visitFields(fieldsOf<Sky>(), &settings.sky, lineOf("sky"), visit);
    visitFields(fieldsOf<MessageStyle>(), &settings.messageBox, lineOf("messageBox"), visit);
    for (const std::string& track : settings.music.tracks) visitPath(track, AssetKind::Sound, lineOf("music"), visit);
    for (const map::SectorPlan& plan : level.plan.sectors) {
        for (const map::Storey& storey : plan.sector.storeys) {
            for (const map::Surface* surface : {&storey.floor, &storey.ceiling})
                visitSlot(surface->slot, plan.line, visit);
        }
    }
    for (const map::WallPlan& plan : level.plan.walls) {
        map::Wall::eachSlot(plan.wall, [&](const map::TextureSlot& slot) { visitSlot(slot, plan.line, visit); });
    }
    eachAssetIn(level.entities, visit);
}

void eachAssetIn(std::span<const EntityPlan> entities, const AssetVisitor& visit) {
    for (const EntityPlan& entity : entities) {
        for (const EntityPlan::Part& part : entity.components)
            visitFields(*part.kind->fields, part.value.data(), part.line, visit);
    }
}

void eachAssetIn(const FlipbookFile& book, const AssetVisitor& visit) {
    for (const FlipbookFile::Frame& frame : book.frames) {
        for (const std::string& picture : frame.pictures) visitPath(picture, AssetKind::Picture, frame.line, visit);
    }
}

}  // namespace alcove::scene
