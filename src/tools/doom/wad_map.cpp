// Maps in the binary formats of Doom and Hexen, and the checks that maps of every format pass.

#include "cursor.hpp"
#include "udmf.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace alcove::doom {
namespace {

constexpr std::uint16_t noSide = 0xFFFF;

const Lump* findLump(const MapLumps& map, std::string_view name) {
    const auto found = std::ranges::find(map.lumps, name, &Lump::name);
    return found == map.lumps.end() ? nullptr : &*found;
}

template <class Read>
auto readRecords(const MapLumps& map, std::string_view name, std::size_t size, Read read) {
    const Lump* lump = findLump(map, name);
    if (!lump) throw InputError(fmt::format("it has no {} lump", name));
    Cursor cursor(*lump);
    if (cursor.left() % size != 0) {
        throw InputError(fmt::format("{} is truncated in item {}: its {} bytes are not a multiple of {}", name,
                                     cursor.left() / size, cursor.left(), size));
    }
    std::vector<decltype(read(cursor))> records;
    while (cursor.left() > 0) records.push_back(read(cursor));
    return records;
}

DVec2 readPoint(Cursor& cursor) { return DVec2(cursor.pair()); }

/// Reads the lines and the things, which are what the two formats differ in. Notes the flags that it drops.
class Unpacker {
public:
    explicit Unpacker(Notes& notes) : notes_(notes) {}

    Line doomLine(Cursor& cursor) {
        Line line = startLine(cursor);
        // One old editor sets all the bits that Doom does not use, and so bit 11 says to ignore the later ones.
        if (has(11)) bits_ = 0;
        line.flags |= flagIf(9, Line::PassesUse) | flagIf(12, Line::BlocksMonsters) | flagIf(13, Line::BlocksPlayers);
        if (has(10)) notes_.add("Not converted, a middle texture that can be walked on", "line", number_);
        if (has(12)) notes_.add("Blocks flying monsters too", "line", number_);
        line.special = cursor.u16();
        line.id = line.tag = cursor.u16();
        return finishLine(cursor, line);
    }

    Line hexenLine(Cursor& cursor) {
        constexpr std::array<std::uint32_t, 8> ways{Line::PlayerCrosses,
                                                    Line::PlayerUses,
                                                    Line::MonsterCrosses,
                                                    Line::IsShot,
                                                    Line::PlayerPushes,
                                                    Line::IsShot,
                                                    Line::PlayerUses | Line::PassesUse,
                                                    Line::IsShot};
        constexpr int setIdentification = 121;
        constexpr int teleportLine = 215;
        Line line = startLine(cursor);
        line.flags |= ways[bits_ >> 10U & 7U] | flagIf(9, Line::Repeats) | flagIf(13, Line::MonstersToo) |
                      flagIf(14, Line::BlocksPlayers) | flagIf(15, Line::Blocks);
        line.special = cursor.u8();
        for (int& argument : line.arguments) argument = cursor.u8();
        if (line.special == teleportLine) line.id = line.arguments[0];
        if (line.special == setIdentification) {
            line.special = 0;
            line.id = line.arguments[0] + 256 * line.arguments[4];
            if (line.arguments[1] != 0) notes_.add("Not converted, Line_SetIdentification's flags", "line", number_);
        }
        return finishLine(cursor, line);
    }

    Thing doomThing(Cursor& cursor) {
        Thing thing{.position = readPoint(cursor), .angle = cursor.i16(), .type = cursor.u16()};
        thing.flags = bits_ = cursor.u16();
        if (has(7) && !has(8))
            notes_.add("Not converted, being friendly", "thing", number_);  // Bit 8 is as a line's 11.
        ++number_;
        return thing;
    }

