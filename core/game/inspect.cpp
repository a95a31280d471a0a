// Works out, on request, why a creature does what it does.
#include <algorithm>

#include "core/actions/trail.hpp"
#include "core/actions/upkeep.hpp"
#include "core/brains/transitions.hpp"
#include "core/brains/travel.hpp"
#include "core/game/observe.hpp"

namespace undercroft {
namespace {

Inspection::Window view_window(const World& world, const Kind& kind, const Plan& plan, Cell goal) {
  const Rect area = window_around(plan.anchor, plan.window_cells);
  Inspection::Window window{area.x, area.y, area.width, area.height};
  Flood(world.ground_of(kind), plan.anchor, passage_of(kind, plan.anchor, area)).for_each([&](Cell cell, i32 cost) {
    window.cells.push_back({cell.x, cell.y, cost, distance(cell, goal)});
  });
  return window;
}

void add_plan(Inspection& inspection, const World& world, const Creature& creature, const Plan& plan) {
  const Slot target = world.roster.find(plan.target);
  if (target != no_slot) inspection.target = plan.target;
  if (plan.intent) inspection.next_act = name_of(plan.intent->deed);
  inspection.path.assign(plan.path.rbegin(), plan.path.rend());
  if (plan.goal != nowhere) inspection.goal = plan.goal;
  if (!plan.path.empty()) inspection.goal = plan.path.front();
  if (plan.window_cells == 0) return;
  const Cell aim = inspection.goal.value_or(target == no_slot ? creature.cell : world.roster[target].cell);
  inspection.window = view_window(world, world.kind_of(creature), plan, aim);
}

void add_trail(Inspection& inspection, const Grid& grid, const Creature& hero) {
  const Trail& trail = trail_of(hero);
  inspection.trail = trail.cells;
  Rect::around(hero.cell, limits::radius).clipped_to(grid.bounds()).for_each_cell([&](Cell cell) {
    const u32 index = grid.index(cell);
    if (has_bit(trail.visited, index) && !has_bit(trail.on_trail, index)) inspection.dead_ends.push_back(cell);
  });
}

void add_holdings(Inspection& inspection, const Rules& rules, const Kind& kind, const Holdings& holdings) {
  std::size_t place = 0;
  for (const auto& [name, start] : kind.vars) inspection.vars[name] = holdings.vars[place++];
  for (const HeldStatus& held : holdings.statuses) {
    if (held.until_tick != never) inspection.status_ends[rules.statuses[held.id].name] = held.until_tick;
  }
  for (const Firing& firing : holdings.fired) {
    const auto reaction = std::ranges::find(rules.all_reactions, firing.key, &CompiledReaction::key);
    if (reaction != rules.all_reactions.end())
      inspection.reactions.push_back({(*reaction)->name, firing.tick, firing.count});
  }
  std::ranges::sort(inspection.reactions, {},
                    [](const Inspection::LastFiring& last) { return std::pair(-last.tick, last.name); });
}

}  // namespace

Inspection inspect_creature(const World& world, const Creature& creature) {
  const Kind& kind = world.kind_of(creature);
  const Mind& mind = creature.mind;
  Inspection inspection{
      .creature = view_of(world, creature),
      .behaviour = std::visit([](const auto& settings) { return settings.name; }, kind.states[mind.state].behaviour),
      .since_tick = creature.entered_tick,
      .previous_state = mind.reason == by_birth ? std::string_view() : kind.states[mind.previous_state].name,
      .reason = reason_of(kind, mind),
      .wake_tick = creature.wake_tick == never ? world.tick + limits::wait_ticks : creature.wake_tick,
      .hungry = creature.hp < kind.hungry_below_hp,
      .home = creature.home};
  if (kind.breeding) {
    world.renew_looks();
    if (const auto obstacle = obstacle_to_breeding(world, creature, kind))
      inspection.breeding_obstacle = name_of(*obstacle);
  }
  if (creature.holdings) add_holdings(inspection, *world.rules, kind, *creature.holdings);
  if (!creature.notes) return inspection;
  inspection.route = creature.notes->route;
  add_plan(inspection, world, creature, creature.notes->plan);
  if (creature.notes->trail) add_trail(inspection, world.grid, creature);
  return inspection;
}

}  // namespace undercroft
