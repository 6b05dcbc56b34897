#include <alcove/editor/parts.hpp>
#include <alcove/editor/prefabs.hpp>
#include <alcove/editor/rule_links.hpp>
#include <alcove/editor/workspace.hpp>
#include <alcove/tools/parts.hpp>

#include <fmt/format.h>

namespace alcove::editor {
namespace {

void copyIntoProject(Workspace& workspace, const tools::Part& part) {
    tools::addPart(workspace.project().root, part.name);
    workspace.refresh();
}

std::string placesOf(const tools::Part& part) {
    std::vector<std::string_view> places;
    for (const auto& [kind, place] : {std::pair{scene::OnEntity, "an entity"},
                                      {scene::OnSector, "a sector"},
                                      {scene::OnWall, "a wall"},
                                      {scene::OnLevel, "the level"}}) {
        if ((part.owners & kind) != 0) places.emplace_back(place);
    }
    return places.empty() ? "nothing" : fmt::format("{}", fmt::join(places, " or "));
}

}  // namespace

void attachPart(LevelDocument& document, std::span<const Target> owners, std::string_view name) {
    const tools::Part& part = tools::findPart(name);
    for (const Target& owner : owners) {
        if ((part.owners & thingOf(document, owner).kind) == 0)
            throw InputError(fmt::format("the part {} can only go on {}", part.name, placesOf(part)));
    }
    copyIntoProject(document.workspace(), part);
    document.edit("Add " + part.name, [&] {
        for (const Target& owner : owners) addScript(document, owner, part.script);
    });
}

Id placePart(LevelDocument& document, std::string_view name, DVec2 point) {
    const tools::Part& part = tools::findPart(name);
    if (part.prefab.empty()) throw InputError(fmt::format("the part {} can only go on {}", part.name, placesOf(part)));
    copyIntoProject(document.workspace(), part);
    return placePrefab(document, part.prefab, raised(point, document.floorAt(point).value_or(0)));
}

}  // namespace alcove::editor
