#include "core/brains/controller.hpp"

#include "core/actions/feeding.hpp"
#include "core/actions/move.hpp"
#include "core/actions/skills.hpp"
#include "core/brains/behaviours.hpp"
#include "core/brains/transitions.hpp"

namespace undercroft {

void Controller::run_turns(World& world, const std::function<void()>& react) {
  if (rules_ != world.rules) {
    drop_frames();
    rules_ = world.rules;
    cast_parts();
  }
  world.renew_budgets();
  for (i32 phase = 0; phase < rules_->phases; ++phase) {
    if (!world.schedule.has_due(world.tick, phase)) continue;
    run_phase(world, phase, react);
    reap(world);
  }
}

void Controller::cast_parts() {
  parts_.resize(rules_->states);
  for (const Kind& kind : rules_->kinds) {
    first_part_[kind.id] = &parts_[kind.states.front().index];
    for (const CompiledState& state : kind.states) {
      Part& part = parts_[state.index];
      part.watched = state.watched.value_or(part.watched);
      part.role = role_of(kind.id, static_cast<StateId>(&state - kind.states.data()));
      part.heals = state.heals;
      part.sheds = can_be_overloaded(kind);
    }
  }
}

// Which behaviour comes next cannot be predicted, and the processor recovers sooner if it has the answer to hand. So
// each creature's part is looked up one turn early, and again only if its role has changed since.
[[gnu::flatten]] void Controller::run_phase(World& world, i32 phase, const std::function<void()>& react) {
  const FramePool::Scope scope(pool_);
  turns_.begin(world, phase);
  Part* part = &part_of(turns_.next(world));
  while (turns_.open_next(world, [&] { react_between_turns(world, react); })) {
    const Self self{world, turns_.self().body, turns_.self().kind};
    if (part->role != self.body.role()) [[unlikely]] {
      part = &part_of(self.body);
    }
    Part& own = *std::exchange(part, &part_of(turns_.next(world)));
    if (own.sheds) shed_any_overload(turns_.self());
    if (const Ticks wait = act(self, think(self, own)); wait > 0) [[likely]] {
      Turns::close(self, wait);
    } else if (wait == 0) {
      go_on_after_ending();
    }
  }
}

// A reaction may give an order to one whose turn is still to come.
[[gnu::noinline]] void Controller::react_between_turns(World& world, const std::function<void()>& react) {
  react();
  for (const Slot slot : world.restarted) drop_sequence(slot);
  world.restarted.clear();
}

// Takes any transition that holds. Returns the part that it then has.
Controller::Part& Controller::think(const Self& self, Part& part) {
  if (is_within(part.watched, self.body, self.world.tick) && take_transition(turns_.self(), self.state(), Ending::none))
      [[unlikely]] {
    drop_sequence(self.body.slot);
    return part_of(self.body);
  }
  return part;
}

// Returns the wait, `turn_closed`, or 0 if the behaviour has ended, which may be in a later creature's turn.
Ticks Controller::act(const Self& self, Part& part) {
  if ((part.heals || self.world.has(World::foes)) && self.state().fights) [[unlikely]] {
    if (const Ticks wait = fight(turns_.self()); wait > 0) return wait;
  }
  Behaviour& leaf = part.leaf;
  if (!leaf) [[unlikely]] {
    return act_alone(part);
  }
  const Ticks wait = leaf.resume_leaf();
  if (wait == 0) [[unlikely]] {
    ending_ = std::exchange(leaf, {}).ending();
  }
  return wait;
}

// Resumes the creature's own frame, or starts one.
[[gnu::noinline]] Ticks Controller::act_alone(Part& part) {
  const Self& self = turns_.self();
  const CompiledState& state = self.state();
  const Slot slot = self.body.slot;
  Behaviour frame = slot < sequences_.size() ? std::move(sequences_[slot]) : Behaviour();
  if (!frame) frame = std::visit([&](const auto& settings) { return behave(self, settings); }, state.behaviour);
  const Ticks wait = frame.resume(self.body.mind);
  if (wait == 0) {
    ending_ = frame.ending();
  } else if (frame.is_leaf()) {
    if (!state.watched && !part.heals && !part.sheds) frame.run_on(turns_, part.role);
    part.leaf = std::move(frame);
  } else {
    sequences_.resize(std::max<std::size_t>(sequences_.size(), slot + 1));
    sequences_[slot] = std::move(frame);
  }
  return wait;
}

[[gnu::flatten, gnu::noinline]] void Controller::go_on_after_ending() {
  if (const Ticks wait = act_after_ending(); wait != Behaviour::turn_closed) Turns::close(turns_.self(), wait);
}

Ticks Controller::act_after_ending() {
  // Bounds a loop of behaviours that end without taking time.
  constexpr i32 most_endings = 8;
  const Self& self = turns_.self();
  i64 action = self.world.actions;
  for (i32 endings = 1; take_transition(self, self.state(), ending_); ++endings) {
    if (endings == most_endings) return rest(self);
    if (const Ticks wait = act(self, part_of(self.body)); wait != 0) return wait;
    if (std::exchange(action, self.world.actions) != self.world.actions) endings = 0;  // It ran on, to another's turn.
  }
  restart_behaviour(self.body);
  restart_timer(self.body, self.state(), self.world.tick + self.step_ticks());
  return rest(self);
}

void Controller::reap(World& world) {
  if (world.dead.empty() && world.restarted.empty()) return;
  if (!sequences_.empty()) {
    const FramePool::Scope scope(pool_);
    for (const Slot slot : world.restarted) drop_sequence(slot);
    for (const Slot slot : world.dead) drop_sequence(slot);
  }
  world.roster.release(world.dead);
  world.restarted.clear();
  world.dead.clear();
}

void Controller::drop_sequence(Slot slot) {
  if (slot < sequences_.size()) sequences_[slot] = {};
}

// Each is made again when it is next needed, and that changes nothing.
void Controller::drop_frames() {
  const FramePool::Scope scope(pool_);
  parts_.clear();
  sequences_.clear();
}

}  // namespace undercroft
