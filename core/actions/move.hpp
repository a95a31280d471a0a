// Stepping, and waking those who should notice.
#pragma once

#include <optional>

#include "core/rules/refusal.hpp"
#include "core/world/world.hpp"

namespace undercroft {

// Its next action is on the next tick at the latest.
void wake(World& world, Creature& creature);

void wake_enemies_alongside(World& world, const Creature& arrival);

inline void announce_arrival(const Self& self) {
  if (self.world.has(World::foes)) [[unlikely]] {
    wake_enemies_alongside(self.world, self.body);
  }
}

// Moves it to any cell that it fits. A hero starts his search afresh from there.
void put_on(World& world, Creature& creature, Cell cell);

// For a step that comes from outside its brain: whether the ground allows it, and whether an enemy is in a hero's way.
std::optional<Refused> check_ground(const World& world, const Creature& walker, Direction way);
bool is_barred_by_enemy(const World& world, const Creature& walker, Direction way);

// What a step does to the walker and the indexes.
inline void shift(World& world, Creature& body, Direction way) {
  const u32 from = body.spot;
  body.spot += world.exits.offset(way);
  body.cell = beside(body.cell, way);
  body.facing = way;
  body.arrival = ++world.arrivals;
  if (world.occupancy.covers(body.species)) world.occupancy.step(body, from);
}

// False if nobody stands on the cell that way who could hear a step onto it.
inline bool meets_a_listener(const World& world, const Creature& walker, Direction way) {
  const u32 spot = walker.spot + world.exits.offset(way);
  for (const SpeciesId species : world.underfoot[std::to_underlying(EventType::move)] & world.present) {
    if (world.chart_of(species).has_pile(species, spot)) return true;
  }
  return false;
}

// A step that a listener, a reaction or an enemy may notice.
Ticks step_in_view(World& world, Creature& body, Direction way);

// The step must be open. Returns the wait that it costs.
inline Ticks step(const Self& self, Direction way) {
  World& world = self.world;
  const World::Onlookers onlookers = world.onlookers[self.body.species];
  if (onlookers != World::Onlookers::none) [[unlikely]] {
    if (onlookers == World::Onlookers::any || meets_a_listener(world, self.body, way))
      return step_in_view(world, self.body, way);
  }
  shift(world, self.body, way);
  ++world.events[std::to_underlying(EventType::move)];
  return self.step_ticks();
}

// To one of the four cells beside it.
inline Ticks step_to(const Self& self, Cell next) { return step(self, direction_to(self.body.cell, next)); }

inline void face(const Self& self, Direction way) {
  if (self.body.facing == way) return;
  self.world.touch(self.body);
  self.body.facing = way;
}

// A wait that a hit, or an enemy arriving alongside, cuts short.
inline Ticks rest(const Self& self, Ticks wait) {
  self.body.mind.is_idle = true;
  return wait;
}
inline Ticks rest(const Self& self) { return rest(self, self.step_ticks()); }

}  // namespace undercroft
