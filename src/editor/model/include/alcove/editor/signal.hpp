#pragma once

#include <functional>
#include <memory>
#include <vector>

namespace alcove::editor {

/// Its listener is called for as long as this is kept.
using Subscription = std::shared_ptr<void>;

template <class... Arguments>
class Signal {
public:
    using Listener = std::function<void(Arguments...)>;

    [[nodiscard]] Subscription connect(Listener listener) {
        auto kept = std::make_shared<Listener>(std::move(listener));
        listeners_.push_back(kept);
        return kept;
    }

    /// A listener may connect and disconnect others.
    void operator()(Arguments... arguments) {
        std::erase_if(listeners_, [](const auto& listener) { return listener.expired(); });
        for (const auto& listener : std::vector(listeners_)) {
            if (const auto alive = listener.lock()) (*alive)(arguments...);
        }
    }

private:
    std::vector<std::weak_ptr<Listener>> listeners_;
};

}  // namespace alcove::editor
