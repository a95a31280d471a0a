// Questions about who is near a creature. None finds the asker, and each gives `no_slot` for nobody.
#pragma once

#include "core/space/ground.hpp"
#include "core/world/world.hpp"

namespace undercroft {

inline Slot first_but(const World& world, const Creature& asker, Slot top) {
  return top == asker.slot ? world.occupancy.below(top) : top;
}

// The last to arrive, of the first of those species that is there.
inline Slot on_spot(const World& world, const Creature& asker, SpeciesSet sought, u32 spot) {
  return world.whereabouts(sought).first_of(sought, spot, asker.slot);
}
inline Slot on_cell(const World& world, const Creature& asker, SpeciesSet sought, Cell cell) {
  return on_spot(world, asker, sought, world.grid.index(cell));
}

// The nearest on its own cell or along an open row or column. A row mover looks only along its row.
Slot along_lines(const World& world, const Creature& asker, SpeciesSet sought, i32 range, Ways lines = straight_ways);

enum class Sight : u8 { through_walls, clear_line };
Slot nearest(const World& world, const Creature& asker, SpeciesSet sought, i32 range, Sight sight);

// Each pile that must be passed over is likely a wait for memory.
inline void charge_for_piles(const World& world, u32 spot) {
  constexpr i64 looks_per_pile = 4;
  world.look_budget -= looks_per_pile * world.occupancy.excess_piles(spot);
}

// Calls `visit(cell, top)` for each pile of those species in an area, until that returns true or the budget is
// overdrawn. Returns whether it stopped early.
template <class Visit>
bool any_pile(const World& world, SpeciesSet sought, Rect area, Visit visit) {
  area = area.clipped_to(world.grid.bounds());
  if (area.empty()) return false;
  const auto visit_at_a_cost = [&](Cell cell, Slot top) {
    --world.look_budget;
    charge_for_piles(world, world.grid.index(cell));
    return visit(cell, top) || world.is_overdrawn();
  };
  for (const SpeciesId species : sought& world.present) {
    if (world.is_overdrawn()) return true;
    world.look_budget -= area.height;
    if (world.chart_of(species).any_pile(world.grid, species, area, visit_at_a_cost)) return true;
  }
  return false;
}

// The same for each creature.
template <class Visit>
bool any_creature(const World& world, SpeciesSet sought, Rect area, Visit visit) {
  return any_pile(world, sought, area, [&](Cell /*cell*/, Slot top) {
    for (Slot slot = top; slot != no_slot; slot = world.occupancy.below(slot)) {
      --world.look_budget;
      if (visit(world.roster[slot]) || world.is_overdrawn()) return true;
    }
    return false;
  });
}

// A row mover sees and strikes only along its row.
bool has_in_sight(const World& world, const Creature& asker, Cell cell);

// It has made one, and the ground there still has room for it.
bool has_nest(const World& world, const Creature& creature);

// Whether a rival is within that many cells along both axes.
bool is_crowded(const World& world, const Creature& parent, const Kind& kind, i32 territory_cells);

// Whether the limits and the ceiling allow one more of that species on that cell.
inline bool has_room_for(const World& world, const Kind& kind, u32 spot) {
  if (kind.side == Side::hero && std::ssize(world.heroes) >= limits::heroes_on(world.grid.width, world.grid.height)) {
    return false;
  }
  return world.population < limits::creatures && has_room(world.grid.terrain[spot], kind.height);
}

// The first thing that keeps a creature from breeding now, chance aside. Its species must have `breeding`.
inline std::optional<Obstacle> obstacle_to_breeding(const World& world, const Creature& parent, const Kind& kind) {
  const Breeding& breeding = *kind.breeding;
  if (parent.load(breeding.resource) < breeding.load) return Obstacle::load;
  if (parent.hp < 2 || (breeding.needs_food && parent.hp < kind.hungry_below_hp)) return Obstacle::hungry;
  if (breeding.rest_ticks > 0 && world.tick - parent.bred_tick < breeding.rest_ticks) return Obstacle::resting;
  if (breeding.needs_nest && !has_nest(world, parent)) return Obstacle::no_nest;
  if (breeding.territory_cells > 0 && is_crowded(world, parent, kind, breeding.territory_cells))
    return Obstacle::crowded;
  if (!has_room_for(world, *world.kinds[kind.child], parent.spot)) return Obstacle::limit;
  return std::nullopt;
}

}  // namespace undercroft
