// When to take a keyframe.
#pragma once

#include <chrono>

#include "core/game/simulation.hpp"

namespace undercroft::hosting {

inline constexpr Tick keyframe_interval_ticks = 3600;

// These two are measured in actions.
inline i64 work_of(const Simulation& simulation) { return simulation.tick() + simulation.actions(); }
inline i64 keyframe_cost_of(const Simulation& simulation) {
  return 50'000 + (std::ssize(simulation.grid()) / 4) + (16 * simulation.population());
}

class KeyframePolicy {
 public:
  // At each interval; except that at full speed a quiet world would spend most of its time saving ticks that cost
  // little to replay, so there it waits until they add up to more than a keyframe costs.
  [[nodiscard]] bool is_due(const Simulation& simulation, Tick tick) const {
    if (tick % keyframe_interval_ticks != 0) return false;
    return work_of(simulation) - work_ >= keyframe_cost_of(simulation) ||
           Time::now() - time_ >= std::chrono::seconds(10);
  }

  void note_keyframe(const Simulation& simulation) {
    work_ = work_of(simulation);
    time_ = Time::now();
  }

 private:
  using Time = std::chrono::steady_clock;

  i64 work_ = 0;
  Time::time_point time_ = Time::now();
};

}  // namespace undercroft::hosting
