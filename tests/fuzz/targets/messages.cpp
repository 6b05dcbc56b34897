// The bytes are a run of messages, each behind its length. No mutation would find the opening of a conversation, so
// an empty message stands for a sound one.

#include "protocol.hpp"
#include "targets.hpp"

#include <alcove/net/rehearsal.hpp>

namespace alcove::fuzz {
namespace {

const scene::Project& projectForSeveral() {
    static const scene::Project project = [] {
        Diagnostics none;
        scene::Project opened = scene::Project::open(ALCOVE_SOURCE_DIR "/tests/players", none);
        opened.assets.pin();
        return opened;
    }();
    return project;
}

void eachMessage(std::string_view bytes, const std::function<void(std::string_view)>& visit) {
    for (int count = 0; count < 16 && !bytes.empty(); ++count) {
        const std::string_view message = bytes.substr(1, static_cast<unsigned char>(bytes.front()));
        bytes.remove_prefix(1 + message.size());
        visit(message);
    }
}

}  // namespace

/// Whatever one guest sends, another stays in the game, and in step with the host.
void sendAsGuest(std::string_view bytes) {
    static const std::uint64_t content = net::digestOfContent(net::sharedContentOf(projectForSeveral()));
    script::Silence silence;
    game::Game game(projectForSeveral(), silence);
    game.start(game.readLevel("Yard"));
    net::Rehearsal rehearsal(game, {}, silence);
    const std::vector<game::PlayerInput> own(1);
    rehearsal.join("Honest", own);
    const std::unique_ptr<net::Link> link = rehearsal.network.connect();
    eachMessage(bytes, [&](std::string_view message) {
        // The head of a greeting is supplied, so that its players are what is mutated.
        ByteWriter whole;
        if (message.empty() || message.front() == static_cast<char>(net::Message::Hello)) {
            whole.bytes(net::writeHello({net::engineName(), content, {{"", game::Saves::Files()}}}));
            if (!message.empty()) whole.truncate(1 + 1 + net::engineName().size() + sizeof(content));
            message.remove_prefix(message.empty() ? 0 : 1);
        }
        whole.bytes(message);
        link->send(whole.written(), net::Delivery::Reliable);
        game::FrameInput frame{.players = own};
        rehearsal.beginFrame(*frame.players);
        game.step(frame);
        rehearsal.endFrame();
    });
    const std::string desync = rehearsal.findDesync();
    if (!desync.empty() || !rehearsal.find(2)) throw std::logic_error("another guest has come to harm: " + desync);
}

void sendAsHost(std::string_view bytes) {
    static const std::string state = [] {
        script::Silence silence;
        const game::FrameInput first{.players = std::vector<game::PlayerInput>(1)};
        game::Game game(projectForSeveral(), silence, {.firstInput = first});
        game.start(game.readLevel("Yard"));
        return net::writeState({.numbers = {2}, .beginning = {.firstInput = first, .savedGame = game.save().pack()}});
    }();
    script::Silence silence;
    const net::SimulatedNetwork network({});
    const std::unique_ptr<net::Listener> listener = network.listen();
    net::Rehearsal::Machine machine(projectForSeveral(), network.connect(), {"", game::Saves::Files()}, silence);
    const std::unique_ptr<net::Link> link = listener->accept();
    eachMessage(bytes, [&](std::string_view message) {
        link->send(message.empty() ? state : message, net::Delivery::Reliable);
        machine.guest.addInput({&machine.devices, 1});
        machine.guest.update(game::Clock::fixedStep);
    });
}

}  // namespace alcove::fuzz
