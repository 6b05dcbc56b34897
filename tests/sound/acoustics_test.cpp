#include "mixing.hpp"

#include <fmt/format.h>

#include <random>

namespace alcove::test {
namespace {

constexpr double bass = 100;
constexpr double treble = 5000;

/// Its floor is 10 below the listener. `more` are further keys, each after a comma.
std::string sector(int x0, int z0, int x1, int z1, double height = 60, const std::string& more = "") {
    return fmt::format(R"({{"outline": [[{0}, {1}], [{2}, {1}], [{2}, {3}], [{0}, {3}]],
                           "floors": [{{"floorHeight": -10, "ceilingHeight": {4}}}]{5}}})",
                       x0, z0, x1, z1, height - 10, more);
}

std::string levelOf(const std::string& audio, const std::vector<std::string>& sectors) {
    return fmt::format(R"("audio": {{{}}}, "sectors": [{}],)", audio, fmt::join(sectors, ", "));
}

/// Two rooms ahead of the listener, with a door between them.
std::string doorLevel(double gap, const std::string& audio = R"("propagation": true)") {
    return levelOf(audio, {sector(-50, -50, 50, 50), sector(-20, 50, 20, 54, gap), sector(-50, 54, 50, 150)});
}

/// Both channels together.
double strengthIn(const Signal& heard, double hertz, double from = 0.1, double to = 0.2) {
    return std::hypot(heard.strengthOf(hertz, from, to, 0), heard.strengthOf(hertz, from, to, 1));
}

double loudnessOf(const Signal& heard, double from, double to) {
    const std::vector<float> samples = heard.between(from, to);
    double sum = 0;
    for (const float sample : samples) sum += sample * sample;
    return std::sqrt(sum / static_cast<double>(samples.size()));
}

class Acoustics : public Mixing {
protected:
    Acoustics() {
        Signal chord = tone(2, bass);
        std::ranges::transform(chord.samples, tone(2, treble).samples, chord.samples.begin(), std::plus());
        add("chord.wav", chord);
        add("hum.wav", tone(2, bass));
        Signal clap = tone(0.05, 0);
        std::minstd_rand noise(1);  // NOLINT(bugprone-random-generator-seed)
        for (float& sample : clap.samples) sample = static_cast<float>(noise() % 1600) / 1000 - 0.8F;
        add("clap.wav", clap);
    }

    Signal listen(const std::string& body, const std::string& level, double seconds = 0.2) {
        start(body, level);
        return play(seconds);
    }
};

TEST_F(Acoustics, InPlainSightNoSampleChanges) {
    const std::string walk = R"(
        local source = Source('chord', Vector3(5, -6, 100))
        Audio.Play2D('clap')
        Invoke(function() source.gain, source.offset = 0.3, Vector3(-9, 0, 0) end, 0.1))";
    for (const double gap : {60, 9})
        EXPECT_EQ(listen(walk, doorLevel(gap)).samples, listen(walk, doorLevel(gap, "")).samples) << gap;
}

TEST_F(Acoustics, RoundACornerASoundIsFurtherDullerAndComesFromTheBend) {
    // It is to the left, but its way turns a right angle at (-10, 10), which is ahead and to the right.
    const std::vector<std::string> sectors{
        R"({"outline": [[-40, -10], [10, -10], [10, 5], [-10, 10], [100, 100], [100, 200], [-40, 200]],
            "floors": [{"floorHeight": -10}]})"};
    const Signal bent = listen("Source('chord', Vector3(90, 0, 110))", levelOf(R"("propagation": true)", sectors));
    const double length = 110 * std::numbers::sqrt2;
    const Signal straight = listen("Source('chord', Vector3(-110, 0, 110))", "");
    EXPECT_NEAR(strengthIn(listen("Source('chord', Vector3(-1, 0, 1))", ""), bass) * 32 / length,
                strengthIn(bent, bass), 0.001);
    for (const int channel : {0, 1}) {
        const auto ratioAt = [&](double hertz) {
            return bent.strengthOf(hertz, 0.1, 0.2, channel) / straight.strengthOf(hertz, 0.1, 0.2, channel);
        };
        EXPECT_NEAR(ratioAt(bass), 1, 0.02);
        EXPECT_NEAR(ratioAt(treble), 0.5, 0.02);
    }
}

