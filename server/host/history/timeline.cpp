#include "server/host/history/timeline.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace undercroft::hosting {
namespace {

const Listening marks_only{.events = mark_types};

// Also checks that the ticks which another engine ran are not about to be run again by this one.
Chronicle chronicle_of(const Recording& recording) {
  if (recording.keyframes.empty() && recording.chronicle.empty()) return {};
  Chronicle chronicle = Chronicle::unpack(recording.chronicle);
  const Tick changed = chronicle.engine_changed_tick.value_or(never);
  if (changed <= recording.tick && (recording.keyframes.empty() || recording.keyframes.back().tick < changed)) {
    throw Damaged(fmt::format("its keyframe of tick {}, where the engine changed, is missing", changed));
  }
  return chronicle;
}

}  // namespace

std::expected<std::unique_ptr<Timeline>, Mistakes> Timeline::start(std::shared_ptr<const Blueprint> blueprint) {
  auto simulation = Simulation::start(blueprint, blueprint->scenario.seed, marks_only);
  if (!simulation) return std::unexpected(std::move(simulation.error()));
  auto packed = pack_scenario(blueprint->scenario);
  if (!packed) return std::unexpected(std::move(packed.error()));
  Recording origin{.scenario = std::move(*packed)};
  auto timeline = std::make_unique<Timeline>(History(std::move(blueprint), std::move(origin), nullptr),
                                             Replay(std::move(*simulation)));
  timeline->take_changes();
  return timeline;
}

std::unique_ptr<Timeline> Timeline::resume(std::shared_ptr<const Blueprint> blueprint, Recording recording,
                                           KeyframeReader reader, const KeyframeLost& lost) {
  check_order(recording);
  Goal goal{.tick = recording.tick,
            .hash = std::move(recording.hash),
            .is_other_engines = recording.engine != engine_revision ||
                                (!recording.keyframes.empty() && recording.keyframes.back().engine != engine_revision)};
  Chronicle chronicle = chronicle_of(recording);
  History history(std::move(blueprint), std::move(recording), std::move(reader));
  std::optional<Replay> replay;
  while (!replay) {
    ReplayPlan plan = history.plan(goal.tick, goal.tick);
    plan.is_other_engines = goal.is_other_engines;
    try {
      replay.emplace(std::move(plan), marks_only);
    } catch (const DamagedKeyframe& damage) {
      if (!lost || !history.can_recompute(history.keyframes().back(), chronicle.engine_changed_tick)) throw;
      lost(damage);
      history.forget_last_keyframe();
    }
  }
  auto timeline = std::make_unique<Timeline>(std::move(history), std::move(*replay));
  goal.from_tick = timeline->tick();
  const Tick rerun_from = chronicle.was_rerun(goal.from_tick) ? chronicle.rerun_from_tick.value_or(0) : goal.from_tick;
  if (!timeline->history_.keyframes().empty()) {
    chronicle.rewind_to(timeline->tick());
    timeline->chronicle_ = std::move(chronicle);
  }
  timeline->keyframe_policy_.note_keyframe(timeline->simulation());
  timeline->goal_ = std::move(goal);
  if (timeline->goal_.is_other_engines) {
    timeline->chronicle_.engine_changed_tick = timeline->goal_.tick;
    timeline->chronicle_.rerun_from_tick = rerun_from;
  }
  return timeline;
}

bool Timeline::catch_up(Clock::time_point deadline) {
  while (tick() < goal_.tick) {
    step();
    if (Clock::now() >= deadline) break;
  }
  take_changes();
  if (tick() < goal_.tick) return false;
  const bool is_confirmed = !goal_.hash.empty() && goal_.hash == simulation().hash();
  if (goal_.is_other_engines) {
    if (is_confirmed && chronicle_.rerun_from_tick == goal_.from_tick) chronicle_.rerun_from_tick.reset();
    write_keyframe();
  } else if (!goal_.hash.empty() && !is_confirmed) {
    throw Damaged(fmt::format("its replay does not reach the recorded state at tick {}", goal_.tick));
  }
  return true;
}

void Timeline::step() {
  chronicle_.leave(simulation(), tick());
  present_.step();
  if (keyframe_policy_.is_due(simulation(), tick())) [[unlikely]] {
    try {
      write_keyframe();
    } catch (const std::bad_alloc&) {
      return;  // Seeks replay further without it, and nothing is lost.
    }
  }
}

