// Decodes the tiles of a Tiled layer or chunk: a list, CSV, or base64 that may be compressed.
#pragma once

#include "server/levels/node.hpp"

namespace undercroft::levels {

// Gives `count` tile ids, without their flip bits. The layer says how the data is encoded. Throws BadLevel.
std::vector<u32> decode_tiles(const Node& data, const Node& layer, std::size_t count);

}  // namespace undercroft::levels