TEST_F(Acoustics, EachDoorMultipliesGainAndTreble) {
    const std::string play = "local source = Source('chord', Vector3(0, 0, 100)) source.gain = 2 ";
    const Signal open = listen(play, doorLevel(60));
    const std::string pane = R"("walls": [{"start": [-50, 20], "end": [50, 20], "blocksSound": true}],)";
    const std::vector<std::tuple<std::string, std::string, double>> rows{
        {doorLevel(0.01), "", 0.25},
        {doorLevel(0), "", 0.25},
        {doorLevel(8), "", 0.625},
        {doorLevel(0.01), "Audio.doorGain = 0.5", 0.5},
        {doorLevel(0.01), "source.ignoresWalls = true", 1},
        {doorLevel(0.01), "Audio.propagation = false", 1},
        {doorLevel(60) + pane, "", 0.25},
        {doorLevel(0.01) + pane, "Audio.doorGain = 0.6", 0.36}};
    for (const auto& [level, setUp, gain] : rows) {
        const Signal heard = listen(play + setUp, level);
        EXPECT_NEAR(strengthIn(heard, bass) / strengthIn(open, bass), gain, 0.01) << level << setUp;
        EXPECT_NEAR(strengthIn(heard, treble) / strengthIn(open, treble), gain * gain, 0.01) << level << setUp;
    }
}

TEST_F(Acoustics, WithNoPathItIsSilent) {
    const std::string level = levelOf(R"("propagation": true)", {sector(-50, -50, 50, 50), sector(-50, 54, 50, 150)});
    EXPECT_THAT(listen("Audio.PlayAt('chord', Vector3(0, 0, 100))", level).samples, testing::Each(0));
    EXPECT_GT(strengthIn(listen("Audio.PlayAt('chord', Vector3(0, 0, 50.01))", level), bass), 0.1);
    EXPECT_GT(strengthIn(listen("Audio.Play2D('chord')", level), bass), 0.1);
}

TEST_F(Acoustics, AChangeGlidesOverFiftyMilliseconds) {
    const Signal heard = listen(R"(Source('hum', Vector3(0, 0, 100)).gain = 3
                                   Audio.doorGain = 0
                                   Invoke(function() Game.GetSector(1):GetFloor(1).ceilingHeight = 50 end, 0.2))",
                                doorLevel(0.01), 0.4);
    const std::vector<float> samples = heard.between(0, 0.4);
    const double from = static_cast<double>(std::ranges::find_if(samples, std::identity()) - samples.begin()) / 44100;
    const double full = heard.strengthOf(bass, 0.3, 0.4);
    EXPECT_NEAR(from, 0.2, 0.04);
    EXPECT_NEAR(heard.strengthOf(bass, from + 0.02, from + 0.03) / full, 0.5, 0.12);
    EXPECT_NEAR(heard.strengthOf(bass, from + 0.055, from + 0.065) / full, 1, 0.02);
    EXPECT_LT(largestStep(samples), 2.5 * largestStep(heard.between(0.3, 0.4)));
}

TEST_F(Acoustics, PathsKeepUpWithAListenerAndASoundThatMove) {
    const auto walkOf = [](const std::string& mover, int step) {
        return fmt::format(R"(local source = Source('hum', Vector3(0, 0, 100))
                              source.rollOffFactor = 0
                              local place = {}.transform
                              local function step() place.position = place.position + Vector3(0, 0, {}) end
                              for frame = 1, 42 do Invoke(step, (frame - 0.5) / 60) end)",
                           mover, step);
    };
    // Each is through the door after 26 frames.
    for (const std::string& walk : {walkOf("entity", 2), walkOf("Game.GetEntities()[2]", -2)}) {
        const Signal heard = listen(walk, doorLevel(0.01), 0.7);
        EXPECT_NEAR(strengthIn(heard, bass, 0.3, 0.35) / strengthIn(heard, bass, 0.62, 0.67), 0.25, 0.02) << walk;
    }
}

