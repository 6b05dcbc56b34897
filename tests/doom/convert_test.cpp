// Maps and art that Freedoom does not have, and WADs that are damaged.

#include "imported.hpp"
#include "wad_builder.hpp"

#include <alcove/assets/sound.hpp>
#include <alcove/core/files.hpp>
#include <alcove/map/wall_pieces.hpp>

#include <gmock/gmock.h>

#include <random>

namespace alcove::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr double roomArea = 32 * 32;

Imported imported(const Sketch& sketch) { return Imported(wadOf(basicArt() + sketch.binary("MAP01"))); }

std::vector<double> areasOf(const scene::Level& level) {
    std::vector<double> areas;
    for (map::SectorIndex sector = 0; sector < level.map.sectors().size(); ++sector)
        areas.push_back(level.map.geometry().region(sector).area);
    return areas;
}

/// The picture's rows joined by '/', with each colour as its letter and '.' for clear.
std::string spelt(const std::string& png) {
    const assets::Image image = assets::decodeImage(png);
    std::string text;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) text += image.at(x, y).a == 0 ? '.' : static_cast<char>(image.at(x, y).r);
        text += '/';
    }
    return text;
}

TEST(DoomLayout, FindsPiecesPillarsIslandsAndCornersThatTouch) {
    Sketch sketch = Sketch::row({{}, {}});
    sketch.enclose({{16, 16}, {16, 112}, {112, 112}, {112, 16}}, 1, 0);
    sketch.enclose({{32, 32}, {32, 48}, {48, 48}, {48, 32}}, 0, 1);
    sketch.enclose({{64, 80}, {80, 80}, {80, 96}, {64, 96}}, 1);
    sketch.enclose({{80, 96}, {96, 96}, {96, 112}}, 1);
    sketch.enclose({{256, 128}, {256, 192}, {320, 192}, {320, 128}}, 1);
    Imported result = imported(sketch);
    EXPECT_EQ(areasOf(result.level()), (std::vector<double>{roomArea - 576 + 16, roomArea + 576 - 16 - 16 - 8 + 256}));
    EXPECT_EQ(result.faults.text(), "");
}

TEST(DoomLayout, CopesWithLinesThatCrossEndMidwayHaveNoLengthOrFaceBackwards) {
    Sketch sketch = Sketch::row({{}, {}, {}});
    sketch.rooms.emplace_back();
    sketch.edges[0] = {{128, 128}, {128, 64}, 0, 1};
    sketch.edges.push_back({{128, 0}, {128, 64}, 1, 0});
    sketch.edges.push_back({{10, 10}, {10, 10}, 0, 0});
    sketch.edges.push_back({{32, 0}, {96, 128}, 0, 0});
    sketch.edges.push_back({{32, 128}, {97, 0}, 0, 0});
    Lumps lumps = sketch.binary("MAP01");
    lumps[2].second.replace(14 * 3, 14, shorts({7, 6, 0, 0, 0, -1, 6}));
    Imported result(wadOf(basicArt() + lumps));
    EXPECT_EQ(areasOf(result.level()), (std::vector<double>{roomArea, roomArea, roomArea, 0}));
    EXPECT_EQ(result.faults.text(), "");
    for (const char* remark : {"Cut where they cross: lines 12, 13", "no length of its own beside any sector: line 11",
                               "enclose no area: sector 3", "it has only a back side: line 3"})
        EXPECT_THAT(result.report(), HasSubstr(remark));
}

TEST(DoomLayout, NamesAnUnclosedSectorAndClosesIt) {
    Sketch gap = Sketch::row({{}, {}});
    gap.edges.pop_back();
    Sketch wrongSide = Sketch::row({{}, {}});
    wrongSide.edges.back().front = 0;
    for (const Sketch& sketch : {gap, wrongSide}) {
        Imported result = imported(sketch);
        EXPECT_THAT(result.faults.text(), HasSubstr("a.wad: MAP01: sector 1 is not closed at (128, 0)"));
        EXPECT_EQ(areasOf(result.level()), (std::vector{roomArea, roomArea}));
    }
}

