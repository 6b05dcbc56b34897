#include "sealed_link.hpp"

#include <alcove/core/bytes.hpp>

#include <sodium.h>

#include <utility>
#include <vector>

namespace alcove::net {
namespace {

using Key = Secret::Key;
using Nonce = std::array<unsigned char, 16>;

constexpr std::string_view greetingMagic = "Alcove game 1";

/// The first byte of each packet. The numbers are part of the protocol.
enum class Packet : std::uint8_t { Reliable, Unreliable, Greeting, Farewell };

const unsigned char* bytesOf(std::string_view text) { return reinterpret_cast<const unsigned char*>(text.data()); }

template <class Bytes>
Bytes randomBytes() {
    requireThat(sodium_init() >= 0, "the system gives no random numbers");
    Bytes bytes;
    randombytes_buf(bytes.data(), bytes.size());
    return bytes;
}

Key stretch(const std::string& password, const Secret::Salt& salt) {
    constexpr unsigned passes = 3;
    constexpr std::size_t memoryBytes = std::size_t{16} << 20U;
    Key key;
    requireThat(crypto_pwhash_argon2id(key.data(), key.size(), password.data(), password.size(), salt.data(), passes,
                                       memoryBytes, crypto_pwhash_argon2id_ALG_ARGON2ID13) == 0,
                "there is no memory for checking the password");
    return key;
}

/// One direction of a link. Each link has keys of its own, so a packet cannot be played back into another.
class Cipher {
public:
    Cipher(const Key& secret, const Nonce& senders, const Nonce& receivers, bool isFromHost) {
        ByteWriter context;
        context.fixed(senders);
        context.fixed(receivers);
        context.fixed(isFromHost);
        crypto_generichash(key_.data(), key_.size(), bytesOf(context.written()), context.size(), secret.data(),
                           secret.size());
    }

    void seal(ByteWriter& out, Packet kind, std::string_view message) {
        const std::uint32_t count = ++counts_.at(static_cast<std::size_t>(kind));
        std::string sealed(message.size() + crypto_aead_chacha20poly1305_ietf_ABYTES, '\0');
        crypto_aead_chacha20poly1305_ietf_encrypt(reinterpret_cast<unsigned char*>(sealed.data()), nullptr,
                                                  bytesOf(message), message.size(), nullptr, 0, nullptr,
                                                  nonceOf(kind, count).data(), key_.data());
        out.fixed(count);
        out.bytes(sealed);
    }

    /// Nothing for one that is forged, damaged, or no newer than the last.
    std::optional<std::string> open(ByteReader& in, Packet kind) {
        const auto count = in.fixed<std::uint32_t>();
        std::uint32_t& last = counts_.at(static_cast<std::size_t>(kind));
        const std::string_view sealed = in.rest();
        std::string message(sealed.size(), '\0');
        unsigned long long size = 0;
        if (count <= last || crypto_aead_chacha20poly1305_ietf_decrypt(
                                 reinterpret_cast<unsigned char*>(message.data()), &size, nullptr, bytesOf(sealed),
                                 sealed.size(), nullptr, 0, nonceOf(kind, count).data(), key_.data()) != 0)
            return std::nullopt;
        last = count;
        message.resize(size);
        return message;
    }

private:
    static std::array<unsigned char, crypto_aead_chacha20poly1305_ietf_NPUBBYTES> nonceOf(Packet kind,
                                                                                          std::uint32_t count) {
        std::array<unsigned char, crypto_aead_chacha20poly1305_ietf_NPUBBYTES> nonce{static_cast<unsigned char>(kind)};
        std::memcpy(&nonce[1], &count, sizeof(count));
        return nonce;
    }

    Key key_{};
    std::array<std::uint32_t, 2> counts_{};  ///< Of reliable packets, and of the others.
};

class SealedLink : public Link {
public:
    /// A guest has a password in place of the key, until the host has told it the salt.
    SealedLink(std::unique_ptr<Link> bare, const Secret& secret, std::optional<std::string> password)
        : bare_(std::move(bare)), secret_(secret), password_(std::move(password)), nonce_(randomBytes<Nonce>()) {
        ByteWriter greeting;
        greeting.fixed(Packet::Greeting);
        greeting.bytes(greetingMagic);
        greeting.fixed(hasPassword());
        greeting.fixed(secret_.salt);
        greeting.fixed(nonce_);
        bare_->send(greeting.written(), Delivery::Reliable);
    }

