#include "core/brains/transitions.hpp"

#include <algorithm>

#include "core/actions/feeding.hpp"
#include "core/base/check.hpp"
#include "core/space/senses.hpp"

namespace undercroft {
namespace {

bool is_near(const Self& self, SpeciesSet sought, i32 range, Sight sight = Sight::through_walls) {
  return nearest(self.world, self.body, sought, range, sight) != no_slot;
}

bool holds(const Self& self, Test test, Ending ending) {
  World& world = self.world;
  const Creature& body = self.body;
  const Kind& kind = self.kind;
  const i32 value = test.value;
  const bool wanted = value != 0;
  switch (test.sense) {
    case Sense::finished:
      return wanted == (ending == Ending::finished);
    case Sense::failed:
      return wanted == (ending == Ending::failed);
    case Sense::ordered:
      return wanted == (body.mind.reason == by_order);
    case Sense::has_nest:
      return wanted == has_nest(world, body);
    case Sense::home_within:
      return distance(body.cell, body.home) <= value;
    case Sense::home_beyond:
      return distance(body.cell, body.home) > value;
    case Sense::king_taken:
      return wanted == (world.carrier != nobody && world.carrier != body.id);
    case Sense::chance_permille:
      return world.random.chance(value, 1000);
    case Sense::soil_sides:
      return std::popcount(soil_sides(world.grid, body.cell)) >= value;
    case Sense::room_to_nest:
      return wanted == room_to_nest(world.grid, body.cell, kind.height).has_value();
    case Sense::can_breed:
      return wanted == is_ready_to_breed(self);
    case Sense::enemy_within:
      return is_near(self, kind.enemies, value);
    case Sense::no_enemy_within:
      return !is_near(self, kind.enemies, value);
    case Sense::enemy_in_sight:
      return is_near(self, kind.enemies, value, Sight::clear_line);
    case Sense::prey_within:
      return is_near(self, kind.prey, value);
    case Sense::predator_within:
      return is_near(self, kind.predators, value);
    default:
      fail_invariant("the other conditions were compiled into bounds");
  }
}

}  // namespace

[[gnu::noinline]] bool take_transition(const Self& self, const CompiledState& state, Ending ending) {
  constexpr i64 ordinary_exits = 8;
  constexpr i64 looks_per_exit = 4;
  self.world.charge_beyond(std::ssize(state.exits), ordinary_exits, looks_per_exit);
  for (const Exit& exit : state.exits) {
    // One that needs no ending was tested on waking, and its chance is not drawn twice.
    if (exit.needs_ending != (ending != Ending::none) || !is_within(exit, self.body, self.world.tick)) continue;
    if (!std::ranges::all_of(exit.tests, [&](Test test) { return holds(self, test, ending); })) continue;
    enter_state(self, exit.to, static_cast<u8>(&exit - state.exits.data()));
    return true;
  }
  return false;
}

void enter_state(const Self& self, StateId state, u8 reason) {
  Creature& body = self.body;
  self.world.touch(body);
  // A patrol that was left for no time at all, as by a chase with no path, goes on to the waypoint that it was making
  // for.
  const bool keeps_waypoint =
      body.notes && reason < by_release &&
      (std::holds_alternative<Patrol>(self.state().conduct) || body.entered_tick == self.world.tick);
  const i32 waypoint = keeps_waypoint ? body.notes->plan.waypoint : -1;
  body.mind = {.state = state, .previous_state = body.mind.state, .reason = reason};
  body.entered_tick = self.world.tick;
  restart_behaviour(body);
  if (body.notes) {
    body.notes->plan.target = nobody;
    body.notes->plan.goal = nowhere;
    body.notes->plan.waypoint = waypoint;
    body.notes->plan.again_tick = 0;
  }
  if (Event* event = self.world.report(EventType::state, body)) {
    event->from = self.kind.states[body.mind.previous_state].name;
    event->to = self.state().name;
    event->reason = reason_of(self.kind, body.mind);
  }
}

void restart_behaviour(Creature& creature) {
  creature.mind.has_acted = false;
  creature.mind.progress = {};
  if (!creature.notes) return;
  Plan& plan = creature.notes->plan;
  plan.path.clear();
  plan = {.target = plan.target, .goal = plan.goal, .path = std::move(plan.path), .again_tick = plan.again_tick};
}

void restart_timer(Creature& creature, const CompiledState& state, Tick tick) {
  const auto* idle = std::get_if<Idle>(&state.conduct);
  if (idle != nullptr && idle->ticks > 0) creature.notes.or_emplace().plan.again_tick = tick;
}

std::string_view reason_of(const Kind& kind, const Mind& mind) {
  if (mind.reason == by_order || mind.reason == by_release) return "order";
  const std::vector<Exit>& exits = kind.states[mind.previous_state].exits;
  return mind.reason < exits.size() ? std::string_view(exits[mind.reason].reason) : "start";
}

}  // namespace undercroft