TEST(DoomLayout, KeepsAWallWithNoThicknessSolid) {
    Sketch sketch = Sketch::row({{}, {}});
    sketch.edges[0].back = -1;
    sketch.edges.push_back({{128, 0}, {128, 128}, 1});
    Imported result = imported(sketch);
    const scene::Level level = result.level();
    EXPECT_EQ(areasOf(level), (std::vector{roomArea, roomArea}));
    EXPECT_TRUE(level.map.wall(0).blocksBodies());
    EXPECT_EQ(result.faults.text(), "");
}

TEST(DoomLayout, GivesEverySectorOfARandomPatchworkItsOwnCells) {
    constexpr int side = 8;
    for (unsigned seed = 0; seed < 100; ++seed) {
        std::mt19937 random(seed);
        std::array<std::array<int, side + 2>, side + 2> cells{};
        std::vector<double> expected(3);
        for (int x = 0; x <= side + 1; ++x) {
            for (int y = 0; y <= side + 1; ++y) {
                cells[x][y] = x % (side + 1) == 0 || y % (side + 1) == 0 ? -1 : static_cast<int>(random() % 4) - 1;
                if (cells[x][y] >= 0) expected[cells[x][y]] += 16 * 16;
            }
        }
        Sketch sketch{{{}, {}, {}}};
        const auto part = [&](Sketch::Point from, Sketch::Point to, int right, int left) {
            if (right != left)
                sketch.edges.push_back(right > left ? Sketch::Edge{from, to, right, left}
                                                    : Sketch::Edge{to, from, left, right});
        };
        for (int x = 1; x <= side + 1; ++x) {
            for (int y = 1; y <= side + 1; ++y) {
                part({64 * x, 64 * y}, {64 * x, 64 * y + 64}, cells[x][y], cells[x - 1][y]);
                part({64 * x + 64, 64 * y}, {64 * x, 64 * y}, cells[x][y], cells[x][y - 1]);
            }
        }
        Imported result = imported(sketch);
        ASSERT_EQ(areasOf(result.level()), expected) << seed;
        ASSERT_EQ(result.faults.text(), "") << seed;
    }
}

TEST(DoomWalls, ArePeggedAndOffsetAsInDoom) {
    // Which pixel of the picture, 4 by 2, is at the top left of each piece: the step's, and then the lintel's.
    const auto pixels = [](int flags, Sketch::Point offset) {
        Sketch sketch = Sketch::row({{.ceiling = 129}, {.floor = 10, .ceiling = 100}});
        sketch.edges[0].flags = flags;
        sketch.edges[0].offset = offset;
        const scene::Level level = imported(sketch).level();
        std::vector<map::WallPiece> pieces;
        map::appendWallPieces(level.map, 0, false, pieces);
        std::vector<Vec2> found;
        for (const map::WallPiece& piece : pieces) {
            EXPECT_EQ(piece.ends[0], Vec2(32, -32));
            const Vec2 at = piece.slot->coordinates({piece.along[0], piece.anchorHeight - piece.top[0]});
            found.push_back(glm::fract(at) * Vec2(4, 2));
        }
        return found;
    };
    EXPECT_EQ(pixels(0, {0, 0}), (std::vector<Vec2>{{0, 0}, {0, 1}}));
    EXPECT_EQ(pixels(8 + 16, {0, 0}), (std::vector<Vec2>{{0, 1}, {0, 0}}));
    EXPECT_EQ(pixels(0, {3, 1}), (std::vector<Vec2>{{3, 1}, {3, 0}}));
}

TEST(DoomWalls, BlockSoundIfTheirLinesDo) {
    Sketch sketch = Sketch::row({{}, {}});
    EXPECT_FALSE(imported(sketch).level().map.wall(0).blocksSound);
    sketch.edges[0].flags = 64;
    EXPECT_TRUE(imported(sketch).level().map.wall(0).blocksSound);
}

