#pragma once

// Reading and writing the settings of anything in a level, by their keys in the file.

#include <alcove/editor/level_document.hpp>
#include <alcove/scene/writing.hpp>

namespace alcove::editor {

struct ScriptInfo;
using alcove::fieldsOf;

/// One object of the file.
struct Target {
    enum class Owner : std::uint8_t { Level, Sector, Wall, Entity };
    enum class Part : std::uint8_t { Whole, Section, Storey, Back, Component, Script, ScriptFields };

    Owner owner = Owner::Level;
    Id id = noId;
    Edge edge;
    Part part = Part::Whole;
    std::size_t index = 0;
    std::string section;

    bool operator==(const Target&) const = default;

    static Target level() { return {}; }
    /// `name` is that of a field of `scene::LevelSettings`.
    static Target settings(std::string name) { return {.part = Part::Section, .section = std::move(name)}; }
    static Target sector(Id id) { return {Owner::Sector, id}; }
    static Target storey(Id sector, std::size_t index) { return Target::sector(sector).with(Part::Storey, index); }
    static Target wall(const Edge& edge) { return {Owner::Wall, noId, edge}; }
    /// The pictures of its other side, which are those of the front until one is set.
    static Target wallBack(const Edge& edge) { return wall(edge).with(Part::Back); }
    static Target entity(Id id) { return {Owner::Entity, id}; }
    static Target component(Id entity, std::size_t index) {
        return Target::entity(entity).with(Part::Component, index);
    }

    /// Another part of the same owner.
    [[nodiscard]] Target with(Part otherPart, std::size_t otherIndex = 0) const {
        return {owner, id, edge, otherPart, otherIndex};
    }
};

/// Its entities, or else its sectors, or else its walls, or else the level.
std::vector<Target> ownersIn(const Selection& selection);
/// Whichever of the wall's sides faces that sector.
Target wallSeenFrom(const LevelDocument& document, const Edge& wall, Id sector);

/// What is written for it; null if nothing is.
const Value* jsonOf(const LevelDocument& document, const Target& target);
/// Its stored fields. `parent`, and the lists of its parts, have keys but are not among them.
Fields fieldsOf(const LevelDocument& document, const Target& target);
/// What an attached script declares. Its fields are set through the part `ScriptFields`.
std::shared_ptr<const ScriptInfo> scriptOf(const LevelDocument& document, const Target& script);
/// "floorHeight" gives "Floor Height".
std::string labelOf(std::string_view key);
/// Whether a vector of that name is a colour. The engine's RGB runs to 255, and its RGBA mostly to 1.
bool namesColor(std::string_view key);
/// Null if the key has none.
Value defaultAt(const LevelDocument& document, const Target& target, std::string_view key);
/// What is written, or else the default.
Value valueAt(const LevelDocument& document, const Target& target, std::string_view key);
/// For a list of records, an object of what its items take from the target in place of their defaults.
Value prototypeAt(const LevelDocument& document, const Target& target, std::string_view key);

/// Null, or the default, takes the key out of the file. Throws `InputError` for a value that the game would refuse.
/// Entities that stand on a floor follow its height, and descendants follow a Transform. A surface or a sprite
/// takes the proportions of a new picture.
void setValue(LevelDocument& document, const Target& target, std::string_view key, const Value& value);
void setValue(LevelDocument& document, std::span<const Target> targets, std::string_view key, const Value& value);

/// Raises or lowers one surface of each sector, stopping at the surface above or below it.
void changeHeight(LevelDocument& document, const std::set<Id>& sectors, std::size_t storey, map::Face face, float by);
/// Adds to red, green and blue alike, within 0 to 255.
void changeLight(LevelDocument& document, const std::set<Id>& sectors, float by);
void addStorey(LevelDocument& document, Id sector);
void removeStorey(LevelDocument& document, Id sector, std::size_t storey);

// Scripts. `owner` is an entity, a sector, a wall or the level. Fields that refer to a script keep to it.

void addScript(LevelDocument& document, const Target& owner, const std::string& file);
void removeScript(LevelDocument& document, const Target& owner, std::size_t script);
void moveScript(LevelDocument& document, const Target& owner, std::size_t from, std::size_t to);

/// The value by which a field refers to a wall. It gives the wall an id, so call it within `edit`.
Value referenceTo(LevelDocument& document, const Edge& wall);

}  // namespace alcove::editor
