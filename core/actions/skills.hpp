// Fighting back: skills first, then a plain hit.
#pragma once

#include "core/world/world.hpp"

namespace undercroft {

// False if `fight` would surely find nothing to do.
inline bool may_fight(const World& world, const CompiledState& state) {
  return (state.heals || world.has(World::foes)) && state.fights;
}

// Uses a skill, or strikes an enemy in reach. Returns the wait that this costs, or 0 if there was nothing to do.
Ticks fight(const Self& self);

}  // namespace undercroft