TEST(DoomUdmf, GivesTheSameLevelAsTheBinaryFormat) {
    Sketch sketch = Sketch::row({{.special = 7, .flat = "NUKAGE2"}, {.floor = -8, .ceiling = 0, .tag = 3}});
    sketch.edges[0].special = 103;
    sketch.edges[0].tag = 3;
    sketch.edges[0].offset = {-5, 9};
    sketch.edges[0].flags = 1 + 16;
    sketch.edges[0].udmf =
        "blocking = true; dontpegbottom = TRUE; dontpegtop = false; alpha = 0.5; comment = \"a \\\"}\";";
    sketch.items.push_back({{30, 40}, 3001, 135});
    const Imported text(wadOf(basicArt() + sketch.udmf("MAP01")));
    const std::string path = "Assets/Levels/MAP01.level.json";
    EXPECT_EQ(text.files.at(path), imported(sketch).files.at(path));
    EXPECT_THAT(text.report(), HasSubstr("the UDMF key alpha: line 0"));
}

TEST(DoomHexen, GivesTheSameLevelAsUdmf) {
    Sketch sketch = Sketch::row({{}, {.ceiling = 0, .special = 71, .tag = 3}});
    sketch.edges[0].special = 202;
    sketch.edges[0].tag = 3;
    sketch.edges[0].arguments = {16, 0, 34, 229};
    sketch.edges[0].flags = 0x2000 + 6 * 0x400 + 0x200 + 16;
    sketch.edges[0].udmf =
        "playeruse = true; passuse = true; monsteractivate = true; repeatspecial = true; dontpegbottom = true;";
    sketch.items.push_back({{30, 40}, 3001, 135});
    const Imported binary(wadOf(basicArt() + sketch.hexen("MAP01")));
    const std::string path = "Assets/Levels/MAP01.level.json";
    EXPECT_EQ(binary.files.at(path), Imported(wadOf(basicArt() + sketch.udmf("MAP01", "ZDoom"))).files.at(path));
    EXPECT_THAT(binary.files.at(path), HasSubstr("Red Blue Yellow"));
    EXPECT_THAT(binary.report(), testing::Not(HasSubstr("ACS")));
}

TEST(DoomReport, NamesWhatIsDropped) {
    Sketch boom = Sketch::row({{}, {}, {}});
    boom.edges[0].flags = 0x400;
    boom.edges[1].flags = 0x2000;
    boom.edges[2].flags = 0xFE00;
    boom.edges[3].special = 242;
    boom.items.push_back({{30, 40}, 3001, 0, 0x87});

    Sketch hexen = Sketch::row({{}, {.tag = 1}, {}});
    hexen.edges[0] = {{128, 128}, {128, 0}, 0, 1, 13, 1, 0x400, "WALL", {}, "", {16, 150, 77, 5}};
    hexen.edges[1].special = 80;
    hexen.items.push_back({{30, 40}, 3001, 0, 0x17});
    hexen.items.push_back({{40, 40}, 3001, 0, 0x107});
    Lumps scripted = hexen.hexen("MAP02");
    scripted.back().second += "code";
    Lumps text = hexen.udmf("MAP03", "zdoom");
    text[1].second += "ee_compat = true;";
    text[2].first = "DIALOGUE";

    const Imported result(wadOf(basicArt() + boom.binary("MAP01") + scripted + text));
    for (const char* remark :
         {"can be walked on: line 0.", "Blocks monsters too: line 1.", "line special 242: line 3", "friendly: thing 1",
          "no key fits lock 77: line 0", "the light that follows its door: line 0", "line special 80: line 1",
          "dormant: thing 1", "only for multiplayer: thing 2", "ACS scripts", "nothing activates it: line 0",
          "the UDMF key ee_compat", "the lump DIALOGUE"})
        EXPECT_THAT(result.report(), HasSubstr(remark));
}

