// Files as other systems and people's editors leave them.

#include "project.hpp"

#include <alcove/assets/image.hpp>
#include <alcove/assets/sound.hpp>
#include <alcove/core/text.hpp>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sndfile.h>

namespace alcove::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::StartsWith;

std::string withLineEnds(std::string_view text, std::string_view end) {
    std::string result;
    for (const char each : text) each == '\n' ? result += end : result += each;
    return result;
}

std::string inUtf16(std::string_view text, bool isBigEndian) {
    std::u16string units = u"\uFEFF";
    while (!text.empty()) {
        const char32_t code = takeCodePoint(text);
        if (code > 0xFFFF) units += static_cast<char16_t>(0xD7C0 + (code >> 10U));
        units += static_cast<char16_t>(code > 0xFFFF ? 0xDC00 + (code & 0x3FFU) : code);
    }
    std::string bytes;
    for (const unsigned unit : units) {
        for (const bool isHigh : {isBigEndian, !isBigEndian}) bytes += static_cast<char>(isHigh ? unit >> 8U : unit);
    }
    return bytes;
}

std::map<std::string, std::string> waysToSave(const std::string& text) {
    return {{"no final newline", text},
            {"BOM", "\xEF\xBB\xBF" + text + "\n"},
            {"CRLF", withLineEnds(text + "\n", "\r\n")},
            {"CR", withLineEnds(text + "\n", "\r")},
            {"UTF-16", inUtf16(withLineEnds(text, "\r\n"), false)},
            {"UTF-16, big-endian", inUtf16(text, true)}};
}

TEST(TextFiles, AreReadAlikeHoweverTheyWereSaved) {
    const std::map<std::string, std::string> files{
        {"alcove.json", "{\n\"name\": \"Zoë\", // The window's title.\n\"levels\": [\"Main\",],\n\"tgas\": [],\n}"},
        {"Assets/Main.level.json",
         "{\"entities\": [\n{\"name\": \"门 🚪,]\", /* , */ \"scripts\": [{\"file\": \"Main.lua\"}],\n\"odd\": 1}, /* "
         "x */\n]}"},
        {"Assets/Bat.prefab.json",
         "{\"entities\": [{\"name\": \"Fledermäuse\", \"components\": [\n"
         "{\"type\": \"Sprite\"}, {\"type\": \"Flipbook\", \"flipbookFileName\": \"Bat.fpk\"},]}]}"},
        {"Assets/Bat.flipbook.json", "{\"frames\": [{},],\n\"fsp\": 8}"},
        {"data/alcove/Zoë/slot.save.json", "{\"values\": {\n\"coins\": 2.5,\n}}"},
        {"Assets/Main.lua",
         "public string word = \"héllo\"\nfunction Start()\n  Debug.Print(entity.name, word, #[[a\nb]], "
         "Game.CreateEntity('Bat.prefab').name, Saving.LoadNumber('slot', 'coins'))\n  error('line five')\nend -- "
         "end"}};
    for (const auto& [way, ignored] : waysToSave("")) {
        const Project project;
        for (const auto& [path, text] : files) project.write(path, waysToSave(text).at(way));
        const Outcome outcome = project.play(2);
        EXPECT_EQ(outcome.out, "门 🚪,] héllo 3 Fledermäuse 2.5\n") << way;
        for (const char* line : {"alcove.json:4: warning: unknown key 'tgas'", "Main.level.json:3: warning",
                                 "Bat.flipbook.json:2: warning", "Assets/Main.lua:5: line five"})
            EXPECT_THAT(outcome.err, HasSubstr(line)) << way;
    }
}

TEST(TextFiles, ThatCannotBeReadForSureAreRefusedWithTheCause) {
    const Project project;
    project.write("Assets/Odd.prefab.json", R"({"entities": [{"enabled": "yes"}]})");
    for (const auto& [json, message] : std::initializer_list<std::pair<const char*, const char*>>{
             {"{\n\"entities\": [{\"name\": \"Zo\xEB\"}]}", ":2: this line is not UTF-8"},
             {"{\n\"sky\": {\"texture\": \"Skies\\dusk.png\"}}", ":2: malformed JSON: between quotes, write /"},
             {"{\n“entities”: []}", ":2: malformed JSON: the character '“' (U+201C) is allowed only in"},
             {R"({"entities": [{"prefab": "Odd.prefab"}]})", ":1: entity 1 from Odd.prefab.json: 'enabled' must be"},
             {"{\"entities\": [,]}", ":1: malformed JSON"},
             {"{\"entities\": [{},,]}", ":1: malformed JSON"}}) {
        project.level(json);
        EXPECT_THAT(project.play(1).err, StartsWith(std::string("Assets/Main.level.json") + message));
    }
    project.level(R"({"sky": {"texture": "Skies\blue.png"}})");
    EXPECT_THAT(project.play(1).err,
                HasSubstr(R"('Skies\x08lue.png': there is no such file in Assets; between quotes)"));
    project.script("\nlocal name = 'Zo\xEB'");
    EXPECT_THAT(project.play(1).err, StartsWith("Assets/Main.lua:2: warning: this line is not UTF-8"));
    project.script("-- “Quoted”\nlocal\u00A0name = 'Zoë'");
    EXPECT_THAT(project.play(1).err, StartsWith("Assets/Main.lua:2: the character '\u00A0' (U+00A0) is allowed only"));
}

