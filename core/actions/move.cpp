#include "core/actions/move.hpp"

#include "core/actions/trail.hpp"
#include "core/space/senses.hpp"

namespace undercroft {

void wake(World& world, Creature& creature) {
  creature.mind.is_idle = false;
  if (creature.wake_tick <= world.tick + 1) return;
  const i32 phase = world.kind_of(creature).phase;
  const bool was_queued = world.schedule.remove(world.roster, creature, phase);
  creature.wake_tick = world.tick + 1;
  if (was_queued) world.schedule.add(creature, phase);
}

[[gnu::noinline]] void wake_enemies_alongside(World& world, const Creature& arrival) {
  const SpeciesSet enemies = world.kind_of(arrival).enemies;
  const auto wake_those_on = [&](Cell cell) {
    if (on_cell(world, arrival, enemies, cell) == no_slot) return;
    any_creature(world, enemies, Rect::around(cell, 0), [&](const Creature& enemy) {
      if (enemy.mind.is_idle) wake(world, world.roster[enemy.slot]);
      return world.look_budget < 0;
    });
  };
  wake_those_on(arrival.cell);
  for (const Direction way : four_ways) wake_those_on(arrival.cell + way);
}

Ticks conclude_step_among_heroes(const Self& self) {
  World& world = self.world;
  wake_enemies_alongside(world, self.body);
  if (self.kind.side == Side::hero) follow_step(world, self.body);
  return world.carrier == self.body.id ? world.rules->source.drag_ticks : self.kind.step_ticks;
}

}  // namespace undercroft