TEST(DoomReport, NamesEachSpecialThatGivesNoTrigger) {
    for (unsigned seed = 0; seed < 300; ++seed) {
        std::mt19937 random(seed);
        const auto below = [&](unsigned count) { return static_cast<int>(random() % count); };
        Sketch sketch = Sketch::row({{}, {.tag = 1}});
        Sketch::Edge& edge = sketch.edges[0];
        const bool isBoom = seed % 3 == 0;
        edge.special = isBoom ? 0x2F00 + below(0x5200) : 1 + below(290);
        edge.tag = 1;
        edge.arguments = {1 + below(255), below(256), below(8), below(256)};
        edge.udmf = "playeruse = true;";
        Imported result(wadOf(basicArt() + (isBoom ? sketch.binary("MAP01") : sketch.udmf("MAP01", "zdoom"))));
        const std::string& level = result.files.at("Assets/Levels/MAP01.level.json");
        const bool isConverted = level.find("Trigger.lua") != std::string::npos ||
                                 (edge.special >= 100 && edge.special <= 103) || edge.special == 225;
        EXPECT_TRUE(isConverted || result.report().find(": line 0.") != std::string::npos) << edge.special;
        EXPECT_TRUE(isConverted || edge.special < 0x2F80 || edge.special >= 0x8000) << edge.special;
    }
}

/// The pictures of the textures, when the WADs lie one over another.
std::vector<std::string> texturesOf(const std::vector<Lumps>& layers, const std::vector<std::string>& names) {
    std::vector<std::string> files;
    for (const Lumps& lumps : layers) files.insert(files.begin(), wadOf(lumps));
    doom::Wad wad(files[0], "a.wad");
    for (std::size_t at = 1; at < files.size(); ++at) wad.addBase(doom::Wad(files[at], "base.wad"));
    Diagnostics faults;
    doom::Art art(wad, faults);
    std::vector<std::string> pictures;
    for (const std::string& name : names)
        pictures.push_back(art.texture(name) ? spelt(art.files[art.texture(name)->path]) : "");
    if (!faults.all().empty()) pictures.push_back(faults.text());
    return pictures;
}

TEST(DoomArt, AddsEachFilesTexturesToThoseBeforeByItsOwnPatchNames) {
    const auto listOf = [](const std::string& name) {
        return shorts({1, 0, 8, 0}) + name + std::string(4, '\0') + shorts({0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 0});
    };
    const Lumps pack{
        {"PNAMES", shorts({1, 0}) + "NEWPATCH"}, {"TEXTURE1", listOf("MINE")}, {"NEWPATCH", patchOf({"z"})}};
    const Lumps whole{{"TX_START", ""}, {"SKY1", patchOf({"t"})}, {"SW1X", patchOf({"t"})}, {"TX_END", ""}};
    EXPECT_THAT(texturesOf({basicArt(), pack, whole, {{"TEXTURE1", listOf("SKY1")}}}, {"WALL", "MINE", "SW1X", "SKY1"}),
                testing::ElementsAre("abab/c.c./", "z/", "t/", "z/"));
}

TEST(DoomArt, ReadsZDoomsListOfTextures) {
    const std::string text = R"(// Made by an editor
        Sprite optional "TROOA0", 2, 2 { Offset 1, 2 Patch "PATCH", 0, 0 }
        WallTexture "Flipped", 2, 2 { XScale 2.000 WorldPanning Patch "patch", 0, 0 { FlipX Style Add Alpha 0.5 } }
        texture optional TURNED, 2, 2 { patch PATCH, 0, 0 { rotate 90 } }
        Texture WALL, 3, 1 { Patch FLIPPED, 1, -1 })";
    EXPECT_THAT(texturesOf({basicArt(), {{"TEXTURES", text}}}, {"FLIPPED", "TURNED", "WALL"}),
                testing::ElementsAre("ba/.c/", "ca/.b/", "..c/"));
    EXPECT_THAT(texturesOf({basicArt(), {{"TEXTURES", "\nTexture A, wide, 2"}}, {}}, {"WALL"}),
                testing::ElementsAre("abab/c.c./", testing::MatchesRegex("base.wad: .*TEXTURES line 2: a number.*")));

    Sketch sketch = Sketch::row({{}});
    sketch.edges[0].texture = "FLIPPED";
    const Imported result(wadOf(basicArt() + sketch.binary("MAP01") + Lumps{{"TEXTURES", text}}));
    EXPECT_THAT(result.files.at("Assets/Levels/MAP01.level.json"), HasSubstr("\"topTextureScale\": [128, 64]"));
    for (const char* keyword : {"sprite", "worldpanning", "style", "alpha"})
        EXPECT_THAT(result.report(), HasSubstr(std::string("the TEXTURES keyword ") + keyword));
}

