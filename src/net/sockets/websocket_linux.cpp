// The host's end of a browser's link.

#include "transports.hpp"

#include <alcove/core/diagnostics.hpp>
#include <alcove/net/limits.hpp>

#include <libwebsockets.h>

#include <array>
#include <map>
#include <utility>

namespace alcove::net {
namespace {

constexpr std::size_t mostConnections = 64;

struct Browser {
    lws* socket = nullptr;  ///< Null once it has closed.
    Mailbox mailbox;
    std::string partial;
    std::deque<std::string> unsent;  ///< Each begins with the room that the library needs for a header.
    std::size_t unsentBytes = 0;
    bool isClosing = false;
};

class WebSocketLink : public Link {
public:
    explicit WebSocketLink(std::shared_ptr<Browser> browser) : browser_(std::move(browser)) {}
    WebSocketLink(const WebSocketLink&) = delete;
    WebSocketLink& operator=(const WebSocketLink&) = delete;
    ~WebSocketLink() override { hangUp(); }

    void send(std::string_view message, Delivery delivery) override {
        // What can be lost is not queued behind what is stuck.
        constexpr std::size_t mostQueued = 8;
        if (!browser_->socket || browser_->isClosing ||
            (delivery == Delivery::Unreliable && browser_->unsent.size() >= mostQueued))
            return;
        browser_->unsentBytes += browser_->unsent.emplace_back(LWS_PRE, '\0').append(message).size();
        if (browser_->unsentBytes > limits::hostMessage.most)
            browser_->mailbox.closure = "it has stopped reading its messages";
        lws_callback_on_writable(browser_->socket);
        lws_service(lws_get_context(browser_->socket), -1);
    }
    std::optional<std::string> receive() override { return browser_->mailbox.take(); }
    void close(std::string_view /*reason*/) override { hangUp(); }
    [[nodiscard]] std::optional<std::string> closure() const override { return browser_->mailbox.closure; }

private:
    void hangUp() {
        if (!browser_->socket || std::exchange(browser_->isClosing, true)) return;
        constexpr int partingSeconds = 2;
        lws_set_timeout(browser_->socket, PENDING_TIMEOUT_CLOSE_SEND, partingSeconds);
        lws_callback_on_writable(browser_->socket);
    }

    std::shared_ptr<Browser> browser_;
};

class WebSocketListener : public Listener {
public:
    explicit WebSocketListener(const Address& address)
        : interface_(address.host.empty() ? "" : numericHostOf(address)) {
        lws_set_log_level(0, nullptr);
        lws_context_creation_info settings{};
        settings.port = address.port;
        settings.iface = interface_.empty() ? nullptr : interface_.c_str();
        settings.protocols = protocols_.data();
        settings.options = LWS_SERVER_OPTION_DISABLE_IPV6 | LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND;
        settings.fd_limit_per_thread = mostConnections;
        settings.gid = settings.uid = -1;
        settings.user = this;
        context_ = lws_create_context(&settings);
        if (!context_) throw InputError("cannot use " + address.text() + " for browsers: it is taken");
    }
    WebSocketListener(const WebSocketListener&) = delete;
    WebSocketListener& operator=(const WebSocketListener&) = delete;
    ~WebSocketListener() override {
        serve();
        lws_context_destroy(context_);
    }

    std::unique_ptr<Link> accept() override {
        if (knocking_.empty()) serve();
        if (knocking_.empty()) return nullptr;
        auto link = std::make_unique<WebSocketLink>(std::move(knocking_.front()));
        knocking_.pop_front();
        return link;
    }

private:
    /// Each round reads or writes once for each socket, and does not wait.
    void serve() {
        constexpr int mostRounds = 64;
        isBusy_ = true;
        for (int round = 0; round < mostRounds && std::exchange(isBusy_, false); ++round) lws_service(context_, -1);
    }

    /// A result of -1 has the library close the socket.
    static int dispatch(lws* socket, lws_callback_reasons reason, void* /*own*/, void* data, std::size_t size) {
        if (reason == LWS_CALLBACK_HTTP) return -1;
        if (reason != LWS_CALLBACK_ESTABLISHED && reason != LWS_CALLBACK_RECEIVE &&
            reason != LWS_CALLBACK_SERVER_WRITEABLE && reason != LWS_CALLBACK_CLOSED)
            return 0;
        auto& self = *static_cast<WebSocketListener*>(lws_context_user(lws_get_context(socket)));
        self.isBusy_ = true;
        if (reason == LWS_CALLBACK_ESTABLISHED)
            self.knocking_.push_back(self.browsers_[socket] = std::make_shared<Browser>(Browser{socket}));
        const auto found = self.browsers_.find(socket);
        if (found == self.browsers_.end()) return 0;
        Browser& browser = *found->second;
        if (reason == LWS_CALLBACK_RECEIVE) return read(browser, {static_cast<const char*>(data), size});
        if (reason == LWS_CALLBACK_SERVER_WRITEABLE) return write(browser);
        if (reason == LWS_CALLBACK_CLOSED) {
            browser.socket = nullptr;
            browser.mailbox.closure = browser.mailbox.closure.value_or("the connection is lost");
            self.browsers_.erase(found);
        }
        return 0;
    }

    static int read(Browser& browser, std::string_view piece) {
        if (browser.partial.append(piece).size() > limits::guestMessage.most + envelopeBytes) {
            browser.mailbox.closure = limits::guestMessage.text();
            return -1;
        }
        if (lws_is_final_fragment(browser.socket) != 0)
            browser.mailbox.put(std::exchange(browser.partial, {}), guestBacklogBytes);
        return 0;
    }

    static int write(Browser& browser) {
        if (browser.unsent.empty()) return browser.isClosing ? -1 : 0;
        std::string packet = std::move(browser.unsent.front());
        browser.unsent.pop_front();
        browser.unsentBytes -= packet.size();
        if (!browser.unsent.empty() || browser.isClosing) lws_callback_on_writable(browser.socket);
        auto* payload = reinterpret_cast<unsigned char*>(packet.data()) + LWS_PRE;
        return lws_write(browser.socket, payload, packet.size() - LWS_PRE, LWS_WRITE_BINARY) < 0 ? -1 : 0;
    }

    std::string interface_;
    std::array<lws_protocols, 2> protocols_{{{"alcove", &dispatch}, {}}};
    lws_context* context_ = nullptr;
    std::map<const lws*, std::shared_ptr<Browser>> browsers_;
    std::deque<std::shared_ptr<Browser>> knocking_;
    bool isBusy_ = false;
};

}  // namespace

std::unique_ptr<Listener> listenForBrowsers(const Address& address) {
    return std::make_unique<WebSocketListener>(address);
}

}  // namespace alcove::net
