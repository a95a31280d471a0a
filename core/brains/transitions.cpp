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
  constexpr i64 ordinary_transitions = 8;
  constexpr i64 looks_per_transition = 4;
  self.world.charge_beyond(std::ssize(state.transitions), ordinary_transitions, looks_per_transition);
  for (const CompiledTransition& transition : state.transitions) {
    // One that does not ask about an ending was tested on waking, and its chance is not drawn twice.
    if ((ending == Ending::none ? transition.needs_ending : !transition.heeds_ending) ||
        !is_within(transition, self.body, self.world.tick))
      continue;
    if (!all_hold({.world = self.world, .changeable = &self.world, .self = &self.body, .ending = ending},
                  transition.tests))
      continue;
    enter_state(self, transition.goes_back ? state_before(self) : transition.to,
                static_cast<u8>(&transition - state.transitions.data()));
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
      (std::holds_alternative<Patrol>(self.state().behaviour) || body.entered_tick == self.world.tick);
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
  const auto* idle = std::get_if<Idle>(&state.behaviour);
  if (idle != nullptr && idle->ticks > 0) creature.notes.or_emplace().plan.again_tick = tick;
}

std::string_view reason_of(const Kind& kind, const Mind& mind) {
  if (mind.reason == by_order || mind.reason == by_release) return "order";
  if (mind.reason == by_act) return Act::name;
  const std::vector<CompiledTransition>& transitions = kind.states[mind.previous_state].transitions;
  return mind.reason < transitions.size() ? std::string_view(transitions[mind.reason].reason) : "start";
}

}  // namespace undercroft
