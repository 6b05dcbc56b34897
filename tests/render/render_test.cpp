#include "context.hpp"
#include "physics/random_map.hpp"
#include "support/fonts.hpp"
#include "support/gltf.hpp"
#include "support/scratch.hpp"
#include "support/viewpoints.hpp"

#include <alcove/render/renderer.hpp>
#include <alcove/scene/media.hpp>

#include <fmt/core.h>
#include <gtest/gtest.h>

namespace alcove::test {
namespace {

using assets::Image;
using assets::Pixel;
using physics::test::Dice;

constexpr Pixel red{255, 0, 0, 255};
constexpr Pixel green{0, 255, 0, 255};
constexpr Pixel blue{0, 0, 255, 255};
constexpr Pixel white{255, 255, 255, 255};
constexpr Pixel sky{45, 45, 45, 255};
constexpr glm::ivec2 size{160, 120};

/// By default the view is along +Z from (0, 16, 0), and (x, y, z) shows at (80, 60) - 60 (x, y - 16) / z.
class Drawing : public testing::Test {
protected:
    Drawing() {
        needContext();
        folder.write("alcove.json", R"({"crispPixels": true})");
        paint("red.png", {1, 1, {red}});
        paint("holed.png", {2, 2, {red, green, blue, Pixel(0)}});
        paint("chequered.png", {2, 2, {red, green, blue, white}});
        open(folder.path());
    }

    void open(const std::string& project) {
        renderer.reset();
        game.emplace(scene::Project::open(project, faults), console);
        renderer.emplace(game->renderScene());
    }
    void paint(const std::string& name, const Image& image) const {
        folder.write("Assets/" + name, assets::encodePng(image));
    }
    void load(const std::string& json) {
        folder.write("Assets/Main.level.json", json);
        game->stage.load(game->readLevel("Main"));
    }
    Image draw(const Viewpoint& viewpoint = {{0, 16, 0}}) {
        viewpoint.draw(*renderer, size);
        return renderer->capture();
    }
    Image drawAfresh(const Viewpoint& viewpoint) {
        render::Renderer fresh(game->renderScene());
        viewpoint.draw(fresh, size);
        return fresh.capture();
    }

    /// Within a fiftieth of a pixel of where walls meet. Hidden walls that end there tie in depth with those in view,
    /// so the unculled picture may have a speck of one.
    [[nodiscard]] bool isOnCorner(const Viewpoint& viewpoint, glm::ivec2 pixel) const {
        const Vec3 ray = viewpoint.view(size).directionThrough((Vec2(pixel) + 0.5F) / Vec2(size));
        return std::ranges::any_of(game->stage.map.geometry().lines(), [&](const map::WallLine& line) {
            return std::ranges::any_of(std::array{line.start, line.end}, [&](Vec2 corner) {
                return std::abs(cross2(flat(ray), normalized(corner - flat(viewpoint.eye)))) < 2.0F / size.y / 50;
            });
        });
    }

    /// Returns the share of the triangles that culling kept.
    double expectSameUnculled(const Viewpoint& viewpoint) {
        renderer->setCulling(false);
        const Image whole = draw(viewpoint);
        const auto all = static_cast<double>(renderer->workload().triangles);
        renderer->setCulling(true);
        Image culled = draw(viewpoint);
        for (int at = 0; at < size.x * size.y; ++at) {
            Pixel& pixel = culled.pixels[static_cast<std::size_t>(at)];
            const glm::ivec2 place(at % size.x, at / size.x);
            if (pixel != whole.at(place.x, place.y) && isOnCorner(viewpoint, place)) pixel = whole.at(place.x, place.y);
        }
        EXPECT_EQ(differingPixels(culled, whole), 0U)
            << "from " << viewpoint.eye.x << ", " << viewpoint.eye.y << ", " << viewpoint.eye.z;
        return static_cast<double>(renderer->workload().triangles) / all;
    }

    static void decorate(map::Surface& surface, Dice& dice) {
        surface.color = {dice.between(0.3F, 1), dice.between(0.3F, 1), dice.between(0.3F, 1), 1};
        surface.slot.shown.texture = dice.oneIn(2) ? "chequered.png" : "";
    }
    static void decorate(map::Wall& wall, Dice& dice) {
        wall.color = {dice.between(0.3F, 1), dice.between(0.3F, 1), dice.between(0.3F, 1), 1};
        wall.front.top.slot.shown.texture = dice.oneIn(6) ? "holed.png" : "chequered.png";
        wall.front.middle.slot.shown.texture = dice.oneIn(9) ? "holed.png" : "";
        wall.front.topShowsSky = dice.oneIn(5);
    }

