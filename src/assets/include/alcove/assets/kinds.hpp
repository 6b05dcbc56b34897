#pragma once

#include <alcove/core/field.hpp>

namespace alcove::assets {

/// What a file holds, going by the end of its name.
AssetKind kindOfFile(std::string_view path);

}  // namespace alcove::assets
