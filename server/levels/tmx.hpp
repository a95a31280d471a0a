// Turns Tiled's XML into the JSON that Tiled would save for it, so that one reader serves both.
#pragma once

#include <string_view>

#include "proto/json/json.hpp"

namespace undercroft::levels {

// A map, a tileset or a template, in either form. Numbers from XML stay text. Throws BadLevel.
Json parse_tiled(std::string_view text);

bool is_xml(std::string_view text);

}  // namespace undercroft::levels
