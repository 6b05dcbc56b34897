// Moves a vertex and undoes it, as a user does: through the whole edit, with the walls and floors that it derives
// again, its check of the map, and its notice to a view, which reads each new shape.

#include <alcove/core/files.hpp>
#include <alcove/editor/map_edits.hpp>
#include <alcove/editor/workspace.hpp>
#include <alcove/scene/writing.hpp>

#include <fmt/core.h>

#include <ctime>

namespace {

using namespace alcove;
using namespace alcove::editor;
using scene::toValue;

constexpr double mostRatio = 3;

template <class F>
double microsecondsOf(F action) {
    const std::clock_t start = std::clock();
    action();
    return 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// Square rooms that adjoin, each with a textured wall and an entity.
std::string gridOf(int columns, int rows) {
    Value sectors = scene::listValue();
    Value walls = scene::listValue();
    Value entities = scene::listValue();
    for (int cell = 0; cell < columns * rows; ++cell) {
        const DVec2 corner = DVec2(cell % columns, cell / columns) * 64.0;
        const map::Loop outline = rectangle(corner, corner + 64.0);
        sectors.items.push_back(scene::objectValue({{"outline", toValue(outline)}}));
        walls.items.push_back(scene::objectValue(
            {{"start", toValue(outline[0])}, {"end", toValue(outline[1])}, {"topTexture", toValue("wall.png")}}));
        const Value place = scene::objectValue(
            {{"type", toValue("Transform")}, {"position", toValue(raised(Vec2(corner) + 32.0F, 0.0F))}});
        entities.items.push_back(scene::objectValue({{"components", scene::listValue({place})}}));
    }
    return scene::formatDocument(scene::objectValue({{"sectors", sectors}, {"walls", walls}, {"entities", entities}}));
}

/// The mean over vertices from all over the map, in the quickest of some rounds.
double measure(Workspace& workspace, const std::string& path) {
    constexpr std::size_t samples = 200;
    std::optional<LevelDocument> level;
    const double opening = microsecondsOf([&] { level.emplace(workspace, path); });
    std::size_t triangles = 0;
    const Subscription view = level->changed.connect([&](const Change& change) {
        for (const Id id : change.shapes) triangles += level->shape(id).triangles.size();
    });
    Vertices unique;
    for (const WallShape& wall : level->wallsIn({DVec2(-infinity), DVec2(infinity)})) unique.insert(wall.start);
    const std::vector<Vec2> vertices(unique.begin(), unique.end());

    double best = infinity;
    std::size_t refused = 0;
    for (int round = 0; round < 5; ++round) {
        refused = 0;
        best = std::min(best,
                        microsecondsOf([&] {
                            for (std::size_t at = 0; at < samples; ++at) {
                                try {
                                    moveThings(*level, {.vertices = {vertices[at * 7919 % vertices.size()]}}, {1, 0.5});
                                    level->undo();
                                } catch (const InputError&) {
                                    ++refused;
                                }
                            }
                        }) / samples);
    }
    const double whole = microsecondsOf([&] { static_cast<void>(level->level()); });
    fmt::print("{:>7} {:>14.0f} {:>8} {:>11.1f} {:>17.1f}  {}\n", level->sectors().size(), best, refused,
               opening / 1000, whole / 1000, path);
    return best;
}

}  // namespace

int main(int count, char** arguments) try {
    const std::string folder =
        count > 1 ? arguments[1] : throw InputError("usage: editor_bench EMPTY_FOLDER [PROJECT LEVEL]");
    writeFile(folder + "/alcove.json", "{}");
    writeFile(folder + "/Assets/Small.level.json", gridOf(5, 4));
    writeFile(folder + "/Assets/Large.level.json", gridOf(50, 40));
    Workspace workspace(folder, folder);
    fmt::print("Sectors  Move+undo, us  Refused  Opening, ms  For 3D view, ms\n");
    const double small = measure(workspace, "Small.level.json");
    const double large = measure(workspace, "Large.level.json");
    if (count > 3) {
        Workspace own(arguments[2], folder);
        measure(own, own.project().findLevel(arguments[3]));
    }
    fmt::print("A hundred times the sectors cost {:.2f} times as much; the limit is {}.\n", large / small, mostRatio);
    return large / small <= mostRatio ? 0 : 1;
} catch (const InputError& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
}
