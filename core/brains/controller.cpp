#include "core/brains/controller.hpp"

#include "core/actions/feeding.hpp"
#include "core/actions/life.hpp"
#include "core/actions/move.hpp"
#include "core/actions/skills.hpp"
#include "core/brains/behaviours.hpp"
#include "core/brains/transitions.hpp"

namespace undercroft {
namespace {

void prefetch_creature(const Creature& creature) {
  __builtin_prefetch(&creature.wake_tick);
  __builtin_prefetch(&creature.entered_tick);
}

[[gnu::noinline]] void prefetch_ground(const World& world, const Creature& creature) {
  const u32 spot = world.grid.index(creature.cell);
  const auto stride = static_cast<u32>(world.grid.stride());
  for (const u32 row : {spot - stride, spot, spot + stride}) {
    __builtin_prefetch(&world.grid.terrain[row]);
    __builtin_prefetch(&world.grid.nutrient[row]);
    if (world.occupancy.covers(creature.species)) world.occupancy.prefetch(creature.slot, row);
  }
}

}  // namespace

void Controller::run_turns(World& world) {
  if (rules_ != world.rules) {
    drop_frames();
    rules_ = world.rules;
    leaves_.resize(rules_->states);
  }
  world.renew_budgets();
  for (i32 phase = 0; phase < rules_->phases; ++phase) {
    if (!world.schedule.has_due(world.tick, phase)) continue;
    world.schedule.take_due(world.tick, phase, due_);
    world.random.shuffle(std::span(due_));
    run_phase(world);
    reap(world);
  }
}

[[gnu::flatten]] void Controller::run_phase(World& world) {
  // Below this, the ground fits the processor's nearer caches.
  constexpr std::size_t many_cells = 32768;
  constexpr std::size_t lead = 3;
  const FramePool::Scope scope(pool_);
  const bool is_large = world.grid.size() > many_cells && due_.size() > 2 * lead;
  // Turns come in random order, so each would otherwise wait for memory. Stand-ins at the end spare a bounds check.
  const std::size_t turns = due_.size();
  for (std::size_t i = 0; i < 2 * lead; ++i) due_.push_back(no_slot);
  for (const Slot& slot : std::span(due_).first(turns)) {
    prefetch_creature(world.roster[(&slot)[2 * lead]]);
    if (is_large) [[unlikely]] {
      prefetch_ground(world, world.roster[(&slot)[lead]]);
    }
    world.roster.make_room();
    if (Creature& body = world.roster[slot]; body.is_alive) [[likely]] {
      take_turn(world, body);
    }
  }
}

// A creature that decays to nothing on a tick when it acts still has that action, in which it may feed.
void Controller::take_turn(World& world, Creature& body) {
  const Tick now = world.tick;
  const Kind& kind = world.kind_of(body);
  if (body.decay_tick == now) {
    world.touch(body);
    body.hp -= kind.decay_hp;
    body.decay_tick += kind.decay_ticks;
  }
  if (body.wake_tick == now && world.look_budget < 0) [[unlikely]] {
    ++body.wake_tick;
  } else if (body.wake_tick == now) {
    ++world.actions;
    shed_any_overload(self_.emplace(world, body, kind));
    const Ticks wait = think(*self_, kind.states[body.mind.state]);
    if (!body.is_alive) return;
    body.wake_tick = now + wait;
  }
  if (body.hp <= 0) {
    die(world, body, DeathCause::starved);
  } else {
    world.schedule.add(body, world.kind_of(body).phase);
  }
}

Ticks Controller::think(const Self& self, const CompiledState& state) {
  self.body.mind.is_idle = false;
  const bool has_left = state.watched && is_within(*state.watched, self.body, self.world.tick) &&
                        take_transition(self, state, Ending::none);
  if (has_left) [[unlikely]] {
    drop_sequence(self.body.slot);
  }
  const Ticks wait = act(self, has_left ? self.state() : state);
  if (wait > 0) [[likely]] {
    return wait;
  }
  return act_after_ending(self);
}

// Returns the wait, or 0 if the behaviour has ended.
Ticks Controller::act(const Self& self, const CompiledState& state) {
  if ((state.heals || !self.world.heroes.empty()) && state.fights) [[unlikely]] {
    if (const Ticks wait = fight(self); wait > 0) return wait;
  }
  Behaviour& leaf = leaves_[state.index];
  if (!leaf) [[unlikely]] {
    return act_alone(self, state);
  }
  const Ticks wait = leaf.resume_leaf();
  if (wait == 0) [[unlikely]] {
    ending_ = std::exchange(leaf, {}).ending();
  }
  return wait;
}

// Resumes its own frame, or starts one.
[[gnu::noinline]] Ticks Controller::act_alone(const Self& self, const CompiledState& state) {
  const Slot slot = self.body.slot;
  Behaviour frame = slot < sequences_.size() ? std::move(sequences_[slot]) : Behaviour();
  if (!frame) frame = std::visit([&](const auto& settings) { return behave(*self_, settings); }, state.conduct);
  const Ticks wait = frame.resume(self.body.mind);
  if (wait == 0) {
    ending_ = frame.ending();
  } else if (frame.is_leaf()) {
    leaves_[state.index] = std::move(frame);
  } else {
    sequences_.resize(std::max<std::size_t>(sequences_.size(), slot + 1));
    sequences_[slot] = std::move(frame);
  }
  return wait;
}

[[gnu::noinline]] Ticks Controller::act_after_ending(const Self& self) {
  // Bounds a loop of behaviours that end without taking time.
  constexpr i32 most_endings = 8;
  for (i32 endings = 1; take_transition(self, self.state(), ending_); ++endings) {
    if (endings == most_endings) return rest(self);
    if (const Ticks wait = act(self, self.state()); wait > 0) return wait;
  }
  restart_behaviour(self.body);
  restart_timer(self.body, self.state(), self.world.tick + self.kind.step_ticks);
  return rest(self);
}

void Controller::reap(World& world) {
  const FramePool::Scope scope(pool_);
  for (const Slot slot : world.restarted) drop_sequence(slot);
  for (const Slot slot : world.dead) {
    drop_sequence(slot);
    world.roster.release(slot);
  }
  world.restarted.clear();
  world.dead.clear();
}

void Controller::drop_sequence(Slot slot) {
  if (slot < sequences_.size()) sequences_[slot] = {};
}

// Each is made again when it is next needed, and that changes nothing.
void Controller::drop_frames() {
  const FramePool::Scope scope(pool_);
  leaves_.clear();
  sequences_.clear();
}

}  // namespace undercroft