TEST(DoomPk3, SortsItsFilesByTheirFolders) {
    Sketch sketch = Sketch::row({{.flat = "MUD"}});
    sketch.edges[0].texture = "textures/Old/a long name.lmp";
    sketch.edges[1].texture = "LONGERTH";
    const std::vector<doom::PackedFile> files{{"Mod\\Flats\\mud.lmp", std::string(4096, 'm')},
                                              {"Mod/textures/old/A long name.lmp", patchOf({"l"})},
                                              {"Mod/textures/longerthan8.lmp", patchOf({"8"})},
                                              {"Mod/sprites/imp/troo^0.lmp", patchOf({"s"})},
                                              {"Mod/models/imp.md3", "?"},
                                              {"Mod/maps/e1m2.wad", wadOf(sketch.udmf("MAP01"), "PWAD")},
                                              {"Mod/maps/bad.wad", "PWAD"},
                                              {"Mod/game.wad", wadOf(basicArt() + Sketch::row({{}}).binary("E1M1"))},
                                              {"__MACOSX/Mod/._game.wad", "?"}};
    const doom::Wad wad(files, "mod.pk3");
    Diagnostics faults;
    const doom::Conversion made = doom::convert(wad, "", faults);
    EXPECT_THAT(made.levels, testing::ElementsAre("E1M1", "E1M2"));
    EXPECT_EQ(faults.text(), "mod.pk3: Mod/maps/bad.wad: it is truncated inside its header");
    EXPECT_EQ(spelt(made.files.at("Assets/Textures/TEXTURES~2FOLD~2FA~20LONG~20NAME~2ELMP.png")), "l/");
    EXPECT_EQ(spelt(made.files.at("Assets/Textures/LONGERTH.png")), "8/");
    EXPECT_TRUE(made.files.contains("Assets/Flats/MUD.png"));
    EXPECT_NE(wad.find("TROO\\0", doom::Section::Sprites), nullptr);
    EXPECT_THAT(made.files.at("import-report.md"), HasSubstr("`models/imp.md3`"));
}

TEST(DoomArt, ComposesTexturesAndPutsASpritesFramesOnOneCanvas) {
    const std::string sound = shorts({3, 11025, 34, 0}) + std::string(16, '?') + "\x80\xC0" + std::string(16, '?');
    const std::string bytes = wadOf(basicArt() + Lumps{{"DSBEEP", sound},
                                                       {"SS_START", ""},
                                                       {"TROOA1", patchOf({"ab"}, 0, 2)},
                                                       {"TROOA3A7", patchOf({"c", "d"}, 2, 1)},
                                                       {"TROO\\0", patchOf({"e"}, 1, 1)},
                                                       {"SS_END", ""}});
    const doom::Wad wad(bytes, "a.wad");
    Diagnostics faults;
    doom::Art art(wad, faults);
    EXPECT_EQ(spelt(art.files[art.texture("wall")->path]), "abab/c.c./");
    EXPECT_EQ(spelt(art.files[art.solidTexture("WALL")->path]), std::string("abab/c\0c\0/", 10));
    EXPECT_EQ(art.picture("TROOA3A7")->origin, glm::ivec2(2, 1));
    EXPECT_EQ(art.texture("NONE"), nullptr);
    EXPECT_THAT(art.animationOf("NUKAGE2", true).names, testing::ElementsAre("NUKAGE2", "NUKAGE3", "NUKAGE1"));

    const doom::SpriteSheet& sheet = *art.sprite("TROO");
    EXPECT_EQ(spelt(art.files[sheet.frames.at('A')[0]]), "..a./..b./");
    EXPECT_EQ(spelt(art.files[sheet.frames.at('A')[6]]), "..../cd../") << "Doom's third side is the thing's left";
    EXPECT_EQ(spelt(art.files[sheet.frames.at('A')[2]]), "..../dc../");
    EXPECT_EQ(sheet.frames.at('\\'), std::vector<std::string>{"Sprites/TROO/~5C0.png"});

    const std::string path = art.sound("DSBEEP");
    assets::SoundDecoder decoder(std::make_shared<std::string>(art.files[path]));
    EXPECT_EQ(decoder.read(9), (std::vector{0.0F, 0.5F}));
    EXPECT_EQ(faults.text(), "");
}

