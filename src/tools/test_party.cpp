// The functions of Test that deal in several players.

#include "session.hpp"

#include <fmt/format.h>

namespace alcove::tools {

using game::PlayerInput;
using game::PlayerNumber;

void TestParty::requireSeveral() {
    requireThat(game_.isForSeveral(), "it needs a 'maxPlayers' above 1 in alcove.json");
    isListed_ = true;
}

bool TestParty::has(PlayerNumber number) {
    return std::ranges::count(locals_, number, &PlayerInput::number) > 0 || (rehearsal_ && rehearsal_->find(number));
}

void TestParty::connect(net::Conditions conditions) {
    requireSeveral();
    requireThat(!rehearsal_, "a case can have only one network");
    rehearsal_.emplace(game_, conditions, faults_);
}

PlayerNumber TestParty::add(const std::string& name) {
    requireSeveral();
    net::checkProfile({name});
    if (rehearsal_) return rehearsal_->join(name, locals_).number();
    std::vector<PlayerNumber> taken;
    for (const PlayerInput& each : locals_) taken.push_back(each.number);
    const PlayerNumber number = net::freeNumber(game_, taken);
    requireThat(number != game::nobody, "the game is full");
    locals_.insert(std::ranges::upper_bound(locals_, number, {}, &PlayerInput::number),
                   {number, std::make_shared<game::Profile>(game::Profile{name, game::Saves::Files()})});
    return number;
}

void TestParty::remove(PlayerNumber number) {
    requireSeveral();
    requireThat(has(number), "that player is not in the game");
    hasFirst_ &= number != 1;
    if (std::erase_if(locals_, [&](const PlayerInput& each) { return each.number == number; }) == 0)
        rehearsal_.value().host.drop(number, "");
}

void TestParty::direct(PlayerNumber number) {
    requireThat(has(number), "that player is not in the game");
    directed_ = number;
}

game::FrameInput& TestParty::devicesOr(game::FrameInput& first) {
    if (directed_ == 1 && hasFirst_) return first;
    if (const auto local = std::ranges::find(locals_, directed_, &PlayerInput::number); local != locals_.end())
        return local->devices;
    net::Rehearsal::Machine* machine = rehearsal_ ? rehearsal_->find(directed_) : nullptr;
    return machine ? machine->devices : unheeded_;
}

game::FrameInput TestParty::beginFrame(const game::FrameInput& first) {
    if (!isListed_) return first;
    std::erase_if(locals_, [&](const PlayerInput& each) {
        return game_.findPlayer(each.number) && game_.findPlayer(each.number)->wantsToLeave;
    });
    if (hasFirst_) locals_.front().devices = first;
    game::FrameInput frame{.unixTime = first.unixTime, .files = first.files, .players = locals_};
    for (PlayerInput& each : locals_) each.devices.beginNext();
    if (rehearsal_) rehearsal_->beginFrame(*frame.players);
    return frame;
}

void TestParty::endFrame() {
    if (rehearsal_) rehearsal_->endFrame();
}

void TestParty::resendGame() {
    if (rehearsal_) rehearsal_->host.resendGame();
}

TestParty::Marks TestParty::markInput() const {
    Marks marks;
    if (!rehearsal_) return marks;
    for (const net::Rehearsal::Machine& machine : rehearsal_->machines)
        marks[machine.number()] = machine.guest.settledFrame();
    return marks;
}

bool TestParty::hasPlayed(const Marks& marks) const {
    return std::ranges::all_of(
        marks, [&](const auto& mark) { return rehearsal_.value().host.playedUpTo(mark.first) >= mark.second; });
}

void TestParty::findDesync() {
    const std::string fault = rehearsal_ ? rehearsal_->findDesync() : "";
    if (!fault.empty()) faults_.lines.push_back(fault);
}

namespace {

using script::Any;
using script::Pushed;

net::Conditions conditionsOf(Any table) {
    if (table.isNil()) return {};
    if (table.type() != LUA_TTABLE) script::throwExpected(table.lua, table.index, "table");
    net::Conditions conditions;
    for (const Value& item : toValue(table.lua, table.index, 0).items) {
        double* setting = item.key == "latency"  ? &conditions.latency
                          : item.key == "jitter" ? &conditions.jitter
                          : item.key == "loss"   ? &conditions.loss
                                                 : nullptr;
        if (!setting)
            throw script::ScriptError(
                fmt::format("unknown condition '{}'; the conditions are latency, jitter and loss", item.key));
        constexpr double most = 0.9;
        if (item.kind != Value::Kind::Number || item.number < 0 || item.number > most)
            throw script::ScriptError(fmt::format("'{}' must be a number from 0 to {}", item.key, most));
        *setting = item.number;
    }
    return conditions;
}

void synchronise(Session& session) {
    session.stepOnce(game::Clock::fixedStep);
    const TestParty::Marks marks = session.party.markInput();
    while (!session.party.hasPlayed(marks) && !session.game.wantsToQuit) session.stepOnce(game::Clock::fixedStep);
    session.party.findDesync();
    if (const std::vector<std::string> faults = session.party.takeFaults(); !faults.empty())
        throw InputError(fmt::format("{}", fmt::join(faults, "\n")));
}

Pushed addPlayer(Session& session, lua_State* lua, const std::string& name) {
    return {session.suspendFor(
        lua, [&session, name] { session.newcomer = session.party.add(name); },
        [](lua_State* resumed, int, lua_KContext) {
            game::pushPlayer(resumed, Session::of(resumed).newcomer);
            return 1;
        })};
}

}  // namespace

void declareParty(script::Binder& test) {
    test.function("AddPlayer(name): Player", "Adds a player, who joins in the next frame.",
                  [](Session& session, lua_State* lua, std::optional<std::string> name) {
                      return addPlayer(session, lua, std::move(name).value_or(""));
                  });
    test.function("RemovePlayer(player: Player)", "Makes a player leave in the next frame.",
                  [](Session& session, Any player) { session.party.remove(game::playerAt(player.lua, player.index)); });
    test.function("UsePlayer(player: Player)",
                  "Chooses the player to whom later input, `Pixels` and `Screenshot` apply.",
                  [](Session& session, Any player) { session.party.direct(game::playerAt(player.lua, player.index)); });
    test.function(
        "Network(conditions: {latency: number?, jitter: number?, loss: number?}?)",
        "Simulates a network. Each player who is added afterwards runs their own copy of the game, while the case sees "
        "the host's. `latency` is the round trip in seconds, and `loss` is the fraction of packets that are lost.",
        [](Session& session, Any conditions) { session.party.connect(conditionsOf(conditions)); });
    test.function(
        "Sync(): nil",
        "Runs frames until all input so far has been played. It fails if a guest's game then differs from the host's.",
        [](Session& session, lua_State* lua) {
            return Pushed{session.suspendFor(lua, [&session] { synchronise(session); })};
        });
}

}  // namespace alcove::tools
