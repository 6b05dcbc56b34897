// Doors and lifts: sectors with an ordinary script.

#include "documents/entry_edits.hpp"

#include <alcove/core/files.hpp>
#include <alcove/editor/map_edits.hpp>
#include <alcove/editor/properties.hpp>
#include <alcove/editor/workspace.hpp>
#include <alcove/tools/parts.hpp>

#include <fmt/core.h>

namespace alcove::editor {
namespace {

using scene::toValue;

/// The project's own script of that name, or else the part.
std::string provide(Workspace& workspace, const std::string& name) {
    for (const std::string& path : workspace.assets().list(".lua")) {
        if (fileName(path) == name + ".lua" && path != tools::findPart(name).script) return path;
    }
    std::string path = tools::addPart(workspace.project().root, name);
    workspace.refresh();
    return path;
}

/// A project's own script may call a height something else, or find it for itself.
void setIfDeclared(LevelDocument& document, const Target& fields, std::string_view name, float height) {
    const std::shared_ptr<const ScriptInfo> script = scriptOf(document, fields);
    const auto field = std::ranges::find(script->fields, name, &script::FieldDeclaration::name);
    if (field != script->fields.end() && field->typeName == "number" && !field->isList)
        setValue(document, fields, name, toValue(height));
}

/// A wall's picture usually hangs from the ceiling, and would slide up with the door.
void standJambsOnFloor(LevelDocument& document, Id door) {
    for (const WallShape& wall : std::vector(document.shape(door).walls)) {
        if (wall.back == noId)
            setValue(document, wallSeenFrom(document, wall.edge(), door), "topAnchor", toValue("BottomEdge"));
    }
}

/// `fit` sets the fields, and the sector's heights.
void attach(LevelDocument& document, const std::set<Id>& sectors, const std::string& name,
            const std::function<void(Id sector, const Target& fields)>& fit) {
    if (sectors.empty()) throw InputError(fmt::format("select the sector to make into the {}", name));
    const std::string path = provide(document.workspace(), name);
    document.edit("Make " + name, [&] {
        for (const Id id : sectors) {
            const scene::Attachments& scripts = document.sector(id).scripts;
            const std::size_t index = scene::countScripts(scripts);
            if (std::ranges::count(scripts, path, [](const auto& script) { return script->file; }) > 0)
                throw InputError(fmt::format("{} has {} already", nameOf(document.sector(id).plan.sector), path));
            addScript(document, Target::sector(id), path);
            if (document.sector(id).plan.sector.name.empty())
                setValue(document, Target::sector(id), "name", toValue(name));
            fit(id, Target::sector(id).with(Target::Part::ScriptFields, index));
        }
    });
}

const map::Storey& lowestOf(const LevelDocument& document, Id sector) {
    return document.sector(sector).plan.sector.storeys.front();
}

}  // namespace

void makeDoor(LevelDocument& document, const std::set<Id>& sectors) {
    attach(document, sectors, "Door", [&](Id id, const Target& fields) {
        const float floor = lowestOf(document, id).floor.height;
        const float height = lowestOf(document, id).ceiling.height - floor;
        for (const char* name : {"height", "openHeight"}) {
            if (height > 0) setIfDeclared(document, fields, name, height);
        }
        standJambsOnFloor(document, id);
        setValue(document, Target::storey(id, 0), "ceilingHeight", toValue(floor));
    });
}

void makeLift(LevelDocument& document, const std::set<Id>& sectors) {
    constexpr float usualTravel = 32;
    constexpr float headroom = 24;
    attach(document, sectors, "Lift", [&](Id id, const Target& fields) {
        float bottom = lowestOf(document, id).floor.height;
        float top = bottom;
        for (const WallShape& wall : document.shape(id).walls) {
            if (!wall.isPortal()) continue;
            for (const map::Storey& storey :
                 document.sector(wall.front == id ? wall.back : wall.front).plan.sector.storeys) {
                bottom = std::min(bottom, storey.floor.height);
                top = std::max(top, storey.floor.height);
            }
        }
        if (top == bottom) top += usualTravel;
        setIfDeclared(document, fields, "distance", top - bottom);
        setIfDeclared(document, fields, "bottom", bottom);
        setIfDeclared(document, fields, "top", top);
        if (lowestOf(document, id).ceiling.height < top + headroom)
            setValue(document, Target::storey(id, 0), "ceilingHeight", toValue(top + headroom));
        setValue(document, Target::storey(id, 0), "floorHeight", toValue(bottom));
    });
}

}  // namespace alcove::editor
