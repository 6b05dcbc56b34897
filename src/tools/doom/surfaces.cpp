#include "surfaces.hpp"

#include "specials.hpp"

#include <alcove/map/texture_slot.hpp>

namespace alcove::doom {
namespace {

constexpr double tileSize = map::TextureSlot::tileSize;

bool isSky(const Covering& flat) { return flat.name == "F_SKY1"; }
bool isTagged(const Sector& sector) { return sector.tag != 0 || !sector.moreTags.empty(); }

/// Later ports let a flat go on a wall, and a texture on a floor.
const Picture* pictureOf(const std::string& name, bool isFlat, Art& art, bool isSolid = false) {
    if (name.empty()) return nullptr;
    const auto texture = [&] { return isSolid ? art.solidTexture(name) : art.texture(name); };
    const Picture* own = isFlat ? art.flat(name) : texture();
    return own ? own : isFlat ? texture() : art.flat(name);
}

const Picture& standIn(Art& art) {
    static const Picture picture{"Textures/missing.png", {64, 64}};
    if (!art.files.contains(picture.path)) art.files[picture.path] = assets::encodePng(assets::placeholderImage());
    return picture;
}

/// Sets the keys of one slot, such as "top". `scroll` is in pixels a second.
void cover(Object& owner, const std::string& slot, const Covering& covering, bool isFlat, DVec2 scroll, Art& art) {
    // A switch's other picture is named nowhere in the map, and is looked for in the same folder.
    const bool isSwitch = covering.name.starts_with("SW1") || covering.name.starts_with("SW2");
    if (isSwitch) art.texture((covering.name[2] == '1' ? "SW2" : "SW1") + covering.name.substr(3));
    const bool isSolid = slot != "middle" && !isSwitch;
    const Picture* found = pictureOf(covering.name, isFlat, art, isSolid);
    const Picture& picture = found ? *found : standIn(art);
    const Animation animation = art.animationOf(covering.name, isFlat);
    for (const std::string& name : animation.names) {
        if (const Picture* frame = pictureOf(name, isFlat, art, isSolid))
            owner.add(slot + "Frames",
                      Object().set("texture", frame->path).set("duration", animation.tics / ticsPerSecond));
    }
    if (!owner.find(slot + "Frames")) owner.set(slot + "Texture", picture.path);

    const DVec2 perPixel = tileSize / DVec2(picture.size);
    owner.set(slot + "TextureScale", perPixel * unitsPerUnit * covering.scale * picture.scale, DVec2(1))
        .set(slot + "TextureOffset", perPixel * covering.offset, DVec2(0))
        .set(slot + "ScrollSpeed", perPixel * scroll, DVec2(0));
}

/// One side of a line.
struct Face {
    const Line& line;
    std::size_t number;
    const Side& side;
    const Sector& near;
    DVec2 scroll;
    Art& art;
    Notes& notes;

    /// Where a wall has no texture Doom draws nothing, and often the flat beside it spills over the gap.
    void fill(Object& face, const std::string& slot, const Covering& own, const Covering& flat, bool isInSight) const {
        if (own.name.empty() && isInSight)
            notes.add("Covered with the nearest flat, because it has no texture", "line", number);
        cover(face, slot, own.name.empty() ? flat : own, own.name.empty(), scroll, art);
    }

    [[nodiscard]] Object solid(bool hasGroundBehind) const {
        Object face;
        for (const std::string slot : {"top", "middle"}) {
            if (slot == "middle" && !hasGroundBehind) break;
            fill(face, slot, side.middle, near.floor, near.ceilingHeight > near.floorHeight);
            if (line.has(Line::LowerUnpegged)) face.set(slot + "Anchor", "BottomEdge");
        }
        return face;
    }

