#include "transports.hpp"

#include <alcove/core/diagnostics.hpp>
#include <alcove/net/limits.hpp>

#include <enet/enet.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace alcove::net {
namespace {

/// One channel, so that an unreliable packet never overtakes a reliable one.
constexpr std::size_t channelCount = 1;
constexpr std::size_t mostPeers = 64;
constexpr int mostEventsAtOnce = 4096;

/// A socket, and the peers that it serves.
class Station {
public:
    /// Without an address it only connects.
    Station(const ENetAddress* address, const std::string& name)
        : host(enet_host_create(address, address ? mostPeers : 1, channelCount, 0, 0)), isHosts_(address != nullptr) {
        if (!host)
            throw InputError("cannot use " + name +
                             ": it is taken by another program, or the address is not this machine's");
        host->maximumPacketSize = largestPacket();
        host->maximumWaitingData = backlog();
    }
    Station(const Station&) = delete;
    Station& operator=(const Station&) = delete;
    ~Station();

    void serve();

    ENetHost* host;
    std::deque<ENetPeer*> knocking;
    /// By a peer's place among the host's. A link takes its own away when it ends.
    std::vector<std::shared_ptr<Mailbox>> mailboxes{mostPeers};

    [[nodiscard]] std::shared_ptr<Mailbox>& mailboxOf(const ENetPeer* peer) {
        return mailboxes[static_cast<std::size_t>(peer - host->peers)];
    }

private:
    [[nodiscard]] std::size_t largestPacket() const {
        return (isHosts_ ? limits::guestMessage : limits::hostMessage).most + envelopeBytes;
    }
    [[nodiscard]] std::size_t backlog() const { return isHosts_ ? guestBacklogBytes : 2 * largestPacket(); }

    bool isHosts_;
};

void Station::serve() {
    ENetEvent event;
    for (int count = 0; count < mostEventsAtOnce && enet_host_service(host, &event, 0) > 0; ++count) {
        std::shared_ptr<Mailbox>& mailbox = mailboxOf(event.peer);
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            // Input is small and steady, so a packet that is held back to spare the line only comes late.
            enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                         ENET_PEER_PACKET_THROTTLE_SCALE, 0);
            // A machine that is loading a level answers nothing for a while. Its owner decides when it has gone.
            constexpr auto patience = static_cast<enet_uint32>(limits::joiningSeconds * 1000);
            enet_peer_timeout(event.peer, 0, patience, patience);
            if (!isHosts_) continue;
            mailbox = std::make_shared<Mailbox>();
            knocking.push_back(event.peer);
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            if (mailbox)
                mailbox->put({reinterpret_cast<const char*>(event.packet->data), event.packet->dataLength}, backlog());
            enet_packet_destroy(event.packet);
        } else if (mailbox) {
            std::erase(knocking, event.peer);
            std::exchange(mailbox, nullptr)->closure = "the connection is lost";
        }
    }
}

Station::~Station() {
    // Last words get a moment to arrive.
    constexpr int rounds = 20;
    const auto isParting = [](const ENetPeer& peer) { return peer.state == ENET_PEER_STATE_DISCONNECT_LATER; };
    ENetEvent event;
    for (int round = 0; round < rounds && std::any_of(host->peers, host->peers + host->peerCount, isParting); ++round) {
        if (enet_host_service(host, &event, 10) > 0 && event.packet) enet_packet_destroy(event.packet);
    }
    enet_host_destroy(host);
}

class EnetLink : public Link {
public:
    EnetLink(std::shared_ptr<Station> station, ENetPeer* peer, bool isGuests)
        : station_(std::move(station)), peer_(peer), mailbox_(station_->mailboxOf(peer)), isGuests_(isGuests) {}
    EnetLink(const EnetLink&) = delete;
    EnetLink& operator=(const EnetLink&) = delete;
    ~EnetLink() override { hangUp(); }

    void send(std::string_view message, Delivery delivery) override {
        if (!hasPeer()) return;
        if (peer_->state != ENET_PEER_STATE_CONNECTED) {
            if (delivery == Delivery::Reliable) early_.emplace_back(message);
            return;
        }
        const enet_uint32 flags =
            delivery == Delivery::Reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT;
        // The limit is meant for what is received, but ENet holds what is sent to it too.
        const std::size_t limit = std::exchange(station_->host->maximumPacketSize, message.size());
        ENetPacket* packet = enet_packet_create(message.data(), message.size(), flags);
        if (packet && enet_peer_send(peer_, 0, packet) != 0) enet_packet_destroy(packet);
        station_->host->maximumPacketSize = limit;
        enet_host_flush(station_->host);
    }

    std::optional<std::string> receive() override {
        if (isGuests_ && mailbox_->messages.empty()) station_->serve();
        if (hasPeer() && peer_->state == ENET_PEER_STATE_CONNECTED) {
            for (const std::string& message : std::exchange(early_, {})) send(message, Delivery::Reliable);
        }
        return mailbox_->take();
    }

    void close(std::string_view /*reason*/) override { hangUp(); }
    [[nodiscard]] std::optional<std::string> closure() const override { return mailbox_->closure; }

private:
    /// ENet gives a peer that has gone to the next who connects.
    [[nodiscard]] bool hasPeer() const { return station_->mailboxOf(peer_) == mailbox_; }

    void hangUp() {
        if (!hasPeer()) return;
        station_->mailboxOf(peer_).reset();
        constexpr enet_uint32 partingMilliseconds = 2000;
        enet_peer_timeout(peer_, 0, partingMilliseconds, partingMilliseconds);
        enet_peer_disconnect_later(peer_, 0);
        enet_host_flush(station_->host);
    }

    std::shared_ptr<Station> station_;
    ENetPeer* peer_;
    std::shared_ptr<Mailbox> mailbox_;
    bool isGuests_;
    std::vector<std::string> early_;
};

ENetAddress resolve(const Address& address) {
    static const bool isReady = enet_initialize() == 0;
    ENetAddress resolved{ENET_HOST_ANY, address.port};
    if (!isReady || (!address.host.empty() && enet_address_set_host(&resolved, address.host.c_str()) != 0))
        throw InputError("there is no machine called '" + address.host + "'");
    return resolved;
}

class EnetListener : public Listener {
public:
    EnetListener(const ENetAddress& address, const std::string& name)
        : station_(std::make_shared<Station>(&address, name)) {}

    std::unique_ptr<Link> accept() override {
        if (station_->knocking.empty()) station_->serve();
        if (station_->knocking.empty()) return nullptr;
        auto link = std::make_unique<EnetLink>(station_, station_->knocking.front(), false);
        station_->knocking.pop_front();
        return link;
    }

private:
    std::shared_ptr<Station> station_;
};

}  // namespace

std::string numericHostOf(const Address& address) {
    const ENetAddress resolved = resolve(address);
    std::array<char, 16> text{};
    enet_address_get_host_ip(&resolved, text.data(), text.size());
    return text.data();
}

std::unique_ptr<Link> connectBare(const Address& address) {
    const ENetAddress resolved = resolve(address);
    auto station = std::make_shared<Station>(nullptr, "the network");
    ENetPeer* peer = enet_host_connect(station->host, &resolved, channelCount, 0);
    requireThat(peer != nullptr, "cannot use the network");
    station->mailboxOf(peer) = std::make_shared<Mailbox>();
    return std::make_unique<EnetLink>(std::move(station), peer, true);
}

std::unique_ptr<Listener> listenForNatives(const Address& address) {
    return std::make_unique<EnetListener>(resolve(address), address.text());
}

}  // namespace alcove::net
