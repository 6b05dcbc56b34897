#pragma once

#include <alcove/doom/wad_map.hpp>

namespace alcove::doom {

/// Reads a TEXTMAP lump, without checking its indexes. Throws `InputError`, naming the line of the text.
void readUdmf(std::string_view text, WadMap& map);

}  // namespace alcove::doom
