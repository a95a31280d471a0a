#include "core/actions/move.hpp"

#include "core/actions/trail.hpp"
#include "core/actions/upkeep.hpp"
#include "core/rules/check_input.hpp"
#include "core/space/senses.hpp"

namespace undercroft {

void wake(World& world, Creature& creature) {
  creature.mind.is_idle = false;
  if (creature.wake_tick <= world.tick + 1) return;
  const bool was_queued = world.schedule.remove(world.roster, creature);
  creature.wake_tick = world.tick + 1;
  if (was_queued) world.schedule.add(creature);
}

[[gnu::noinline]] void wake_enemies_alongside(World& world, const Creature& arrival) {
  const SpeciesSet enemies = world.kind_of(arrival).enemies;
  const Occupancy& occupancy = world.whereabouts(enemies);
  const auto wake_those_on = [&](Cell cell) {
    any_creature(world, enemies, Rect::around(cell, 0), [&](const Creature& enemy) {
      if (enemy.mind.is_idle) wake(world, world.roster[enemy.slot]);
      return world.look_budget < 0;
    });
  };
  const auto has_enemy = [&](u32 spot) { return occupancy.first_of(enemies, spot, arrival.slot) != no_slot; };
  if (has_enemy(arrival.spot)) wake_those_on(arrival.cell);
  for (const Direction way : four_ways) {
    if (has_enemy(arrival.spot + world.exits.offset(way))) wake_those_on(arrival.cell + way);
  }
}

[[gnu::flatten]] Ticks step_in_view(World& world, Creature& body, Direction way) {
  const Self self{world, body};
  world.touch(self.body);
  shift(world, self.body, way);
  world.report(EventType::move, self.body);
  if (!world.has(World::foes)) return self.step_ticks();
  wake_enemies_alongside(world, self.body);
  if (self.kind.side == Side::hero) follow_step(world, self.body);
  return world.carrier == self.body.id ? world.stat(self.body, Stat::step_ticks, world.rules->source.drag_ticks)
                                       : self.step_ticks();
}

std::optional<Refused> check_ground(const World& world, const Creature& walker, Direction way) {
  const Kind& kind = world.kind_of(walker);
  if (kind.blocked.empty() && (open_ways(world, walker, kind) & bit_of(way)) != 0) return std::nullopt;
  return Refused{Refusal::no_room, "it cannot step " + std::string(name_of(way)) + " from " + to_text(walker.cell)};
}

bool is_barred_by_enemy(const World& world, const Creature& walker, Direction way) {
  const Kind& kind = world.kind_of(walker);
  return kind.side == Side::hero && kind.fights && on_cell(world, walker, kind.enemies, walker.cell + way) != no_slot;
}

void put_on(World& world, Creature& creature, Cell cell) {
  const Kind& kind = world.kind_of(creature);
  world.touch(creature);
  const u32 from = std::exchange(creature.spot, world.grid.index(cell));
  const Cell left = std::exchange(creature.cell, cell);
  if (world.occupancy.covers(kind.id)) world.occupancy.move(creature, from);
  creature.arrival = ++world.arrivals;
  if (creature.notes) creature.notes->plan.path.clear();
  note_blocker(world, kind, left);
  note_blocker(world, kind, cell);
  if (kind.side == Side::hero) {
    begin_trail(world, creature);
    trail_of(creature).was_put = true;
    if (world.carrier == creature.id) world.king = cell;
  }
  if (Event* event = world.report(EventType::move, creature)) event->cause = "put";
  announce_arrival({world, creature});
}

}  // namespace undercroft
