#include "core/brains/transitions.hpp"

#include "core/actions/upkeep.hpp"
#include "core/brains/conditions.hpp"

namespace undercroft {
namespace {

StateId state_before(const Self& self) {
  return self.body.mind.reason == by_birth ? self.kind.start : self.body.mind.previous_state;
}

}  // namespace

[[gnu::noinline]] bool take_transition(const Self& self, const CompiledState& state, Ending ending) {
  constexpr i64 ordinary_exits = 8;
  constexpr i64 looks_per_exit = 4;
  self.world.charge_beyond(std::ssize(state.exits), ordinary_exits, looks_per_exit);
  for (const Exit& exit : state.exits) {
    // One that does not ask about an ending was tested on waking, and its chance is not drawn twice.
    if ((ending == Ending::none ? exit.needs_ending : !exit.heeds_ending) ||
        !is_within(exit, self.body, self.world.tick))
      continue;
    if (!all_hold({.world = self.world, .changeable = &self.world, .self = &self.body, .ending = ending}, exit.tests))
      continue;
    enter_state(self, exit.goes_back ? state_before(self) : exit.to, static_cast<u8>(&exit - state.exits.data()));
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
      body.notes && reason < by_act &&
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
  if (self.kind.has_upkeep) take_up_state(self.world, body, &self.kind.states[body.mind.previous_state]);
}

void restart_behaviour(Creature& creature) {
  creature.mind.has_acted = false;
  creature.mind.progress = {};
  clear_plan(creature);
}

void clear_plan(Creature& creature) {
  if (!creature.notes) return;
  Plan& plan = creature.notes->plan;
  plan.path.clear();
  plan = {.target = plan.target,
          .goal = plan.goal,
          .path = std::move(plan.path),
          .again_tick = plan.again_tick,
          .target_slot = plan.target_slot};
}

void restart_timer(Creature& creature, const CompiledState& state, Tick tick) {
  const auto* idle = std::get_if<Idle>(&state.conduct);
  if (idle != nullptr && idle->ticks > 0) creature.notes.or_emplace().plan.again_tick = tick;
}

std::string_view reason_of(const Kind& kind, const Mind& mind) {
  if (mind.reason == by_order || mind.reason == by_release) return "order";
  if (mind.reason == by_act) return Act::name;
  const std::vector<Exit>& exits = kind.states[mind.previous_state].exits;
  return mind.reason < exits.size() ? std::string_view(exits[mind.reason].reason) : "start";
}

}  // namespace undercroft