    Thing hexenThing(Cursor& cursor) {
        Thing thing{.id = cursor.u16()};
        thing.position = readPoint(cursor);
        thing.height = cursor.i16();
        thing.angle = cursor.i16();
        thing.type = cursor.u16();
        bits_ = cursor.u16();
        thing.flags = (bits_ & 15U) | (flagIf(8, Thing::NotSinglePlayer) ^ Thing::NotSinglePlayer);
        using Loss = std::pair<unsigned, const char*>;
        for (const auto& [bit, state] :
             {Loss{4, "dormant"}, {11, "translucent"}, {12, "invisible"}, {13, "friendly"}, {14, "still"}}) {
            if (has(bit)) notes_.add(fmt::format("Not converted, being {}", state), "thing", number_);
        }
        if (const int special = cursor.u8(); special != 0)
            notes_.add(fmt::format("Not converted, thing special {}", special), "thing", number_);
        thing.entrance = cursor.u8();
        cursor.take(4);
        ++number_;
        return thing;
    }

private:
    [[nodiscard]] bool has(unsigned bit) const { return (bits_ >> bit & 1U) != 0; }
    [[nodiscard]] std::uint32_t flagIf(unsigned bit, std::uint32_t flag) const { return has(bit) ? flag : 0; }

    Line startLine(Cursor& cursor) {
        Line line{.from = cursor.u16(), .to = cursor.u16()};
        bits_ = cursor.u16();
        line.flags = bits_ & 255U;
        return line;
    }

    Line finishLine(Cursor& cursor, Line line) {
        for (std::optional<std::size_t>* side : {&line.front, &line.back}) {
            if (const std::uint16_t number = cursor.u16(); number != noSide) *side = number;
        }
        ++number_;
        return line;
    }