    /// Storeys, slopes, open air, see-through walls, and sprites that lean through them.
    void loadRandomLevel(Dice& dice) {
        const auto level = std::make_shared<scene::Level>();
        level->plan = physics::test::randomPlan(dice);
        for (map::SectorPlan& planned : level->plan.sectors) {
            for (map::Storey& storey : planned.sector.storeys) {
                decorate(storey.floor, dice);
                decorate(storey.ceiling, dice);
            }
            // Where a ceiling dips through its floor, the map has a hole in it.
            planned.sector.storeys.back().ceiling.slope = planned.sector.storeys.back().floor.slope;
            if (dice.oneIn(3)) planned.sector.storeys.back().ceiling.color.a = 0;
        }
        level->map = map::Map(level->plan, faults);
        for (map::WallIndex wall = 0; wall < level->map.wallCount(); ++wall)
            level->map.editWall(wall, [&](map::Wall& each) { decorate(each, dice); });
        game->stage.load(level);

        Random random(static_cast<std::uint32_t>(dice.below(1000)));
        for (int count = 0; count < 20; ++count) {
            const ecs::Entity entity = game->stage.create(false);
            entity.get<scene::Transform>() = {.position = randomViewpoint(level->map, random, 0).eye - Vec3(0, 10, 0),
                                              .scale = {dice.between(4, 60), 9, dice.between(4, 60)}};
            entity.add(scene::Sprite{.isStatic = dice.oneIn(3), .blend = dice.oneIn(4), .pictures = {"holed.png"}});
        }
        game->stage.updateSectors();
    }

    /// A square that fills the middle of the view, before a blue wall. `transform` is more keys.
    Image drawSquare(const std::string& material, const std::string& attributes = "", const std::string& more = "",
                     const std::string& transform = R"("rotation": [0, 1, 0, 0])") {
        Gltf gltf = Gltf::square();
        gltf.add<float>("VEC4", {1, 0, 0, 1, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1});
        gltf.add<float>("VEC2", {0, 2, 2, 2, 2, 0, 0, 0});
        gltf.write(folder, "Assets/square.gltf", Gltf::oneMesh(Gltf::squareKeys(attributes), material) + more);
        renderer->forget("square.gltf");
        load(
            R"({"world": {"edgeShadow": 0, "wallContrast": 0}, "sectors": [{"outline": [[-99, -8], [99, -8], [99, 64], [-99, 64]]}],
                 "walls": [{"start": [-99, 64], "end": [99, 64], "color": [0, 0, 1, 1]}],
                 "entities": [{"components": [{"type": "Transform", "position": [0, 0, 32], )" +
            transform + R"(}, {"type": "Model", "fileName": "square.gltf", "shading": 0}]}]})");
        return draw();
    }

    /// One large room in even light, with more keys.
    void loadHall(const std::string& more) {
        load(R"({"world": {"edgeShadow": 0, "wallContrast": 0, "fadeBrightness": 1}, "sectors": [{"outline":
                 [[-3000, -3000], [3000, -3000], [3000, 64], [-3000, 64]], "floors": [{"floorHeight": -900, "ceilingHeight": 900}]}], )" +
             more + "}");
    }
    void addCard(const scene::Transform& transform, const scene::Sprite& sprite) {
        const ecs::Entity entity = game->stage.create(false);
        entity.get<scene::Transform>() = transform;
        entity.add(sprite);
    }

