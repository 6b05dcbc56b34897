// What a host does with a guest who breaks the rules, and what a guest does with such a host.

#include "match.hpp"
#include "protocol.hpp"

#include <alcove/game/detail/player_bytes.hpp>

#include <rapidcheck/gtest.h>

namespace alcove::test {
namespace {

using net::Delivery;
using net::Message;

std::string helloFor(Machine& host, const game::Profile& profile, const std::string& engine = net::engineName()) {
    return net::writeHello({engine, net::digestOfContent(net::sharedContentOf(host.game().project)), {profile}});
}

std::string messageOf(Message kind, std::initializer_list<std::int64_t> numbers, std::string_view frame = "") {
    ByteWriter out = net::beginMessage(kind);
    for (const std::int64_t number : numbers) out.whole(static_cast<std::uint64_t>(number));
    if (!frame.empty()) out.text(frame);
    return out.take();
}

std::string bytesOfDevices(const game::FrameInput& devices) {
    ByteWriter out;
    game::writeDevices(out, devices, {});
    return out.take();
}

TEST(Trust, AGuestWhoBreaksARuleIsDroppedWithTheReasonAndTheOthersPlayOn) {
    const game::Profile plain{"", game::Saves::Files()};
    const auto withSaves = [](const std::string& file, game::Saves::Saved value) {
        return game::Profile{"", game::Saves::Files{{file, {{"key", std::move(value)}}}}};
    };
    Machine honest;
    Match match(net::Conditions{});
    match.join(honest);
    const std::string hello = helloFor(match.host, plain);
    const std::string ready = messageOf(Message::Ready, {0});
    const std::string state = messageOf(Message::WantState, {});
    const auto input = [](std::string_view frame, std::int64_t first = 0) {
        return messageOf(Message::Input, {0, first}, frame);
    };

    const std::vector<std::pair<std::vector<std::string>, std::string>> rows{
        {{""}, "it ends too soon"},
        {{ready}, "a message that it may not send"},
        {{hello, hello}, "a message that it may not send"},
        {{hello, ready, messageOf(Message::State, {})}, "a message that it may not send"},
        {{helloFor(match.host, plain, "0.1\n")}, "and the guest 0.1\uFFFD"},
        {{helloFor(match.host, {"\x1b[2J", game::Saves::Files()})}, "only letters that can be shown"},
        {{helloFor(match.host, {"\xff", game::Saves::Files()})}, "only letters that can be shown"},
        {{helloFor(match.host, {std::string(33, 'a'), game::Saves::Files()})}, "at most 32 letters"},
        {{helloFor(match.host, {"owner"})}, "saves of their own"},
        {{helloFor(match.host, withSaves("../options", true))}, "a bad name"},
        {{helloFor(match.host, withSaves("options", infinity))}, "not finite"},
        {{helloFor(match.host, withSaves("options", std::string(17'000, 'a')))}, "the saves that a player brings"},
        {{std::string(70'000, '\0')}, "a guest's message may have at most"},
        {{hello, messageOf(Message::Ready, {1'000'000})}, "out of range"},
        {{hello, ready, input(bytesOfDevices({}), 100'000)}, "over a second ahead"},
        {{hello, ready, messageOf(Message::Input, {100'000, 0})}, "never sent"},
        {{hello, ready, input(bytesOfDevices({}) + bytesOfDevices({}))}, "a player who is not its own"},
        {{hello, ready, input(bytesOfDevices({.mouseDelta = {1e20F, 0}}))}, "out of range"},
        {{hello, ready, input(bytesOfDevices({.axes = {2}}))}, "out of range"},
        {{hello, ready, input(bytesOfDevices({.typed = std::string(300, 'a')}))}, "out of range"},
        {{hello, ready, state, state, state, state}, "at most 3 requests"},
    };
    const auto reasonFor = [&](const std::vector<std::string>& messages) {
        const std::unique_ptr<net::Link> link = match.network.connect();
        for (const std::string& message : messages) link->send(message, Delivery::Reliable);
        match.play(3);
        while (link->receive()) {
        }
        return link->closure().value_or("it is still connected");
    };
    for (const auto& [messages, reason] : rows) EXPECT_THAT(reasonFor(messages), testing::HasSubstr(reason));
    std::vector<std::string> flood(1300, messageOf(Message::Input, {0, 0}));
    flood.front() = hello;
    EXPECT_THAT(reasonFor(flood), testing::HasSubstr("240 messages a second"));

    honest.tap("P");
    match.play(70);
    EXPECT_EQ(honest.printed.size(), 1);
    EXPECT_EQ(honest.logged, "");
    EXPECT_EQ(match.host.game().players().size(), 2);
}

TEST(Trust, AGuestBringsOnlyTheFilesThatTheProjectNames) {
    Match match(net::Conditions{});
    const std::unique_ptr<net::Link> link = match.network.connect();
    const game::Saves::File file{{"score", true}};
    link->send(helloFor(match.host, {"", game::Saves::Files{{"options", file}, {"progress", file}}}),
               Delivery::Reliable);
    link->send(messageOf(Message::Ready, {0}), Delivery::Reliable);
    match.play(3);
    EXPECT_THAT(match.host.game().saves.fileNames(), testing::ElementsAre("2/options"));
    EXPECT_THAT(game::Saves(match.host.saves.path(), match.host).files(), testing::IsEmpty());
}

TEST(Trust, AGameThatCannotBeLoadedLeavesTheGuestWithItsOwn) {
    const net::SimulatedNetwork network({});
    const std::unique_ptr<net::Listener> listener = network.listen();
    Machine guest;
    guest.party().join(network.connect());
    const net::State state{.numbers = {2},
                           .beginning = {.firstInput = {.players = std::vector<game::PlayerInput>(1)},
                                         .saves = {{"progress", {{"score", true}}}},
                                         .savedGame = "nonsense"}};
    const std::unique_ptr<net::Link> link = listener->accept();
    link->send(net::writeState(state), Delivery::Reliable);
    for (int frame = 0; frame < 3; ++frame) guest.player->tick(1.0 / 60);
    EXPECT_THAT(guest.party().ending(), testing::HasSubstr("it is not an Alcove saved game"));
    EXPECT_EQ(guest.game().stage.level().name, "Yard");
    EXPECT_THAT(game::Saves(guest.saves.path(), guest).files(), testing::IsEmpty());
}

RC_GTEST_PROP(Input, ComesBackFromItsBytesToTheBit, (const std::vector<std::array<std::int16_t, 5>>& draws)) {
    game::FrameInput before;
    game::FrameInput read;
    for (const auto& [button, x, y, axis, fraction] : draws) {
        game::FrameInput now = before;
        now.beginNext();
        now.held.flip(static_cast<std::size_t>(std::abs(button)) % game::Button::count);
        now.tapped = now.held & ~before.held;
        now.mouseDelta = Vec2(x, y) / (fraction % 2 == 0 ? 1.0F : -3.0F);
        now.mousePosition += now.mouseDelta;
        now.axes.at(static_cast<std::size_t>(std::abs(x)) % 6) = static_cast<float>(axis) / 32768;
        ByteWriter out;
        game::writeDevices(out, now, before);
        ByteReader in(out.written());
        game::readDevices(in, read);
        RC_ASSERT(read == now && in.rest().empty());
        RC_ASSERT(std::signbit(read.mouseDelta.x) == std::signbit(now.mouseDelta.x));
        before = now;
    }
}

}  // namespace
}  // namespace alcove::test
