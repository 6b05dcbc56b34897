#pragma once

#include <alcove/ecs/component_type.hpp>

#include <array>

namespace alcove::ecs::detail {

class Join;

/// What a query asks for. Its size is fixed, so that making a query allocates nothing.
struct Filter {
    enum class Rule : std::uint8_t { With, Without, FirstOfAny, OrElse, Changed };
    struct Term {
        const ComponentType* type;
        Rule rule;

        friend bool operator==(const Term&, const Term&) = default;
    };
    static constexpr std::size_t capacity = 24;

    void add(const ComponentType& type, Rule rule);

    std::array<Term, capacity> terms{};
    std::size_t size = 0;
    std::size_t fetched = 0;  ///< How many terms, from the first, are handed to the callback.
    Join* join = nullptr;     ///< The world's join for these terms, once a run has looked it up.
    // Outside a system, change filters count from the query's own last run.
    std::uint64_t lastRun = 0;
    std::uint64_t restoresAtLastRun = 0;
};

}  // namespace alcove::ecs::detail