TEST_F(Acoustics, PlacedSoundsRingInTheListenersReverb) {
    const auto tailOf = [&](const std::string& audio, const std::string& own,
                            const std::string& play = "Audio.PlayAt('clap', Vector3(0, 0, 20))") {
        return loudnessOf(listen(play, levelOf(audio, {sector(-50, -50, 50, 50, 60, own)}), 0.4), 0.15, 0.4);
    };
    EXPECT_EQ(tailOf("", ""), 0);
    for (const std::string name : {"Auto", "Room", "Cave", "Sewer", "Outdoors", "Underwater"})
        EXPECT_GT(tailOf("", R"(, "reverb": ")" + name + '"'), 5e-5) << name;
    const std::string hall = R"("reverb": "Hall")";
    const double full = tailOf(hall, "");
    EXPECT_GT(full, 3 * tailOf(hall, R"(, "reverb": "Room")"));
    EXPECT_EQ(tailOf("", ", " + hall), full);
    EXPECT_NEAR(tailOf(hall + R"(, "reverbGain": 0.5)", "") / full, 0.5, 0.02);
    EXPECT_NEAR(tailOf(hall + R"(, "reverbGain": 0.5)", R"(, "reverbGain": 2)") / full, 2, 0.05);
    EXPECT_EQ(tailOf(hall, R"(, "reverb": "None")"), 0);
    EXPECT_EQ(tailOf(hall, "", "Audio.Play2D('clap')"), 0);
}

TEST_F(Acoustics, AutoRingsLongerInALargerRoomAndShorterInAnOpenOne) {
    const auto lastingOf = [&](const std::vector<std::string>& sectors) {
        const Signal heard =
            listen("Audio.PlayAt('clap', Vector3(0, 0, 20), 2)", levelOf(R"("reverb": "Auto")", sectors), 0.5);
        return loudnessOf(heard, 0.35, 0.5) / loudnessOf(heard, 0.15, 0.3);
    };
    const double large = lastingOf({sector(-200, -200, 200, 200, 300)});
    EXPECT_GT(large, 2 * lastingOf({sector(-50, -50, 50, 50)}));
    EXPECT_GT(large, 1.5 * lastingOf({sector(-200, -200, 200, 200, 300), sector(-300, -300, 300, 300, 300)}));
}

TEST_F(Acoustics, ReverbFadesOverAQuarterOfASecond) {
    const std::string level = levelOf(R"("reverb": "Hall")", {sector(-50, -50, 50, 50)});
    const std::string clap = "Audio.PlayAt('clap', Vector3(0, 0, 20)) ";
    const Signal kept = listen(clap, level, 0.7);
    const Signal faded =
        listen(clap + "Invoke(function() Game.GetSector(0).reverb = Reverb.None end, 0.3)", level, 0.7);
    EXPECT_EQ(faded.between(0, 0.25), kept.between(0, 0.25));
    EXPECT_NEAR(loudnessOf(faded, 0.4, 0.43) / loudnessOf(kept, 0.4, 0.43), 0.5, 0.12);
    EXPECT_EQ(loudnessOf(faded, 0.6, 0.7), 0);

    // A sound that was already going joins in when a reverb first comes.
    const Signal late = listen(R"(local source = Source('chord', Vector3(0, 0, 20))
                                  Invoke(function() Audio.reverb = Reverb.Cave end, 0.1)
                                  Invoke(function() source:Stop() end, 0.4))",
                               levelOf("", {sector(-50, -50, 50, 50)}), 0.6);
    EXPECT_GT(loudnessOf(late, 0.5, 0.6), 0.002);
}

TEST_F(Acoustics, AReverbCanBeginInAFrameOfAnyLength) {
    for (int samples = 1; samples < 140; samples += 3) {
        start("Audio.PlayAt('clap', Vector3(0, 0, 20))", levelOf(R"("reverb": "Hall")", {sector(-50, -50, 50, 50)}));
        playing->tick(samples / 44100.0);
        EXPECT_GT(loudnessOf(play(0.2), 0.1, 0.2), 5e-5) << samples;
    }
}

}  // namespace
}  // namespace alcove::test
