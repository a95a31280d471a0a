// Reads an orthogonal Tiled map.
#pragma once

#include "server/levels/node.hpp"

namespace undercroft::levels {

// The result's layers point into `map`. Other files are read only for objects that take their class from one.
Level read_tiled(const Node& map, const FileReader& read_file);

}  // namespace undercroft::levels
