// Spare keyframes, kept in memory by the latest replays, so that the next page or a nearby tick need not replay as far.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <utility>
#include <vector>

#include "proto/recording/recording.hpp"

namespace undercroft::hosting {

// Any thread may use it.
class Bookmarks {
 public:
  // So that nothing is allocated under the lock, where it might wait for memory that `clear` is to give back.
  Bookmarks() { keyframes_.reserve(most); }

  // Once there are too many, the furthest from the new one goes.
  void add(PackedKeyframe keyframe) {
    const auto distance = [&](const PackedKeyframe& other) { return std::abs(other.tick - keyframe.tick); };
    const std::scoped_lock lock(mutex_);
    if (keyframes_.size() == most) keyframes_.erase(std::ranges::max_element(keyframes_, {}, distance));
    keyframes_.push_back(std::move(keyframe));
  }

  // At tick 0 and with no bytes, if there is none.
  [[nodiscard]] PackedKeyframe last_until(std::int64_t tick) const {
    const std::scoped_lock lock(mutex_);
    PackedKeyframe last;
    for (const PackedKeyframe& keyframe : keyframes_) {
      if (keyframe.tick > last.tick && keyframe.tick <= tick) last = keyframe;
    }
    return last;
  }

  void clear() {
    const std::scoped_lock lock(mutex_);
    keyframes_.clear();
  }

 private:
  static constexpr std::size_t most = 8;

  mutable std::mutex mutex_;
  std::vector<PackedKeyframe> keyframes_;
};

}  // namespace undercroft::hosting