    void send(std::string_view message, Delivery delivery) override {
        if (closure_) return;
        if (!isGreeted_) {
            if (delivery == Delivery::Reliable) early_.emplace_back(message);
            return;
        }
        const Packet kind = delivery == Delivery::Reliable ? Packet::Reliable : Packet::Unreliable;
        ByteWriter out;
        out.fixed(kind);
        outward_ ? outward_->seal(out, kind, message) : out.bytes(message);
        bare_->send(out.written(), delivery);
    }

    std::optional<std::string> receive() override try {
        while (const std::optional<std::string> packet = closure_ ? std::nullopt : bare_->receive()) {
            ByteReader in(*packet);
            if (std::optional<std::string> message = unwrap(in)) return message;
        }
        return std::nullopt;
    } catch (const InputError& error) {
        close(error.what());
        return std::nullopt;
    }

    void close(std::string_view reason) override {
        if (closure_) return;
        closure_ = reason;
        bare_->send(std::string(1, static_cast<char>(Packet::Farewell)).append(reason), Delivery::Reliable);
        bare_->close(reason);
    }

    [[nodiscard]] std::optional<std::string> closure() const override { return closure_ ? closure_ : bare_->closure(); }

private:
    [[nodiscard]] bool isHosts() const { return !password_; }
    [[nodiscard]] bool hasPassword() const { return password_ ? !password_->empty() : secret_.key.has_value(); }

    std::optional<std::string> unwrap(ByteReader& in) {
        const auto kind = in.fixed<Packet>();
        if (kind == Packet::Farewell) {
            closure_ = in.rest();
            bare_->close("");
            return std::nullopt;
        }
        if (!isGreeted_) {
            requireThat(kind == Packet::Greeting && in.rest().starts_with(greetingMagic),
                        "the other side is not running a compatible Alcove game");
            in.bytes(greetingMagic.size());
            readGreeting(in);
            return std::nullopt;
        }
        requireThat(kind < Packet::Greeting, "a packet is of an unknown kind");
        if (!inward_) return std::string(in.rest());
        std::optional<std::string> message = inward_->open(in, kind);
        requireThat(message || kind == Packet::Unreliable, "the password is wrong");
        return message;
    }

    void readGreeting(ByteReader& in) {
        const bool otherHasPassword = in.flag();
        const auto salt = in.fixed<Secret::Salt>();
        const auto others = in.fixed<Nonce>();
        // A guest who has one must not be led into a game that anybody can read.
        requireThat(otherHasPassword == hasPassword(),
                    isHosts() == hasPassword() ? "the game needs a password" : "the game has no password");
        if (password_ && hasPassword()) secret_.key = stretch(*password_, salt);
        if (secret_.key) {
            outward_.emplace(*secret_.key, nonce_, others, isHosts());
            inward_.emplace(*secret_.key, others, nonce_, !isHosts());
        }
        isGreeted_ = true;
        for (const std::string& message : std::exchange(early_, {})) send(message, Delivery::Reliable);
    }

    std::unique_ptr<Link> bare_;
    Secret secret_;
    std::optional<std::string> password_;
    Nonce nonce_;
    bool isGreeted_ = false;
    std::vector<std::string> early_;
    std::optional<Cipher> outward_;
    std::optional<Cipher> inward_;
    std::optional<std::string> closure_;
};

}  // namespace

Secret Secret::ofHost(const std::string& password) {
    const auto salt = randomBytes<Salt>();
    return {salt, password.empty() ? std::nullopt : std::optional(stretch(password, salt))};
}

std::unique_ptr<Link> sealForHost(std::unique_ptr<Link> bare, const Secret& secret) {
    return std::make_unique<SealedLink>(std::move(bare), secret, std::nullopt);
}

std::unique_ptr<Link> sealForGuest(std::unique_ptr<Link> bare, const std::string& password) {
    return std::make_unique<SealedLink>(std::move(bare), Secret{}, password);
}

}  // namespace alcove::net