    Scratch folder;
    Diagnostics faults;
    SilentConsole console;
    std::optional<game::Game> game;
    std::optional<render::Renderer> renderer;
};

TEST_F(Drawing, CullsRandomLevelsWithoutChangingThePicture) {
    double kept = 0;
    for (std::uint32_t seed = 1; seed <= 30; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        loadRandomLevel(dice);
        Random random(seed * 7919);
        for (int view = 0; view < 10; ++view) {
            Viewpoint viewpoint = randomViewpoint(game->stage.map, random, 90);
            // Some eyes are on a wall or a corner, and some outside the map.
            const map::WallLine& line = game->stage.map.geometry().lines()[dice.below(game->stage.map.wallCount())];
            if (view == 0) viewpoint.eye = raised(glm::mix(line.start, line.end, dice.oneOf({0, 0.5F})), 16.0F);
            if (view == 1) viewpoint.eye += Vec3{dice.around(200), dice.around(200), dice.around(200)};
            kept += expectSameUnculled(viewpoint) / 300;
        }
    }
    EXPECT_LT(kept, 0.2);
}

TEST_F(Drawing, CullsTheExamplesWithoutChangingThePicture) {
    for (const auto& [project, level] : {std::pair("keep", "Keep"), {"showcase", "Storeys"}, {"showcase", "Models"}}) {
        SCOPED_TRACE(level);
        open(std::string(ALCOVE_SOURCE_DIR "/examples/") + project);
        game->stage.load(game->readLevel(level));
        Random random;
        for (int view = 0; view < 30; ++view) expectSameUnculled(randomViewpoint(game->stage.map, random, 60));
    }
}

TEST_F(Drawing, FollowsEditsAndRewinds) {
    Dice dice(5);
    loadRandomLevel(dice);
    map::Map& map = game->stage.map;
    Random random;
    std::vector<map::Map> past{map};
    for (int turn = 0; turn < 12; ++turn) {
        if (turn % 3 == 2) map = past[dice.below(past.size())];
        for (int edit = 0; edit < 8; ++edit) {
            const auto sector = static_cast<map::SectorIndex>(dice.below(map.sectors().size()));
            if (edit % 4 == 0) map.setLight(sector, Vec3(dice.between(90, 255)));
            if (edit % 4 == 1) map.editStorey(sector, 0, [&](map::Storey& storey) { storey.floor.height -= 3; });
            if (edit % 4 == 2) map.editStorey(sector, 0, [&](map::Storey& storey) { decorate(storey.floor, dice); });
            map.editWall(static_cast<map::WallIndex>(dice.below(map.wallCount())),
                         [&](map::Wall& wall) { decorate(wall, dice); });
        }
        past.push_back(map);
        // From above the map, and then from inside it.
        Viewpoint viewpoint = randomViewpoint(map, random, 30);
        if (turn % 2 == 0) viewpoint = {viewpoint.eye + Vec3(0, 250, 0), viewpoint.yaw, -80};
        EXPECT_EQ(differingPixels(draw(viewpoint), drawAfresh(viewpoint)), 0U) << turn;
    }
}

constexpr const char* doorway = R"({"sectors": [
    {"outline": [[-32, -8], [32, -8], [32, 32], [-32, 32]]},
    {"outline": [[-8, 32], [8, 32], [8, 36], [-8, 36]], "floors": [{"ceilingHeight": 0}]},
    {"outline": [[-32, 36], [32, 36], [32, 80], [-32, 80]]}],
    "entities": [{"components": [{"type": "Transform", "position": [0, 0, 70], "scale": [8, 8, 8]}, {"type": "Sprite"}]}]})";

TEST_F(Drawing, StopsAtAShutDoorAndRebuildsOnlyWhatMoved) {
    load(doorway);
    draw();
    EXPECT_EQ(renderer->workload().sectors, 1U);
    EXPECT_EQ(renderer->workload().drawables, 0U);
    EXPECT_EQ(renderer->workload().drawCalls, 1U);

    const auto openDoor = [&](float height) {
        game->stage.map.editStorey(1, 0, [&](map::Storey& storey) { storey.ceiling.height = height; });
        draw();
    };
    openDoor(20);
    EXPECT_EQ(renderer->workload().sectors, 3U);
    EXPECT_EQ(renderer->workload().drawables, 1U);
    openDoor(24);
    EXPECT_EQ(renderer->workload().rebuilt, 4U) << "its flats, its face and two jambs";

    game->stage.map.setLight(0, {255, 0, 0});
    EXPECT_EQ(draw().at(80, 119), red);
    EXPECT_EQ(renderer->workload().rebuilt, 0U);
}

/// Two yards under a high sky, and between them a strip under a low one. `more` is further keys.
std::string yards(const std::string& walls, const std::string& more = "") {
    return R"({"world": {"edgeShadow": 0}, "sectors": [
        {"outline": [[-32, -8], [32, -8], [32, 32], [-32, 32]], "floors": [{"ceilingHeight": 60, "ceilingColor": [0, 0, 0, 0]}]},
        {"outline": [[-32, 32], [32, 32], [32, 40], [-32, 40]], "floors": [{"ceilingHeight": 20, "ceilingColor": [0, 0, 0, 0]}]},
        {"outline": [[-32, 40], [32, 40], [32, 64], [-32, 64]], "floors": [{"ceilingHeight": 60, "ceilingColor": [0, 0, 0, 0]}]}],
        "walls": [)" +
           walls + "]" + more + "}";
}