/// Names each kind of file in a way that only Windows or macOS would take.
void writeMisspelt(const Project& project) {
    project.write("alcove.json", R"({"name": "Trial", "levels": ["levels\\ONE.level.json", "two"]})");
    project.write("Assets/Art/Café.png", assets::encodePng({1, 1, {{0, 255, 0, 255}}}));
    project.write("Assets/Sounds/Beep.WAV", assets::encodeWav(std::vector<std::int16_t>(8000), 1, 8000));
    project.write("Assets/Lib/Dice.lua", "Debug.Print('once')");
    project.write("Assets/Things/Bat.prefab.json", R"({"entities": [{"name": "Bat"}]})");
    project.write("Assets/Scripts/Main.lua", R"(
        require("lib.dice") require("Lib.Dice")
        function Start()
            Debug.Print(Game.levelName, Game.nextLevelName, Game.CreateEntity("THINGS\\bat.prefab.json").name)
            Debug.Print(entity:GetScript("Main").isValid)
            Audio.PlayAt("sounds/beep", Vector3())
            Game.LoadNextLevel()
        end)");
    project.write("Assets/Levels/One.level.json", R"({"entities": [{"scripts": [{"file": "scripts\\main.LUA"}]}]})");
    project.write("Assets/Levels/Two.level.json",
                  R"({"sky": {"mode": "Equirectangular", "texture": "ART\\CAFE\u0301.png"},
        "entities": [{"components": [{"type": "Camera"}]}, {"prefab": "things/bat.prefab.json"}]})");
}

constexpr std::string_view printedWhenMisspelt = "once\nOne Two Bat\ntrue\n";

TEST(MisspeltPaths, FindTheirFilesAndGiveTheTrueNames) {
    const Project project;
    writeMisspelt(project);
    const Outcome played = project.play(2, "--size 8x8 --screenshot view.png");
    EXPECT_EQ(played.status, 0);
    EXPECT_EQ(played.out, printedWhenMisspelt);
    EXPECT_EQ(assets::decodeImage(project.read("view.png")).at(4, 4), assets::Pixel(0, 255, 0, 255));
    for (const char* name : {"Levels/One.level.json", "Levels/Two.level.json", "Scripts/Main.lua", "Lib/Dice.lua",
                             "Things/Bat.prefab.json", "Sounds/Beep.WAV", "Art/Café.png"})
        EXPECT_THAT(played.err, HasSubstr(std::string("should be written '") + name + "'"));
    EXPECT_THAT(played.err, testing::Not(HasSubstr("cannot")));

    const Outcome checked = project.alcove("check .");
    EXPECT_EQ(checked.out, "0 errors, 6 warnings\n") << checked.err;
    EXPECT_THAT(checked.err, HasSubstr("Assets/Scripts/Main.lua:4: warning: 'THINGS\\bat.prefab.json' should be"));
}

TEST(MisspeltPaths, AreReloadedUnderTheirTrueNames) {
    const Project project;
    project.write("Assets/Main.lua", "function Update() Debug.Print('old') end");
    project.write("Tests/a.test.lua", R"(Test.Case("reload", function()
        Test.Load({entities = {{scripts = {{file = "MAIN.lua"}}}}})
        Test.Step()
        Test.File("Main.lua", "function Update() Debug.Print('new') end")
        Test.Step()
        Test.Equal(Test.Output(), {"old", "new"})
    end))");
    EXPECT_THAT(project.alcove("test .").out, HasSubstr("1 passed"));
}

TEST(MisspeltPaths, AreRefusedWhereTwoFilesFit) {
    const Project project;
    project.write("Assets/door.lua", "Debug.Print('small')");
    project.write("Assets/Door.lua", "Debug.Print('capital')");
    project.level(R"({"entities": [{"scripts": [{"file": "door"}, {"file": "Door"}, {"file": "DOOR"}]}]})");
    const Outcome outcome = project.play(1);
    EXPECT_EQ(outcome.out, "small\ncapital\n");
    EXPECT_THAT(outcome.err, HasSubstr("it could be any of 'Door.lua', 'door.lua', which differ only in letter case"));
    EXPECT_THAT(project.alcove("check .").err, HasSubstr("Assets/door.lua: warning: its name differs from 'Door.lua'"));
}

