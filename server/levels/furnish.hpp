// Puts a level's entities into its scenario: creatures, things, the entrance, the king, and the wiring between them.
#pragma once

#include "server/levels/roles.hpp"
#include "server/levels/walls.hpp"

namespace undercroft::levels {

// The scenario as a document. What is left out goes into the level's notes. Throws BadLevel.
Json furnish(Level& level, Ground ground, const Roles& roles);

}  // namespace undercroft::levels