void Timeline::write_keyframe() {
  history_.keep(pack_keyframe(simulation(), present_.commands()), chronicle_.engine_changed_tick.value_or(-1));
  keyframe_policy_.note_keyframe(simulation());
}

void Timeline::keep_keyframe() {
  const auto kept = history_.keyframes();
  if (seq() != (kept.empty() ? 0 : kept.back().tick + kept.back().commands)) {
    write_keyframe();
  }
}

std::expected<Applied, Refused> Timeline::apply(const Command& command) {
  LoggedCommand logged = pack_command(tick(), command);
  auto outcome = present_.apply(command);
  if (outcome) {
    history_.log(std::move(logged));
  }
  return outcome;
}

void Timeline::compact() {
  present_.simulation().compact();
  changes_ = Changes();
}

void Timeline::listen(Listening listening) {
  listening.events |= mark_types;
  spill_ = std::move(listening.spill);
  listening.spill = [this](std::span<const Event> events) {
    for (const Event& event : events) chronicle_.note(event);
    if (spill_) spill_(events);
  };
  present_.simulation().listen(std::move(listening));
}

const Changes& Timeline::take_changes() {
  // The buffers are reused, but one crowded tick must not leave the world holding its memory.
  const auto is_oversized = [](const auto& list) { return list.capacity() > 1024 + (4 * list.size()); };
  if (is_oversized(changes_.events) || is_oversized(changes_.creatures)) changes_ = Changes();
  present_.simulation().take_changes(changes_);
  for (const Event& event : changes_.events) chronicle_.note(event);
  return changes_;
}

// The simulation holds one set of buffers and this the other, and taking the changes exchanges them.
void Timeline::free_change_buffers() {
  changes_ = Changes();
  take_changes();
  changes_ = Changes();
}

ReplayPlan Timeline::plan(Tick base, Tick until) const {
  ReplayPlan plan = history_.plan(base, until);
  const std::optional<Tick> changed = chronicle_.engine_changed_tick;
  plan.is_other_engines = changed && (!plan.start.bytes || plan.start.tick < *changed);
  return plan;
}

Seek Timeline::seek(Tick tick) const {
  ReplayPlan direct = plan(tick, tick);
  const bool is_saved = direct.start.bytes && direct.start.tick == tick && direct.log.empty();
  if (!direct.is_other_engines || (is_saved && !chronicle_.was_rerun(tick)))
    return {std::move(direct), Exactness(true)};
  // A keyframe that came from this engine's own replay proves nothing about that replay.
  const PackedKeyframe* const end = history_.keyframe_after(tick);
  if (end == nullptr || chronicle_.was_rerun(end->tick)) return {std::move(direct), Exactness(false)};
  if (const std::optional<bool> known = judged_->find(end->tick)) return {std::move(direct), Exactness(*known)};
  const auto log = history_.log_until(end->tick).first(end->commands).subspan(direct.start.commands);
  direct.log.assign(log.begin(), log.end());
  return {std::move(direct), Exactness(history_.with_bytes(*end), judged_)};
}

std::optional<ReplayPlan> Timeline::plan_around(const PackedKeyframe& lost, i64 commands) const {
  if (commands > present_.commands() || !history_.can_recompute(lost, chronicle_.engine_changed_tick)) {
    return std::nullopt;
  }
  ReplayPlan longer = plan(lost.tick - 1, tick());
  longer.log.resize(commands - longer.start.commands);
  return longer;
}

Tick Timeline::last_tick_reachable_from(Tick base, Tick wanted) const {
  const Tick changed = chronicle_.engine_changed_tick.value_or(-1);
  return base < changed ? std::min(wanted, changed) : wanted;
}

Recording Timeline::sealed_recording() const {
  Recording sealed = recording(tick());
  std::erase_if(sealed.keyframes, [this](const PackedKeyframe& keyframe) { return keyframe.tick == tick(); });
  sealed.keyframes.push_back(pack_keyframe(simulation(), present_.commands()));
  sealed.hash = simulation().hash();
  return sealed;
}

Recording Timeline::recording(Tick until) const {
  constexpr i64 some_other_engine = 0;
  Recording recording = history_.recording(until);
  recording.engine = until < chronicle_.engine_changed_tick.value_or(0) ? some_other_engine : engine_revision;
  recording.chronicle = chronicle_.pack();
  return recording;
}

}  // namespace undercroft::hosting
