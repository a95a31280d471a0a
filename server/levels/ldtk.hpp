// Reads a level of an LDtk project, or one that was saved in a file of its own.
#pragma once

#include "server/levels/node.hpp"

namespace undercroft::levels {

// `wanted` may be empty if there is only one level. The result's layers point into `project` and `spare`, which holds
// the level if it came from another file.
Level read_ldtk(const Node& project, std::string_view wanted, const FileReader& read_file, Json& spare);

}  // namespace undercroft::levels