TEST(DoomArt, StartsAPatchPlacedAboveItsTextureAtTheTop) {
    Lumps lumps = basicArt();
    lumps[2].second =
        shorts({1, 0, 8, 0}) + std::string("HIGH\0\0\0\0", 8) + shorts({0, 0, 2, 2, 0, 0, 1, 0, -1, 0, 0, 0});
    const std::string bytes = wadOf(lumps);
    const doom::Wad wad(bytes, "a.wad");
    Diagnostics faults;
    doom::Art art(wad, faults);
    EXPECT_EQ(spelt(art.files[art.texture("HIGH")->path]), "ab/c./");
}

void expectSafePaths(const doom::Files& files) {
    for (const auto& [path, bytes] : files) {
        ASSERT_EQ(normalizeAssetPath(path), path);
        ASSERT_THAT(path, testing::MatchesRegex("[-A-Za-z0-9_~./]+"));
    }
}

TEST(DoomFaults, NoNameLeadsOutOfTheProject) {
    Sketch sketch = Sketch::row({{.flat = "../../.."}});
    const Lumps art{
        {"F_START", ""}, {"../../..", std::string(4096, 'x')}, {"F_END", ""}, {"DS/../..", shorts({3, 99, 2, 0, 0})}};
    const Imported result(
        wadOf(basicArt() + art + sketch.binary("/ETC/X") + sketch.binary("..") + sketch.binary("\"\n\\")));
    expectSafePaths(result.files);
    for (const char* path :
         {"Flats/~2E~2E~2F~2E~2E~2F~2E~2E.png", "Levels/~2FETC~2FX.level.json", "Sounds/DS~2F~2E~2E~2F~2E~2E.wav"})
        EXPECT_TRUE(result.files.contains(std::string("Assets/") + path)) << path;
}

TEST(DoomFaults, ABadMapIsNamedWithItsItemAndDoesNotStopTheOthers) {
    const Sketch sound = Sketch::row({{}});
    const auto changed = [&](std::size_t lump, std::size_t at, std::size_t count, const std::string& bytes) {
        Lumps lumps = sound.binary("MAP02");
        lumps[lump].second.replace(at, count, bytes);
        return lumps;
    };
    const auto text = [](const std::string& source) {
        return Lumps{{"MAP02", ""}, {"TEXTMAP", source}, {"ENDMAP", ""}};
    };
    const std::vector<std::pair<Lumps, std::string>> cases{
        {changed(2, 16, 2, shorts({900})), "linedef 1 refers to vertex 900, which is out of range"},
        {changed(2, 10, 2, shorts({77})), "linedef 0 refers to sidedef 77"},
        {changed(3, 28, 2, shorts({1})), "sidedef 0 refers to sector 1"},
        {changed(4, 30, 2, ""), "VERTEXES is truncated in item 7"},
        {changed(2, 0, 999, ""), "none of its sectors encloses any ground"},
        {{{"MAP02", ""}, {"THINGS", ""}}, "it has no LINEDEFS lump"},
        {sound.binary("MAP02") + Lumps{{"BEHAVIOR", ""}}, "THINGS is truncated in item 0"},
        {text("\n\nvertex { x = 1; }"), "TEXTMAP line 3: vertex 0 has no 'y'"},
        {text("vertex { x = 1; y = nan; }"), "TEXTMAP line 1: vertex 0: 'y' is not a number"},
        {text("thing { x = 1;"), "TEXTMAP line 1: thing 0 is truncated"},
        {text("linedef { v1 = 0; v2 = 0; }"), "linedef 0 refers to vertex 0"},
    };
    for (const auto& [lumps, message] : cases) {
        const Imported result(wadOf(basicArt() + sound.binary("MAP01") + lumps + sound.binary("MAP03")));
        EXPECT_THAT(result.faults.text(), HasSubstr("a.wad: MAP02: " + message));
        EXPECT_THAT(result.report(), HasSubstr(message));
        EXPECT_EQ(result.files.at("Tests/levels.lua"), "return {\n    \"MAP01\",\n    \"MAP03\",\n}\n");
    }

    std::string bytes = wadOf(basicArt() + sound.binary("MAP01") + sound.binary("MAP02"));
    bytes.replace(bytes.size() - 16, 4, shorts({-1, -1}));
    EXPECT_THAT(Imported(bytes).faults.text(), HasSubstr("MAP02: lump 21 (SECTORS) is out of bounds"));
    EXPECT_THAT([&] { Imported(bytes.substr(0, 5000)); },
                ThrowsMessage<InputError>(HasSubstr("a.wad: it is truncated")));
}