TEST_F(Drawing, ShowsTheSkyInPlaceOfAWall) {
    const std::string far = R"({"start": [-32, 64], "end": [32, 64], "topTexture": "red.png")";
    const std::string lintel = R"({"start": [-32, 32], "end": [32, 32], "topShowsSky": true}, )";
    load(yards(far + "}"));
    EXPECT_EQ(draw().at(80, 30), white);
    load(yards(lintel + far + "}"));
    EXPECT_EQ(draw().at(80, 30), red) << "the lintel between two skies is left out";
    load(yards(lintel + far + R"(, "topShowsSky": true})"));
    EXPECT_EQ(draw().at(80, 30), sky);
}

TEST_F(Drawing, LetsASpriteRiseThroughASkyCeiling) {
    load(
        yards("", R"(, "entities": [{"components": [{"type": "Transform", "position": [0, 0, 30], "scale": [8, 8, 200]},
                                                    {"type": "Sprite", "northTextureFileName": "red.png"}]}])"));
    EXPECT_EQ(draw({{0, 16, 0}, 0, 70}).at(80, 60), red);
}

TEST_F(Drawing, DarkensCornersButNotJointsInAStraightWall) {
    load(R"({"sectors": [{"outline": [[-32, -8], [0, -8], [0, 32], [-32, 32]]},
                         {"outline": [[0, -8], [32, -8], [32, 32], [0, 32]]}]})");
    const Image image = draw();
    EXPECT_EQ(image.at(80, 55), white);
    EXPECT_NEAR(image.at(20, 55).r, 255 * 0.72, 2);
}

TEST_F(Drawing, KeepsAFullBrightSpriteOutOfShadowAndFade) {
    for (const bool isBright : {false, true}) {
        load(std::string(R"({"world": {"fadeStart": 0, "fadeEnd": 1, "fadeBrightness": 0.5},
            "sectors": [{"outline": [[-32, -8], [32, -8], [32, 64], [-32, 64]], "light": [100, 100, 100]}],
            "entities": [{"components": [{"type": "Transform", "position": [0, 0, 32]}, {"type": "Sprite", "fullBright": )") +
             (isBright ? "true" : "false") + "}]}]}");
        EXPECT_EQ(draw().at(80, 60).r, isBright ? 255 : 50);
    }
}

TEST_F(Drawing, ShadesAModelFromAbove) {
    folder.write("Assets/card.obj", "v -1 0 -1 1 1 1\nv -1 0 1 1 1 1\nv 1 0 0 1 1 1\nf 1 2 3\n");
    const auto brightness = [&](const std::string& rotation, const std::string& shading) {
        load(R"({"entities": [{"components": [{"type": "Transform", "position": [0, 0, 32], "rotation": )" + rotation +
             R"(}, {"type": "Model", "fileName": "card.obj", "shading": )" + shading + "}]}]}");
        return draw().at(80, 90).r;
    };
    EXPECT_GT(brightness("[0, 0, 0, 1]", "0.5"), 240);
    EXPECT_LT(brightness("[1, 0, 0, 0]", "0.5"), 140);
    EXPECT_EQ(brightness("[1, 0, 0, 0]", "0"), 255);
}

constexpr const char* withPicture = R"(, "textures": [{"source": 0}], "images": [{"uri": "skin.png"}])";

/// Keys of a material that has the first texture.
std::string skinned(const std::string& factor, const std::string& more = "") {
    return R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "baseColorFactor": )" + factor + "}" + more;
}

TEST_F(Drawing, TakesAGltfsColoursAsLinear) {
    EXPECT_EQ(drawSquare(R"("pbrMetallicRoughness": {"baseColorFactor": [0.2159, 1, 0.0006, 1]})").at(80, 60),
              Pixel(128, 255, 2, 255));
    const Pixel between = drawSquare("", R"(, "COLOR_0": 2)").at(80, 60);
    EXPECT_NEAR(between.r, 187, 3);
    EXPECT_NEAR(between.g, 187, 3);
}

TEST_F(Drawing, FollowsEachAlphaMode) {
    paint("skin.png", {2, 1, {{255, 0, 0, 0}, {255, 0, 0, 153}}});
    const auto halves = [&](const std::string& alpha, const std::string& mode) {
        const Image image = drawSquare(skinned("[1, 1, 1, " + alpha + "]", mode), "", withPicture);
        return std::pair(image.at(65, 60), image.at(95, 60));
    };
    EXPECT_EQ(halves("0", ""), std::pair(red, red));
    EXPECT_EQ(halves("1", R"(, "alphaMode": "MASK")"), std::pair(blue, red));
    EXPECT_EQ(halves("0.8", R"(, "alphaMode": "MASK")"), std::pair(blue, blue));
    EXPECT_EQ(halves("1", R"(, "alphaMode": "MASK", "alphaCutoff": 0.7)"), std::pair(blue, blue));
    EXPECT_EQ(halves("1", R"(, "alphaMode": "MASK", "alphaCutoff": 0)"), std::pair(red, red));
    const auto [clear, glass] = halves("0.5", R"(, "alphaMode": "BLEND")");
    EXPECT_EQ(clear, blue);
    EXPECT_NEAR(glass.r, 0.3 * 255, 1);
    EXPECT_NEAR(glass.b, 0.7 * 255, 1);

    const Image byVertex = drawSquare(R"("alphaMode": "MASK")", R"(, "COLOR_0": 2)");
    EXPECT_EQ(byVertex.at(75, 60).b, 0);
    EXPECT_EQ(byVertex.at(85, 60), blue);
}

TEST_F(Drawing, WrapsAModelsPictureAsItsSamplerSays) {
    // The picture covers the top left quarter. This pixel is in the first quarter of the next copy across and down.
    const auto beyond = [&](const std::string& sampler) {
        return drawSquare(
            R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 1}})", R"(, "TEXCOORD_1": 3)",
            R"(, "textures": [{"source": 0, "sampler": 0}], "images": [{"uri": "chequered.png"}], "samplers": [{)" +
                sampler + "}]");
    };
    EXPECT_EQ(beyond("").at(87, 67), red);
    EXPECT_EQ(beyond(R"("wrapS": 33071)").at(87, 67), green);
    EXPECT_EQ(beyond(R"("wrapS": 33071)").at(102, 67), green);
    EXPECT_EQ(beyond(R"("wrapT": 33648)").at(87, 67), blue);
    EXPECT_EQ(beyond(R"("wrapT": 33648)").at(87, 82), red);
}

