#include "server/host/history/exactness.hpp"

namespace undercroft::hosting {
namespace {

bool holds_state_of(const PackedKeyframe& keyframe, const Simulation& simulation) {
  try {
    const Replay saved(ReplayPlan{.blueprint = simulation.blueprint(), .start = keyframe});
    return saved.simulation().hash() == simulation.hash();
  } catch (const DamagedKeyframe&) {
    return false;
  }
}

}  // namespace

std::optional<bool> JudgedStretches::find(Tick end) const {
  const std::scoped_lock lock(mutex_);
  const auto found = is_exact_.find(end);
  return found == is_exact_.end() ? std::nullopt : std::optional(found->second);
}

void JudgedStretches::add(Tick end, bool is_exact) {
  const std::scoped_lock lock(mutex_);
  is_exact_[end] = is_exact;
}

std::optional<bool> Exactness::judge(const Replay& replay) {
  if (!is_exact_ && replay.tick() == end_.tick) {
    is_exact_ = holds_state_of(end_, replay.simulation());
    judged_->add(end_.tick, *is_exact_);
  }
  return is_exact_;
}

}  // namespace undercroft::hosting
