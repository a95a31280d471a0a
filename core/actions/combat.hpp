// Hits and their harm.
#pragma once

#include "core/world/world.hpp"

namespace undercroft {

// Takes HP. That kills the victim, or else wakes it if it is idle.
void harm(World& world, Creature& victim, i32 hp, DeathCause cause, const Creature* attacker = nullptr);

// A hit of the given attack, raised by the attacker's statuses, level and any rally. `skill` names it in the event.
void hit(const Self& self, Creature& victim, i32 attack, bool magic, std::string_view skill = {});

inline bool can_strike(const Kind& kind) { return kind.fights && (kind.attack > 0 || kind.side == Side::hero); }

// A plain hit. Returns the wait that it costs.
Ticks strike(const Self& self, Creature& victim);

}  // namespace undercroft