TEST_F(Drawing, LetsAnEmissiveMaterialGlowInTheDark) {
    drawSquare(R"("emissiveFactor": [1, 0.2159, 0], "emissiveTexture": {"index": 0})", "",
               R"(, "textures": [{"source": 0}], "images": [{"uri": "chequered.png"}])");
    game->stage.map.setLight(0, Vec3(0));
    const Image image = draw();
    EXPECT_EQ(image.at(65, 45), red);
    EXPECT_EQ(image.at(95, 75), Pixel(255, 128, 0, 255));
}

TEST_F(Drawing, ShowsTheBackOfAGltfOnlyIfItIsDoubleSided) {
    const std::string away = R"("rotation": [0, 0, 0, 1])";
    EXPECT_EQ(drawSquare("", "", "", away).at(80, 60), blue);
    EXPECT_EQ(drawSquare(R"("doubleSided": true)", "", "", away).at(80, 60), white);
    EXPECT_EQ(drawSquare("", "", "", away + R"(, "scale": [32, 32, -32])").at(80, 60), white);
    EXPECT_EQ(drawSquare("", "", "", away + R"(, "scale": [-32, 32, 32])").at(80, 60), blue);
}

TEST_F(Drawing, ShowsAPosterThatLiesFlatOnAWallFromAnywhere) {
    Dice dice(3);
    for (int turn = 0; turn < 200; ++turn) {
        const float distance = std::pow(10.0F, dice.between(0.5F, 3.2F));
        const Viewpoint viewpoint{{}, dice.around(75), dice.around(15)};
        const Vec3 middle(dice.around(900), dice.around(200), 64);
        const float side = distance;
        loadHall(R"("entities": [])");
        const bool blends = turn % 2 == 0;
        addCard({.position = middle - Vec3(0, side / 2, 0), .scale = Vec3(side)},
                {.isStatic = true, .blend = blends, .color = {1, 0, 0, 1}});
        const Image image =
            draw({middle - viewpoint.view(size).axes.forward * distance, viewpoint.yaw, viewpoint.pitch});
        int shown = 0;
        for (int at = 0; at < 8 * 30; ++at) shown += image.at(76 + at % 8, 45 + at / 8) == red ? 1 : 0;
        EXPECT_EQ(shown, 8 * 30) << distance << " away, at a yaw of " << viewpoint.yaw;
    }
}