TEST(Folders, MayHaveAnyNameInAnyLocaleAndBeReadOnly) {
    const Project project;
    writeMisspelt(project);
    const std::string folder = "Mes jeux/été 游戏";
    fs::create_directories(project.path(folder));
    for (const std::string part : {"alcove.json", "Assets"})
        fs::rename(project.path(part), fs::path(project.path(folder)) / part);
    project.write(folder + "/Tests/a.test.lua",
                  "Test.Case('a', function() Test.Equal({tostring(1.5), ('i'):upper()}, {'1.5', 'I'}) end)");
    ASSERT_EQ(project.shell("chmod -R a-w 'Mes jeux'").status, 0);
    // Root can write anywhere, unless it gives that up.
    const std::string asUser = geteuid() == 0 ? "setpriv --bounding-set=-dac_override " : "";
    ASSERT_NE(project.shell(asUser + "touch '" + folder + "/new'").status, 0);

    for (const std::string locale : {"C", "de_DE.UTF-8", "tr_TR", "zh_CN.GBK"}) {
        const auto run = [&](const std::string& command, const std::string& flags) {
            return project.alcove(fmt::format("{} '{}' {}", command, folder, flags),
                                  fmt::format("{}env LC_ALL={}", asUser, locale));
        };
        EXPECT_EQ(run("run", "--headless --frames 2 --record 录像.replay").out, printedWhenMisspelt) << locale;
        EXPECT_EQ(run("replay", "录像.replay").status, 0) << locale;
        EXPECT_EQ(run("test", "").status, 0) << locale;
        EXPECT_EQ(run("check", "").status, 0) << locale;
    }
    EXPECT_EQ(project.alcove("export '" + folder + "' 'für Ana'", asUser).status, 0);
    EXPECT_EQ(project.shell("'für Ana/Trial.sh' --headless --frames 2").out, printedWhenMisspelt);
    ASSERT_EQ(project.shell("chmod -R u+w 'Mes jeux'").status, 0);
}

TEST(Pictures, OfEveryKindOfPngGiveTheirColours) {
    // Each is 3 by 1.
    using Row = std::vector<assets::Pixel>;
    const Row greys{{0, 0, 0, 255}, {85, 85, 85, 255}, {255, 255, 255, 255}};
    const Row colours{{255, 0, 0, 255}, {0, 85, 0, 255}, {0, 0, 255, 0}};
    for (const auto& [name, row] : std::map<std::string, Row>{{"grey-2-bit", greys},
                                                              {"grey-16-bit", greys},
                                                              {"grey-and-alpha", greys},
                                                              {"paletted-4-bit", colours},
                                                              {"colour-16-bit", colours},
                                                              {"interlaced", colours}}) {
        const std::string bytes = readFile(ALCOVE_SOURCE_DIR "/tests/program/pictures/" + name + ".png");
        EXPECT_EQ(assets::decodeImage(bytes).pixels, row) << name;
    }
}

TEST(Sounds, AtAnyRateAndDepthPlayAtTheirPitchForTheirLength) {
    for (const auto& [rate, format] : std::map<int, int>{{4000, SF_FORMAT_WAV | SF_FORMAT_PCM_U8},
                                                         {11025, SF_FORMAT_WAV | SF_FORMAT_ULAW},
                                                         {22050, SF_FORMAT_OGG | SF_FORMAT_VORBIS},
                                                         {37800, SF_FORMAT_WAV | SF_FORMAT_PCM_32},
                                                         {48000, SF_FORMAT_WAV | SF_FORMAT_FLOAT},
                                                         {96000, SF_FORMAT_FLAC | SF_FORMAT_PCM_24},
                                                         {384000, SF_FORMAT_WAV | SF_FORMAT_DOUBLE}}) {
        const Project project;
        project.level(R"({"music": {"tracks": ["tone.wav"], "playOnStart": true, "loop": false}})");
        std::vector<float> tone(static_cast<std::size_t>(rate / 2));
        for (std::size_t at = 0; at < tone.size(); ++at)
            tone[at] = static_cast<float>(0.5 * sinDegrees(360.0 * 200 * static_cast<double>(at) / rate));
        SF_INFO info{.samplerate = rate, .channels = 1, .format = format};
        SNDFILE* file = sf_open(project.path("Assets/tone.wav").c_str(), SFM_WRITE, &info);
        sf_write_float(file, tone.data(), std::ssize(tone));
        sf_close(file);

        ASSERT_EQ(project.play(1000, "--dt 0.001 --audio-out heard.wav").err, "") << rate;
        const std::vector<float> heard =
            assets::SoundDecoder(std::make_shared<std::string>(project.read("heard.wav"))).read(44100);
        int cycles = 0;
        bool isHigh = false;
        for (std::size_t at = 0; at < heard.size(); at += 2) {
            if (std::abs(heard[at]) > 0.1F && std::exchange(isHigh, heard[at] > 0) && !isHigh) ++cycles;
        }
        EXPECT_NEAR(cycles, 100, 2) << rate;
    }
}

}  // namespace
}  // namespace alcove::test
