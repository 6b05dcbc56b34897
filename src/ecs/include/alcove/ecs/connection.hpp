#pragma once

#include <memory>
#include <utility>

namespace alcove::ecs {

/// Keeps an observer connected for as long as it lives. It may outlive its world.
class [[nodiscard]] Connection {
public:
    Connection() = default;
    Connection(const Connection&) = delete;
    Connection(Connection&&) noexcept = default;
    Connection& operator=(const Connection&) = delete;
    Connection& operator=(Connection&&) noexcept = default;
    ~Connection() = default;

    void disconnect() { observer_.reset(); }

private:
    friend class World;
    explicit Connection(std::shared_ptr<void> observer) : observer_(std::move(observer)) {}

    std::shared_ptr<void> observer_;
};

}  // namespace alcove::ecs