TEST_F(Drawing, ShowsARugOnTheFloorAndAStainOnTheRug) {
    load(R"({"sectors": [{"outline": [[-900, -900], [900, -900], [900, 900], [-900, 900]]}]})");
    const Quat lyingFlat = angleAxis({1, 0, 0}, 90);
    addCard({.position = {0, 0, 20}, .rotation = lyingFlat, .scale = Vec3(20)},
            {.isStatic = true, .blend = true, .color = {0, 1, 0, 1}});
    addCard({.position = {0, 0, 10}, .rotation = lyingFlat, .scale = Vec3(200)},
            {.isStatic = true, .color = {1, 0, 0, 1}});
    for (const float yaw : {-9.0F, -2.0F, 0.0F, 3.0F, 8.0F}) {
        const Image image = draw({{0, 16, 0}, yaw});
        for (int y = 70; y < 120; ++y) EXPECT_EQ(image.at(80, y).b, 0) << y;
        for (int y = 87; y < 104; ++y) EXPECT_EQ(image.at(80, y), green) << y;
    }
}

TEST_F(Drawing, DrawsAllParticlesAndStainsInOneCall) {
    loadHall(R"("entities": [])");
    game::Stage& stage = game->stage;
    const Image bare = draw();
    const std::size_t calls = renderer->workload().drawCalls;
    const scene::ParticleEmitter emitter{.spread = 180, .style = {.textures = {"red.png", "holed.png"}}};
    for (int round = 1; round <= 3; ++round) {
        stage.particles.emit(emitter, {.count = 1000, .origin = {0, 16, 40}}, stage.map, 9999);
        for (int count = 0; count < 100; ++count) {
            const map::Ray ray{{count - 50, 10 * round, 0}, {0, 0, 1}, 99};
            stage.stains.add({count % 2 == 0 ? "chequered.png" : "red.png", 4}, stage.map, ray, "", 999);
        }
        stage.particles.advance(0.05, stage.map, stage.stains, {.maxParticles = 9999});
        const Image image = draw();
        EXPECT_EQ(renderer->workload().particles, 1100U * static_cast<unsigned>(round));
        EXPECT_EQ(renderer->workload().drawCalls, calls + 1);
        EXPECT_GT(differingPixels(image, bare), 300U);
        EXPECT_EQ(differingPixels(image, drawAfresh({{0, 16, 0}})), 0U);
    }
}

TEST_F(Drawing, HidesAPosterThatIsJustBehindAWall) {
    loadHall(R"("walls": [{"start": [-900, 0], "end": [900, 0], "middleTexture": "red.png"}])");
    addCard({.position = {0, -100, 1}, .scale = Vec3(200)}, {.isStatic = true});
    for (const float distance : {10.0F, 100.0F, 400.0F}) EXPECT_EQ(draw({{0, 0, -distance}}).at(80, 60), red);
}

TEST_F(Drawing, KeepsAFenceAsOpenFromAfarAsFromNearby) {
    // Black wires cover 15 of 64 texels. Those of the second are faint, but above the cutoff.
    for (const auto& [settings, alpha] : {std::pair("{}", 255), {R"({"crispPixels": true})", 255}, {"{}", 60}}) {
        Image mesh{16, 16, {}};
        for (int at = 0; at < 16 * 16; ++at) mesh.pixels.emplace_back(0, 0, 0, at % 16 < 2 || at / 16 < 2 ? alpha : 0);
        paint("mesh.png", mesh);
        folder.write("alcove.json", settings);
        open(folder.path());
        loadHall(R"("walls": [{"start": [-2900, 0], "end": [2900, 0], "middleTexture": "mesh.png"}])");
        for (const float distance : {65.0F, 113.0F, 145.0F, 175.0F, 230.0F, 410.0F, 790.0F}) {
            const auto open = static_cast<double>(std::ranges::count(draw({{0, 0, -distance}}).pixels, white));
            EXPECT_NEAR(open / (size.x * size.y), 49.0 / 64, 0.12) << settings << alpha << " from " << distance;
        }
    }
}

