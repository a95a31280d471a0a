#include "core/space/senses.hpp"

namespace undercroft {
namespace {

Slot nearest_in_one_pass(const World& world, const Creature& asker, SpeciesSet sought, i32 range, Sight sight) {
  Slot best = no_slot;
  i32 bound = range + 1;
  any_pile(world, sought, Rect::around(asker.cell, range), [&](Cell cell, Slot top) {
    const i32 away = distance(asker.cell, cell);
    const Slot other = first_but(world, asker, top);
    if (away < bound && other != no_slot && (sight == Sight::through_walls || has_in_sight(world, asker, cell))) {
      best = other;
      bound = away;
    }
    return bound == 0;
  });
  return best;
}

}  // namespace

Slot along_lines(const World& world, const Creature& asker, SpeciesSet sought, i32 range, Ways lines) {
  sought = sought & world.present;
  if (sought.empty()) return no_slot;
  const Occupancy& occupancy = world.whereabouts(sought);
  const auto first_on = [&](u32 spot) {
    charge_for_piles(world, spot);
    return occupancy.first_of(sought, spot, asker.slot);
  };
  const auto may_hold = occupancy.glance_for(sought);
  if (const Slot found = may_hold(asker.spot) ? first_on(asker.spot) : no_slot; found != no_slot) return found;
  // Where a line ends cannot be predicted, so all four are read at each distance, and those that have ended are masked.
  const auto last_spot = static_cast<u32>(world.grid.size() - 1);
  Ways ways = ways_of(world.kind_of(asker)) & lines;
  for (u32 away = 1; away <= static_cast<u32>(range) && ways != 0; ++away) {
    const auto sides = [&](auto test) {
      return sides_where(world.grid, asker.spot, [&](u32 spot) { return test(std::min(spot, last_spot)); }, away);
    };
    ways &= sides([&](u32 spot) { return is_open(world.grid.terrain[spot]); });
    for (Ways left = ways & sides(may_hold); left != 0; left &= left - 1) {
      const i32 offset = world.exits.offset(static_cast<Direction>(std::countr_zero(left)));
      if (const Slot found = first_on(asker.spot + (away * offset)); found != no_slot) return found;
    }
  }
  return no_slot;
}

Slot nearest(const World& world, const Creature& asker, SpeciesSet sought, i32 range, Sight sight) {
  if ((sought & world.present).empty()) return no_slot;
  // In a crowd someone is close by, and the wide pass is never made.
  constexpr i32 close_cells = 8;
  if (range > 2 * close_cells) {
    if (const Slot found = nearest_in_one_pass(world, asker, sought, close_cells, sight); found != no_slot)
      return found;
  }
  return nearest_in_one_pass(world, asker, sought, range, sight);
}

bool has_in_sight(const World& world, const Creature& asker, Cell cell) {
  if (world.kind_of(asker).moves == Movement::row && cell.y != asker.cell.y) return false;
  world.look_budget -= distance(asker.cell, cell);
  return has_clear_line(world.grid, asker.cell, cell);
}

bool has_nest(const World& world, const Creature& creature) {
  return creature.notes && creature.notes->has_nest &&
         room_to_nest(world.grid, creature.home, world.kind_of(creature).height);
}

bool is_crowded(const World& world, const Creature& parent, const Kind& kind, i32 territory_cells) {
  return any_pile(world, kind.rivals, Rect::around(parent.cell, territory_cells),
                  [&](Cell /*cell*/, Slot top) { return first_but(world, parent, top) != no_slot; });
}

}  // namespace undercroft
