#include "server/host/history/history.hpp"

#include <algorithm>
#include <utility>

#include "server/host/history/keyframe_policy.hpp"

namespace undercroft::hosting {
namespace {

constexpr Tick hour_ticks = Tick{3600} * ticks_per_second;
constexpr i64 exported_keyframe_bytes = i64{32} << 20;

// The longest replay that a seek to a tick of this age should need.
Tick allowed_gap(Tick age) { return age <= hour_ticks ? keyframe_interval_ticks : age / 2; }

}  // namespace

History::History(std::shared_ptr<const Blueprint> blueprint, Recording recording, KeyframeReader reader)
    : blueprint_(std::move(blueprint)),
      scenario_(std::move(recording.scenario)),
      log_(std::move(recording.log)),
      keyframes_(std::move(recording.keyframes)),
      reader_(std::move(reader)),
      is_scenario_saved_(reader_ != nullptr),
      saved_commands_(reader_ ? log_.size() : 0),
      first_unsaved_keyframe_tick_(reader_ ? never : 0) {
  for (const LoggedCommand& command : log_) {
    log_bytes_ += command.size_bytes();
  }
}

void History::log(LoggedCommand command) {
  log_bytes_ += command.size_bytes();
  log_.push_back(std::move(command));
}

void History::keep(PackedKeyframe keyframe, Tick irreplaceable_until) {
  const Tick now = keyframe.tick;
  if (!keyframes_.empty() && keyframes_.back().tick == now) {
    keyframes_.pop_back();
  }
  keyframes_.push_back(std::move(keyframe));
  first_unsaved_keyframe_tick_ = std::min(first_unsaved_keyframe_tick_, now);
  for (std::size_t next = keyframes_.size() - 1; next > 0 && keyframes_[next - 1].tick > irreplaceable_until; --next) {
    const Tick after = keyframes_[next].tick;
    const Tick before = next > 1 ? keyframes_[next - 2].tick : 0;
    if (after - before <= allowed_gap(now - after)) {
      drop_keyframe(next - 1);
    }
  }
}

void History::drop_keyframe(std::size_t index) {
  if (is_scenario_saved_) {
    dropped_keyframe_ticks_.push_back(keyframes_[index].tick);
  }
  keyframes_.erase(keyframes_.begin() + static_cast<std::ptrdiff_t>(index));
}

std::span<const PackedKeyframe> History::keyframes_until(Tick until) const {
  return {keyframes_.begin(), std::ranges::upper_bound(keyframes_, until, {}, &PackedKeyframe::tick)};
}

std::span<const LoggedCommand> History::log_until(Tick until) const {
  return {log_.begin(), std::ranges::upper_bound(log_, until, {}, &LoggedCommand::tick)};
}

PackedKeyframe History::with_bytes(PackedKeyframe keyframe) const {
  if (!keyframe.bytes) {
    keyframe.bytes = std::make_shared<const std::string>(reader_(keyframe.tick));
    keyframe.size_bytes = std::ssize(*keyframe.bytes);
  }
  return keyframe;
}

const PackedKeyframe* History::keyframe_after(Tick tick) const {
  const std::size_t earlier = keyframes_until(tick).size();
  return earlier < keyframes_.size() ? &keyframes_[earlier] : nullptr;
}

Tick History::start_tick(Tick base) const {
  const auto usable = keyframes_until(base);
  return usable.empty() ? 0 : usable.back().tick;
}

bool History::can_recompute(const PackedKeyframe& keyframe, std::optional<Tick> engine_changed_tick) const {
  if (keyframe.engine != engine_revision) return false;
  const auto earlier = keyframes_until(keyframe.tick - 1);
  if (earlier.empty()) return !engine_changed_tick;
  return earlier.back().engine == engine_revision && earlier.back().tick >= engine_changed_tick.value_or(0);
}

ReplayPlan History::plan(Tick base, Tick until) const {
  ReplayPlan plan{.blueprint = blueprint_};
  if (PackedKeyframe marked = bookmarks_->last_until(base); marked.tick > start_tick(base)) {
    plan.start = std::move(marked);
  } else if (const auto usable = keyframes_until(base); !usable.empty()) {
    plan.start = with_bytes(usable.back());
  }
  const auto commands = log_until(until).subspan(plan.start.commands);
  plan.log.assign(commands.begin(), commands.end());
  return plan;
}

Recording History::recording(Tick until) const {
  const auto commands = log_until(until);
  Recording recording{.tick = until, .scenario = scenario_, .log = {commands.begin(), commands.end()}};
  const auto usable = keyframes_until(until);
  i64 bytes = 0;
  for (auto keyframe = usable.rbegin(); keyframe != usable.rend(); ++keyframe) {
    bytes += keyframe->size_bytes;
    if (keyframe == usable.rbegin() || bytes <= exported_keyframe_bytes || keyframe->engine != engine_revision) {
      recording.keyframes.push_back(with_bytes(*keyframe));
    }
  }
  std::ranges::reverse(recording.keyframes);
  return recording;
}

void History::move_unsaved_to(WorldUpdate& update) {
  if (!std::exchange(is_scenario_saved_, true)) {
    update.scenario = scenario_;
  }
  update.commands.assign(log_.begin() + static_cast<std::ptrdiff_t>(saved_commands_), log_.end());
  saved_commands_ = log_.size();
  const Tick first_tick = std::exchange(first_unsaved_keyframe_tick_, never);
  update.keyframes.assign(std::ranges::lower_bound(keyframes_, first_tick, {}, &PackedKeyframe::tick),
                          keyframes_.end());
  update.dropped_keyframe_ticks = std::exchange(dropped_keyframe_ticks_, {});
}

void History::release(std::span<const PackedKeyframe> saved, KeyframeReader reader) {
  reader_ = std::move(reader);
  for (const PackedKeyframe& written : saved) {
    const auto held = std::ranges::find(keyframes_, written.bytes, &PackedKeyframe::bytes);
    if (held != keyframes_.end()) {
      held->bytes = nullptr;
    }
  }
}

std::size_t History::size_bytes() const {
  std::size_t bytes = scenario_.size() + log_bytes_;
  for (const PackedKeyframe& keyframe : keyframes_) {
    bytes += keyframe.size_bytes;
  }
  return bytes;
}

}  // namespace undercroft::hosting
