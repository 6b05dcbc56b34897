#include "sealed_link.hpp"
#include "transports.hpp"

#include <alcove/core/diagnostics.hpp>
#include <alcove/core/text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace alcove::net {
namespace {

class Doors : public Listener {
public:
    Doors(const Address& address, const std::string& password)
        : secret_(Secret::ofHost(password)),
          natives_(listenForNatives(address)),
          browsers_(listenForBrowsers(address)) {}

    std::unique_ptr<Link> accept() override {
        std::unique_ptr<Link> bare = natives_->accept();
        if (!bare && browsers_) bare = browsers_->accept();
        return bare ? sealForHost(std::move(bare), secret_) : nullptr;
    }

private:
    Secret secret_;
    std::unique_ptr<Listener> natives_;
    std::unique_ptr<Listener> browsers_;
};

}  // namespace

void Mailbox::put(std::string message, std::size_t mostBytes) {
    if (closure) return;
    // An empty one takes room too.
    bytes += message.size() + envelopeBytes;
    messages.push_back(std::move(message));
    if (bytes > mostBytes) *this = {.closure = "it sends data faster than it can be read"};
}

std::optional<std::string> Mailbox::take() {
    if (messages.empty()) return std::nullopt;
    std::string message = std::move(messages.front());
    messages.pop_front();
    bytes -= message.size() + envelopeBytes;
    return message;
}

Address Address::parse(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    const std::string_view port = trimmed(text.substr(colon + 1));
    Address address{std::string(trimmed(text.substr(0, colon == std::string_view::npos ? 0 : colon)))};
    const auto [end, error] = std::from_chars(port.data(), port.data() + port.size(), address.port);
    if (error != std::errc{} || end != port.data() + port.size() || address.port == 0)
        throw InputError(fmt::format("'{}' does not end with a port from 1 to 65535, as in 192.168.1.5:7777", text));
    const auto isOfName = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '.' || letter == '-';
    };
    if (!std::ranges::all_of(address.host, isOfName))
        throw InputError(fmt::format("'{}' is neither a machine's name nor an IPv4 address", address.host));
    return address;
}

std::string Address::text() const {
    return host.empty() ? fmt::format("port {}", port) : fmt::format("{}:{}", host, port);
}

std::unique_ptr<Listener> listen(const Address& address, const std::string& password) {
    return std::make_unique<Doors>(address, password);
}

std::unique_ptr<Link> connect(const Address& address, const std::string& password) {
    if (address.host.empty()) throw InputError("joining needs the host's address as well as its port");
    return sealForGuest(connectBare(address), password);
}

}  // namespace alcove::net
