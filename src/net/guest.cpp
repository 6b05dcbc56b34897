#include "desync.hpp"
#include "protocol.hpp"

#include <alcove/game/detail/player_bytes.hpp>
#include <alcove/net/guest.hpp>

#include <fmt/format.h>

namespace alcove::net {
namespace {

using game::FrameInput;

/// While its guesses hold, it lets so many confirmed frames gather before it plays them for good.
constexpr std::size_t mostPutOff = 4;
/// How many of the host's words on its timing must say that it is early before it slows down.
constexpr std::size_t slacksToSlow = 30;
constexpr std::size_t mostDesyncs = 2;  ///< In a minute.
/// The host's frames may run this far ahead of those that have been played, as they do while the game loads.
constexpr std::int64_t mostUnplayed = 120 * framesPerSecond;
constexpr std::size_t mostWaitingStates = 8;

std::string describeOtherFiles(const Content& own, const Content& hosts) {
    constexpr std::size_t mostNamed = 5;
    Content all = own;
    all.insert(hosts.begin(), hosts.end());
    std::vector<std::string> lines;
    for (const auto& [name, digest] : all) {
        if (own.contains(name) && hosts.contains(name) && digest == hosts.at(name)) continue;
        lines.push_back(printable(name) + (!own.contains(name)     ? " is missing here"
                                           : !hosts.contains(name) ? " is missing on the host"
                                                                   : " differs"));
    }
    const std::size_t named = std::min(lines.size(), mostNamed);
    return fmt::format("the host has other files: {}{}", fmt::join(std::span(lines).first(named), ", "),
                       named < lines.size() ? fmt::format(", and {} more", lines.size() - named) : "");
}

}  // namespace

Guest::Guest(game::Timeline& timeline, std::unique_ptr<Link> link, std::vector<game::Profile> players,
             script::Console& console, double budget)
    : predictor(timeline, budget),
      timeline_(timeline),
      link_(std::move(link)),
      console_(console),
      content_(sharedContentOf(timeline.game().project)),
      patience_(limits::joiningSeconds),
      queues_(players.size()),
      lastSent_(players.size()) {
    for (const game::Profile& profile : players) checkProfile(profile);
    link_->send(writeHello({engineName(), digestOfContent(content_), std::move(players)}), Delivery::Reliable);
}

Guest::~Guest() { link_->close(""); }

void Guest::end(const std::string& reason) {
    if (ending_) return;
    ending_ = reason;
    link_->close(reason);
    predictor.takeBack();
}

void Guest::addInput(std::span<const FrameInput> devices) {
    if (!hasArrived() || ending_) return;
    for (std::size_t seat = 0; seat < queues_.size(); ++seat) queues_[seat].push(0, fitForNetwork(devices[seat]));
    // The margin is for the frames that the host plays while a message is on its way.
    const std::int64_t furthest = inbox_.next() + limits::framesAhead - 2;
    framesOwed_ = std::max(framesOwed_ + 1, inbox_.next() - inputFrame());
    for (; framesOwed_ > 0; --framesOwed_) {
        if (inputFrame() < furthest) emitInput();
    }
    ByteWriter heading = beginMessage(Message::Input);
    heading.whole(static_cast<std::uint64_t>(inbox_.next()));
    outbox_.send(*link_, heading.written());
}

void Guest::emitInput() {
    ByteWriter out;
    for (std::size_t seat = 0; seat < queues_.size(); ++seat) {
        const FrameInput& devices = queues_[seat].take(0);
        game::writeDevices(out, devices, lastSent_[seat]);
        lastSent_[seat] = devices;
    }
    unconfirmed_[inputFrame()] = lastSent_;
    outbox_.add(out.take());
}

// Its input should reach the host just before each frame is due there.
void Guest::keepPace(std::int64_t frame, std::int64_t slack) {
    if (frame <= pacedAt_) return;
    pacedAt_ = frame;
    slacks_.push_back(slack);
    if (slack >= 0 && slacks_.size() < slacksToSlow) return;
    const std::int64_t least = std::ranges::min(std::exchange(slacks_, {}));
    if (least == 0 || least == 1) return;
    framesOwed_ = std::clamp(least < 0 ? -least : 1 - least, -limits::framesAhead, limits::framesAhead);
    pacedAt_ = inputFrame() + std::max<std::int64_t>(framesOwed_, 0);
}

Guest::Progress Guest::update(double seconds) {
    const bool hadArrived = hasArrived();
    const std::int64_t before = shownFrame();
    try {
        patience_ -= seconds;
        while (const std::optional<std::string> bytes = ending_ ? std::nullopt : link_->receive()) {
            ByteReader in(*bytes);
            read(in);
            patience_ = limits::silentSeconds;
        }
        if (hasArrived() && !ending_) play(true);
        if (const std::optional<std::string> reason = link_->closure()) {
            settle();
            end(printable(*reason));
        }
        if (patience_ <= 0) end(hasArrived() ? "the host has gone silent" : "the host does not answer");
    } catch (const InputError& error) {
        end(fmt::format("the host sent what cannot be played: {}", printable(error.what())));
    }
    return {hadArrived ? shownFrame() - before : 0, predictor.takeCorrection()};
}

void Guest::settle() {
    if (hasArrived() && !ending_) play(false);
}

void Guest::read(ByteReader& in) {
    const auto kind = in.fixed<Message>();
    if (kind == Message::Content) return end(describeOtherFiles(content_, readContent(in)));
    if (kind == Message::Frames && hasArrived()) return readFrames(in);
    requireThat(kind == Message::State, "a message is of an unknown kind");
    if (!hasArrived()) return arrive(readGameState(in));
    states_.push_back(readGameState(in));
    requireThat(states_.size() <= mostWaitingStates, "it sends saved games faster than they can be loaded");
}

void Guest::arrive(State state) {
    requireThat(state.numbers.size() == queues_.size(),
                "its list of players differs from the one that this machine sent");
    game::Game& game = timeline_.game();
    std::set<std::string> ownKeys;
    for (const std::string& file : game.project.settings.playerSaves)
        ownKeys.insert(game::Saves::keyOfCopy(state.numbers.front(), file));
    game.saves.beginVisit(std::move(ownKeys));
    game.localPlayers = numbers_ = state.numbers;
    pacedAt_ = played_ = state.frame;
    inbox_ = Inbox(played_);
    outbox_ = Outbox(played_);
    newest_ = state.beginning.firstInput;
    become(std::move(state));

    ByteWriter ready = beginMessage(Message::Ready);
    ready.whole(static_cast<std::uint64_t>(played_));
    link_->send(ready.written(), Delivery::Reliable);
}

void Guest::become(State state) {
    requireThat(state.frame == played_, "it sent a saved game for the wrong frame");
    timeline_.restart(std::move(state.beginning));
    timeline_.game().wantsToQuit = false;
    desync_.clear();
}

void Guest::readFrames(ByteReader& in) {
    const std::int64_t acknowledged = readFrameNumber(in);
    const std::int64_t beyond = std::clamp<std::int64_t>(in.integer(), -mostUnplayed, mostUnplayed);
    keepPace(acknowledged + beyond, std::clamp<std::int64_t>(in.integer(), -mostUnplayed, mostUnplayed));
    outbox_.acknowledge(acknowledged);
    inbox_.read(in, played_ + mostUnplayed, "its frames are too far ahead");
    while (const std::optional<std::string> bytes = inbox_.take()) {
        ByteReader frame(*bytes);
        Confirmed confirmed{.flags = frame.fixed<std::uint8_t>()};
        if ((confirmed.flags & HasTime) != 0) newest_.unixTime = frame.integer();
        game::readPlayers(frame, newest_.players.value());
        if ((confirmed.flags & HasHash) != 0) confirmed.hash.parts = frame.fixed<decltype(confirmed.hash.parts)>();
        confirmed.input = newest_;
        unplayed_.push_back(std::move(confirmed));
    }
}

std::size_t Guest::countPlayable() const {
    std::size_t states = states_.size();
    std::size_t count = 0;
    for (const Confirmed& frame : unplayed_) {
        if ((frame.flags & (IsCompared | IsReplaced)) != 0 && states-- == 0) break;
        ++count;
    }
    return count;
}

bool Guest::mustTakeBack() const {
    const std::size_t playable = countPlayable();
    if (playable >= mostPutOff || playable > predictor.guesses().size()) return true;
    for (std::size_t at = 0; at < playable; ++at) {
        if (unplayed_[at].flags != 0 || unplayed_[at].input != predictor.guesses()[at]) return true;
    }
    return false;
}

void Guest::play(bool mayPredict) {
    const auto playable = static_cast<std::int64_t>(countPlayable());
    const std::int64_t known = played_ + playable;
    const bool isHeldUp = playable < std::ssize(unplayed_);
    const std::int64_t goal =
        mayPredict && !isHeldUp ? std::clamp(inputFrame(), known, known + predictor.reach()) : known;
    if (!mayPredict || mustTakeBack()) {
        predictor.takeBack();
        while (played_ < known && !ending_) confirmNext(played_ + 1 == goal);
        unconfirmed_.erase(unconfirmed_.begin(), unconfirmed_.lower_bound(played_));
    }
    while (!ending_ && shownFrame() < goal && predictor.predict(guess(shownFrame()), shownFrame() + 1 == goal)) {
    }
}

void Guest::confirmNext(bool isLast) {
    const Confirmed frame = std::move(unplayed_.front());
    unplayed_.pop_front();
    ++played_;
    if ((frame.flags & IsReplaced) == 0) predictor.confirm(frame.input, isLast);
    if ((frame.flags & (IsCompared | IsReplaced)) != 0) {
        if (!desync_.empty()) {
            const bool canCompare = (frame.flags & IsReplaced) == 0;
            console_.log({Severity::Warning,
                          {},
                          desync_ + (canCompare ? "; " + examineDesync(timeline_, states_.front().beginning) : "")});
        }
        become(std::move(states_.front()));
        states_.pop_front();
    } else if ((frame.flags & HasHash) != 0 && desync_.empty()) {
        noteDesync(game::hashOf(timeline_.game()).partsUnlike(frame.hash));
    }
}

void Guest::noteDesync(const std::string& parts) {
    if (parts.empty()) return;
    desync_ = fmt::format("the game is out of step with the host's at frame {}, in: {}", played_, parts);
    std::erase_if(desyncs_, [&](std::int64_t frame) { return played_ - frame > 60 * framesPerSecond; });
    desyncs_.push_back(played_);
    if (desyncs_.size() > mostDesyncs) return end(desync_ + "; that is the third time in a minute");
    link_->send(beginMessage(Message::WantState).written(), Delivery::Reliable);
}

// Buttons and sticks stay put, and a mouse slows down.
FrameInput Guest::guess(std::int64_t frame) const {
    if (frame < inbox_.next()) return unplayed_[static_cast<std::size_t>(frame - played_)].input;
    FrameInput input = newest_;
    const auto own = unconfirmed_.find(frame);
    for (game::PlayerInput& player : input.players.value()) {
        const Vec2 motion = player.devices.mouseDelta;
        player.devices.beginNext();
        player.devices.mouseDelta = motion * std::ldexp(1.0F, static_cast<int>(inbox_.next() - 1 - frame));
        const auto seat = static_cast<std::size_t>(std::ranges::find(numbers_, player.number) - numbers_.begin());
        if (seat < numbers_.size() && own != unconfirmed_.end()) player.devices = own->second[seat];
    }
    return input;
}

Vec2 Guest::unplayedMotion() const {
    Vec2 motion = queues_.front().waitingMotion();
    for (auto frame = unconfirmed_.lower_bound(shownFrame()); frame != unconfirmed_.end(); ++frame)
        motion += frame->second.front().mouseDelta;
    return motion;
}

}  // namespace alcove::net