TEST_F(Drawing, BlendsWhatIsBehindTheEndOfAWidePaneBeforeThePane) {
    // The pane runs from (-10, 20) to (190, 40), so its middle is much farther than a card that is behind its near end.
    const scene::Transform pane{.position = {90, -84, 30}, .rotation = angleAxis({0, 1, 0}, -5.7F), .scale = Vec3(200)};
    Gltf::square().write(folder, "Assets/pane.gltf",
                         Gltf::oneMesh(Gltf::squareKeys(), R"("alphaMode": "BLEND", "doubleSided": true)"));
    std::string grid = "mtllib glass.mtl\nusemtl glass\n";
    for (int strip = 0; strip < 40; ++strip)
        grid += fmt::format("v {0} 0 0\nv {1} 0 0\nv {1} 40 0\nv {0} 40 0\nf -4 -3 -2 -1\n", strip, strip + 1);
    folder.write("Assets/pane.obj", grid);
    folder.write("Assets/glass.mtl", "newmtl glass\nKd 1 1 1\nd 0.999\n");

    for (const std::string model : {"", "pane.gltf", "pane.obj"}) {
        for (const auto& [depth, seen] : {std::pair(26.0F, white), {16.0F, red}}) {
            loadHall(R"("entities": [])");
            addCard({.position = {0, 14, depth}, .scale = Vec3(4)}, {.blend = true, .color = {1, 0, 0, 1}});
            addCard(pane, {.isActive = model.empty(), .isStatic = true, .blend = true});
            const ecs::Entity entity = game->stage.create(false);
            entity.get<scene::Transform>() = pane;
            entity.add(scene::Model{.fileName = model, .shading = 0});
            EXPECT_EQ(draw().at(80, 60), seen) << model << " " << depth;
        }
    }
}

TEST_F(Drawing, OrdersBlendedCardsAsTheDepthBufferWould) {
    for (std::uint32_t seed = 1; seed <= 40; ++seed) {
        std::vector<Image> pictures;
        for (const bool blends : {false, true}) {
            Dice dice(seed);
            loadHall(R"("entities": [])");
            // They are parallel, so none passes through another.
            const Quat turn = fromEuler({dice.around(60), dice.around(60), 0});
            for (int count = 0; count < 30; ++count) {
                const Vec3 place(dice.around(60), dice.around(60) - 30, static_cast<float>(count * 7 % 30));
                addCard({.position = rotate(turn, place) - Vec3(0, 0, 200),
                         .rotation = turn,
                         .scale = {dice.between(4, 200), 1, dice.between(4, 90)}},
                        {.isStatic = true, .blend = blends, .color = {dice.between(0, 1), dice.between(0, 1), 0, 1}});
            }
            pictures.push_back(draw({{0, 0, -280}}));
        }
        EXPECT_EQ(differingPixels(pictures[0], pictures[1]), 0U) << seed;
    }
}

TEST_F(Drawing, MovesAWallsPictureWithASlopeThatIsOutOfSight) {
    load(R"({"sectors": [{"outline": [[-64, -8], [64, -8], [64, 32], [-64, 32]]},
                         {"outline": [[64, -8], [128, -8], [128, 32], [64, 32]], "floors": [{"ceilingSlope": [0.125, 0]}]}],
             "walls": [{"start": [-64, 32], "end": [128, 32], "topTexture": "chequered.png"}]})");
    const Image before = draw();
    game->stage.map.editStorey(1, 0, [](map::Storey& storey) { storey.ceiling.height = 50; });
    EXPECT_GT(differingPixels(draw(), before), 0U);
    EXPECT_EQ(differingPixels(draw(), drawAfresh({{0, 16, 0}})), 0U);
}

TEST_F(Drawing, ReadsAForgottenFileAgain) {
    load(
        R"({"sectors": [{"outline": [[-32, -8], [32, -8], [32, 64], [-32, 64]], "floors": [{"floorTexture": "./new.png"}]}],
             "entities": [{"components": [{"type": "Transform", "position": [0, 0, 32]}, {"type": "Model", "fileName": "new.obj", "shading": 0}]}]})");
    EXPECT_NE(draw().at(80, 119), green);
    EXPECT_NE(draw().at(80, 80), blue);
    paint("new.png", {1, 1, {green}});
    folder.write("Assets/new.obj", "v -1 0 0 0 0 1\nv 0 2 0 0 0 1\nv 1 0 0 0 0 1\nf 1 2 3\n");
    renderer->forget("new.png");
    renderer->forget("new.obj");
    EXPECT_EQ(draw().at(80, 119), green);
    EXPECT_EQ(draw().at(80, 80), blue);
}