    [[nodiscard]] Object open(const Sector& far) const {
        Object face;
        const bool mayMove = &near != &far && (isTagged(near) || isTagged(far));
        const bool hasLintel = far.ceilingHeight < near.ceilingHeight;
        const bool hasStep = far.floorHeight > near.floorHeight;
        if (isSky(near.ceiling) && isSky(far.ceiling)) {
            face.set("topShowsSky", true);
        } else if (!side.upper.name.empty() || hasLintel || mayMove) {
            fill(face, "top", side.upper, far.ceiling, hasLintel);
            face.set("topAnchor", line.has(Line::UpperUnpegged) ? "Ceiling" : "Opening");
            if (side.upper.name.empty() && isSky(far.ceiling)) face.set("topShowsSky", true);
        }
        if (!side.lower.name.empty() || hasStep || mayMove) {
            fill(face, "bottom", side.lower, far.floor, hasStep);
            face.set("bottomAnchor", line.has(Line::LowerUnpegged) ? "Ceiling" : "Opening");
        }
        if (!side.middle.name.empty()) {
            cover(face, "middle", side.middle, false, scroll, art);
            if (line.has(Line::LowerUnpegged)) face.set("middleAnchor", "BottomEdge");
        }
        return face;
    }
};

}  // namespace

std::vector<std::string> missingPictures(const WadMap& map, Art& art) {
    std::set<std::pair<bool, std::string>> wanted;
    for (const Side& side : map.sides)
        wanted.insert({{false, side.upper.name}, {false, side.middle.name}, {false, side.lower.name}});
    for (const Sector& sector : map.sectors) {
        for (const Covering* flat : {&sector.floor, &sector.ceiling}) {
            if (!isSky(*flat)) wanted.emplace(true, flat->name);
        }
    }
    std::vector<std::string> missing;
    for (const auto& [isFlat, name] : wanted) {
        if (!name.empty() && !pictureOf(name, isFlat, art))
            missing.push_back((isFlat ? "flat " : "texture ") + safeName(name));
    }
    return missing;
}

Object storeyOf(const Sector& sector, Art& art) {
    Object storey;
    storey.set("floorHeight", sector.floorHeight / unitsPerUnit)
        .set("ceilingHeight", sector.ceilingHeight / unitsPerUnit);
    for (const std::string slot : {"floor", "ceiling"}) {
        const Covering& flat = slot == "floor" ? sector.floor : sector.ceiling;
        if (isSky(flat)) {
            storey.set(slot + "Color", Vec4(1, 1, 1, 0));
        } else {
            cover(storey, slot, flat, true, DVec2(0), art);
        }
    }
    return storey;
}

void dressWall(Object& wall, const WadMap& map, std::size_t number, int groundSides, Art& art, Notes& notes) {
    const Line& line = map.lines[number];
    const auto faceOf = [&](std::size_t side, DVec2 scroll) {
        return Face{line, number, map.sides[side], map.sectors[map.sides[side].sector], scroll, art, notes};
    };
    const Face front = faceOf(*line.front, scrollOf(map, line).value_or(DVec2(0)));
    const Object frontKeys = line.back ? front.open(faceOf(*line.back, DVec2(0)).near) : front.solid(groundSides == 2);
    wall.items.insert(wall.items.end(), frontKeys.items.begin(), frontKeys.items.end());
    if (!line.back) return;

    const Face back = faceOf(*line.back, DVec2(0));
    const Object backKeys = back.open(front.near);
    if (!scene::isSame(backKeys, frontKeys)) wall.set("back", backKeys);
    if (!front.side.middle.name.empty() || !back.side.middle.name.empty()) {
        wall.set("middleHasCollision", false)
            .set("middleIgnoredByRaycast", true)
            .set("middleRepeats", line.has(Line::WrapsMiddle), true);
    }
    if (line.has(Line::BlocksPlayers) && !line.has(Line::Blocks)) notes.add("Blocks monsters too", "line", number);
    wall.set("isBarrier", line.has(Line::Blocks) || line.has(Line::BlocksPlayers), false)
        .set("blocksPathfinders", line.has(Line::BlocksMonsters), false)
        .set("blocksSound", line.has(Line::BlocksSound), false);
}

}  // namespace alcove::doom
