// Makes a recording of a run that somebody else drives, and that is given no commands from outside.
#pragma once

#include <span>
#include <string>

#include "proto/recording/chronicle.hpp"
#include "server/host/history/history.hpp"
#include "server/host/history/keyframe_policy.hpp"

namespace undercroft::hosting {

class Recorder {
 public:
  // The run may have another seed, and length, than its scenario.
  Recorder(std::shared_ptr<const Blueprint> blueprint, i64 seed, Tick ticks);

  // At tick 0 and after each tick, with at least that tick's events of `mark_types`.
  void observe(const Simulation& simulation, std::span<const Event> events);
  [[nodiscard]] std::string finish(const Simulation& simulation);

 private:
  History history_;
  Chronicle chronicle_;
  KeyframePolicy keyframe_policy_;
};

}  // namespace undercroft::hosting
