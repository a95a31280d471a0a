// Whether this engine replays a stretch of the past just as the other engine that ran it did. A stretch runs from one
// keyframe to the next, and is exact if its replay comes to the state that the next one holds.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "proto/recording/replay.hpp"

namespace undercroft::hosting {

// The stretches that have been judged, by their last tick. Replays use it from any thread.
class JudgedStretches {
 public:
  [[nodiscard]] std::optional<bool> find(Tick end) const;
  void add(Tick end, bool is_exact);

 private:
  mutable std::mutex mutex_;
  std::map<Tick, bool> is_exact_;
};

// The verdict on one stretch: known beforehand, or found by replaying to its end.
class Exactness {
 public:
  explicit Exactness(bool is_exact) : is_exact_(is_exact) {}
  Exactness(PackedKeyframe end, std::shared_ptr<JudgedStretches> judged)
      : end_(std::move(end)), judged_(std::move(judged)) {}

  // No answer means that the replay must go on.
  std::optional<bool> judge(const Replay& replay);

 private:
  std::optional<bool> is_exact_;
  PackedKeyframe end_;
  std::shared_ptr<JudgedStretches> judged_;
};

// How to come to a past tick, and to learn whether that state is exact. The plan may go on past the tick.
struct Seek {
  ReplayPlan plan;
  Exactness exactness;
};

}  // namespace undercroft::hosting
