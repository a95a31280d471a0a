// Fighting back: skills first, then a plain hit.
#pragma once

#include "core/space/senses.hpp"

namespace undercroft {

// Uses a skill, or strikes an enemy in reach. Returns the wait that this costs, or 0 if there was nothing to do.
Ticks fight(const Self& self);

// The parts of that, for one who is told which to do. `lines` are those along which he may aim a hit or a beam.
inline Slot enemy_in_reach(const World& world, const Creature& fighter, Ways lines) {
  const Kind& kind = world.kind_of(fighter);
  return along_lines(world, fighter, kind.enemies, kind.reach_cells, lines);
}
Ticks strike_in_reach(const Self& self, Ways lines);
bool has_targets(const World& world, const Creature& user, const Skill& skill, Ways lines);
// The skill must be one of its own. False if it lacks the mana, the targets or the luck.
bool use_skill(const Self& self, const std::string& name, Ways lines);

}  // namespace undercroft