TEST_F(Drawing, ShapesATextAgainOnlyWhenItOrAFallbackFontChanges) {
    folder.write("alcove.json", R"({"fallbackFonts": ["Extra.ttf"]})");
    folder.write("Assets/Extra.ttf", fonts::read(fonts::hebrew));
    open(folder.path());
    load(R"({"entities": [{"components": [{"type": "UITransform"}, {"type": "UIText", "text": "אב"}]}]})");
    const auto shapedInAFrame = [&] {
        renderer->draw();
        return renderer->workload().textsShaped;
    };
    EXPECT_EQ(shapedInAFrame(), 1);
    const Image first = renderer->capture();
    EXPECT_EQ(shapedInAFrame(), 0);

    game->project.assets.overlay("Extra.ttf", fonts::read(fonts::dejaVu));
    EXPECT_EQ(shapedInAFrame(), 1);
    EXPECT_GT(differingPixels(renderer->capture(), first), 0U);

    auto& label = game->stage.list(game->stage.allEntities()).front().get<scene::UIText>();
    label.fontSize = 90;
    EXPECT_EQ(shapedInAFrame(), 0);
    label.text = "בא";
    EXPECT_EQ(shapedInAFrame(), 1);
}

TEST_F(Drawing, AClipShowsAModelAsIfItsEntityHadMoved) {
    for (const std::string mode : {"OPAQUE", "BLEND"}) {
        Gltf gltf = Gltf::square();
        const std::string clips = gltf.addSlide(-64);
        const std::string material = R"("doubleSided": true, "alphaMode": ")" + mode +
                                     R"(", "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 0.5]})";
        gltf.write(folder, "Assets/" + mode + ".gltf", Gltf::oneMesh(Gltf::squareKeys(), material) + clips);
        const auto square = [&](int x, int z, const std::string& more) {
            return fmt::format(
                R"({{"components": [{{"type": "Transform", "position": [{}, 8, {}], "scale": [16, 16, 16]}},
                                   {{"type": "Model", "fileName": "{}.gltf"}}{}]}})",
                x, z, mode, more);
        };
        const auto slid = [](double time) {
            return fmt::format(R"(, {{"type": "Animator", "animation": "Slide", "time": {}}})", time);
        };
        const auto drawAll = [&](const std::vector<std::string>& entities) {
            loadHall(fmt::format(R"("entities": [{}])", fmt::join(entities, ",")));
            return draw();
        };
        // The two that slide start far out of view.
        const Image still = drawAll({square(0, 32, ""), square(8, 40, ""), square(16, 48, "")});
        EXPECT_EQ(differingPixels(drawAll({square(512, 32, slid(0.5)), square(8, 40, ""), square(272, 48, slid(0.25))}),
                                  still),
                  0U);
        EXPECT_GT(differingPixels(drawAll({square(8, 40, "")}), still), 500U);
    }
}

TEST_F(Drawing, LeavingOutTheClearBorderOfAPictureChangesNothing) {
    folder.write("alcove.json", "{}");
    Image picture{64, 64, std::vector(std::size_t{64} * 64, Pixel(0))};
    for (std::size_t at = 0; at < 60; ++at) picture.pixels[(37 + at / 6) * 64 + 11 + at % 6] = white;
    paint("bordered.png", picture);
    picture.pixels.front() = picture.pixels.back() = Pixel(0, 0, 0, 1);
    paint("specked.png", picture);
    open(folder.path());

    for (const int side : {9, 40, 500}) {
        const auto shown = [&](const char* name) {
            load(fmt::format(R"({{"entities": [{{"components": [{{"type": "UISprite", "textureIndex": "{0}"}},
                                 {{"type": "UITransform", "scale": [{1}, {1}], "rotation": 25}}]}}]}})",
                             name, side));
            renderer->draw();
            return renderer->capture().pixels;
        };
        const std::vector<Pixel> cropped = shown("bordered.png");
        EXPECT_TRUE(std::ranges::any_of(cropped, [](Pixel pixel) { return pixel.r > 40; })) << side;
        EXPECT_TRUE(std::ranges::equal(cropped, shown("specked.png"), [](Pixel one, Pixel other) {
            return std::abs(one.r - other.r) <= 3;
        })) << side;
    }
}

}  // namespace
}  // namespace alcove::test
