#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace alcove::map {

inline void insertSorted(std::vector<std::uint32_t>& sorted, std::uint32_t value) {
    const auto place = std::ranges::lower_bound(sorted, value);
    if (place == sorted.end() || *place != value) sorted.insert(place, value);
}

}  // namespace alcove::map