    Notes& notes_;
    std::size_t number_ = 0;
    std::uint32_t bits_ = 0;  ///< The flags of the item being read.
};

Side unpackSide(Cursor& cursor) {
    Side side;
    const DVec2 offset = readPoint(cursor);
    for (Covering* part : {&side.upper, &side.lower, &side.middle}) *part = {cursor.name(), offset};
    side.sector = cursor.u16();
    return side;
}

Sector unpackSector(Cursor& cursor) {
    const DVec2 heights = readPoint(cursor);
    return {heights.x, heights.y, {cursor.name()}, {cursor.name()}, cursor.i16(), 0xFFFFFF, cursor.u16(), cursor.u16()};
}

/// Walks the binary space partition as Doom does. Throws if the nodes are missing, damaged or in a later format.
std::size_t sectorByNodes(const MapLumps& lumps, const WadMap& map, DVec2 point) {
    constexpr std::size_t nodeSize = 28;
    constexpr std::size_t segmentSize = 12;
    constexpr std::size_t leafBit = 0x8000;
    constexpr int deepest = 1000;
    const auto at = [&](std::string_view name, std::size_t start) {
        const Lump* lump = findLump(lumps, name);
        if (!lump) throw InputError("no nodes");
        return Cursor(*lump, start);
    };
    std::size_t child = at("NODES", 0).left() / nodeSize - 1;
    for (int depth = 0; (child & leafBit) == 0 && depth < deepest; ++depth) {
        Cursor node = at("NODES", child * nodeSize);
        const DVec2 start = readPoint(node);
        const DVec2 along = readPoint(node);
        const double left = cross2(along, point - start);
        // A point on a line along an axis goes to its west or south, and on any other line to its left.
        const bool isLeft = left != 0 ? left > 0 : along.x == 0 ? along.y > 0 : along.y != 0 || along.x < 0;
        node.take(isLeft ? 18 : 16);
        child = node.u16();
    }
    Cursor segment = at("SEGS", at("SSECTORS", (child ^ leafBit) % (2 * leafBit) * 4 + 2).u16() * segmentSize + 6);
    const Line& line = map.lines.at(segment.u16());
    return map.sides.at((segment.u16() == 0 ? line.front : line.back).value()).sector;
}

void readBinary(const MapLumps& lumps, WadMap& map) {
    const bool isHexen = findLump(lumps, "BEHAVIOR") != nullptr;
    map.hasZDoomSpecials = isHexen;
    Unpacker things(map.notes);
    map.things = readRecords(lumps, "THINGS", isHexen ? 20 : 10, [&](Cursor& cursor) {
        return isHexen ? things.hexenThing(cursor) : things.doomThing(cursor);
    });
    Unpacker lines(map.notes);
    map.lines = readRecords(lumps, "LINEDEFS", isHexen ? 16 : 14,
                            [&](Cursor& cursor) { return isHexen ? lines.hexenLine(cursor) : lines.doomLine(cursor); });
    map.sides = readRecords(lumps, "SIDEDEFS", 30, unpackSide);
    map.vertices = readRecords(lumps, "VERTEXES", 4, readPoint);
    map.sectors = readRecords(lumps, "SECTORS", 26, unpackSector);
    try {
        for (Thing& thing : map.things) thing.sector = sectorByNodes(lumps, map, thing.position);
    } catch (const std::exception&) {
        for (Thing& thing : map.things) thing.sector.reset();  // The outlines will do.
    }
}

void checkIndexes(const WadMap& map) {
    const auto check = [](std::string_view owner, std::size_t number, std::string_view noun, std::size_t index,
                          std::size_t count) {
        if (index < count) return;
        throw InputError(fmt::format("{} {} refers to {} {}, which is out of range: the map has {}", owner, number,
                                     noun, index, count));
    };
    for (std::size_t number = 0; number < map.lines.size(); ++number) {
        const Line& line = map.lines[number];
        for (const std::size_t end : {line.from, line.to}) check("linedef", number, "vertex", end, map.vertices.size());
        for (const std::optional<std::size_t>& side : {line.front, line.back}) {
            if (!side) continue;
            check("linedef", number, "sidedef", *side, map.sides.size());
            check("sidedef", *side, "sector", map.sides[*side].sector, map.sectors.size());
        }
    }
}

void noteOtherLumps(const MapLumps& lumps, Notes& notes) {
    constexpr std::size_t sizeWithNoScripts = 16;
    for (const Lump& lump : lumps.lumps) {
        if (lump.name == "BEHAVIOR" && lump.contents.size() > sizeWithNoScripts)
            notes.add("ACS scripts are not converted");
        if (!isPartOfMap(lump.name) && lump.name != "ZNODES" && !lump.contents.empty())
            notes.add("Not converted, the lump " + safeName(lump.name));
    }
}

}  // namespace

WadMap readMap(const MapLumps& lumps) {
    WadMap map{safeName(lumps.name)};
    if (const Lump* text = findLump(lumps, "TEXTMAP")) {
        readUdmf(text->bytes(), map);
    } else {
        readBinary(lumps, map);
    }
    checkIndexes(map);
    noteOtherLumps(lumps, map.notes);

    for (Side& side : map.sides) {
        for (Covering* part : {&side.upper, &side.middle, &side.lower}) {
            if (part->name == "-") part->name.clear();
        }
    }
    for (std::size_t number = 0; number < map.lines.size(); ++number) {
        Line& line = map.lines[number];
        if (line.front || !line.back) continue;
        map.notes.add("Flipped, because it has only a back side", "line", number);
        std::swap(line.front, line.back);
        std::swap(line.from, line.to);
    }
    return map;
}

void Notes::add(const std::string& remark, std::string_view noun, std::size_t item) {
    std::vector<std::size_t>& items = items_[{remark, std::string(noun)}];
    if (items.empty() || items.back() != item) items.push_back(item);
}

std::string Notes::text() const {
    std::string list;
    for (const auto& [key, items] : items_) {
        list += "- " + key.first;
        if (!items.empty())
            list += fmt::format(": {}{} {}", key.second, items.size() > 1 ? "s" : "", fmt::join(items, ", "));
        list += ".\n";
    }
    return list;
}

}  // namespace alcove::doom