TEST(DoomFaults, AMissingTextureGetsAWarningAndAStandIn) {
    Sketch sketch = Sketch::row({{}});
    sketch.edges[0].texture = "gone";
    const Imported result = imported(sketch);
    EXPECT_EQ(result.faults.text(), "a.wad: warning: MAP01: there is no texture GONE, so a stand-in is shown");
    EXPECT_TRUE(result.files.contains("Assets/Textures/missing.png"));
}

TEST(DoomFaults, DamageAtRandomGivesAMessageOrLevelsThatLoad) {
    Sketch sketch = Sketch::row({{.special = 8}, {.ceiling = 0, .tag = 1}, {}});
    sketch.edges[0].special = 1;
    sketch.enclose({{16, 16}, {16, 112}, {112, 60}}, 2, 0);
    sketch.items.push_back({{300, 64}, 3001});
    Lumps whole = basicArt() + sketch.binary("MAP01") + sketch.udmf("MAP02") + sketch.hexen("MAP03") +
                  Lumps{{"TEXTURES", "Texture WALL, 4, 2 { Patch PATCH, 1, 0 { FlipX } }"}} +
                  Lumps{{"S_START", ""}, {"TROOA1", patchOf({"ab"})}, {"TROOB2B8", patchOf({"c"})}, {"S_END", ""}};
    const char* wanted = std::getenv("ALCOVE_DAMAGED_WADS");
    for (unsigned seed = 0; seed < (wanted ? std::stoul(wanted) : 400); ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        const auto damage = [&](std::string& bytes) {
            const auto value = static_cast<char>(random() % 2 == 0 ? random() : random() % 4);
            if (!bytes.empty()) bytes[random() % bytes.size()] = value;
        };
        Lumps lumps = whole;
        for (unsigned count = seed % 16; count > 0; --count) damage(lumps[random() % lumps.size()].second);
        std::string bytes = wadOf(lumps);
        std::string directory = bytes.substr(bytes.size() - 16 * lumps.size());
        if (seed % 4 == 0) damage(directory);
        bytes.replace(bytes.size() - directory.size(), directory.size(), directory);

        Imported result(bytes);
        expectSafePaths(result.files);
        ASSERT_TRUE(!result.files.empty() || result.faults.errorCount() > 0);
        for (const std::string name : {"MAP01", "MAP02", "MAP03"}) {
            result.faults = {};
            if (result.files.contains("Assets/Levels/" + name + ".level.json")) result.level(name);
            ASSERT_EQ(result.faults.errorCount(), 0U) << result.faults.text();
        }
    }
}

}  // namespace
}  // namespace alcove::test
