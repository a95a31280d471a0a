// A spare keyframe, kept in memory where a page of the past began, so that the next page need not replay as far.
#pragma once

#include <mutex>
#include <utility>

#include "proto/recording/recording.hpp"

namespace undercroft::hosting {

// Replays set it from any thread.
class Bookmark {
 public:
  void set(PackedKeyframe keyframe) {
    const std::scoped_lock lock(mutex_);
    keyframe_ = std::move(keyframe);
  }

  // At tick 0 and with no bytes, until it is set.
  [[nodiscard]] PackedKeyframe get() const {
    const std::scoped_lock lock(mutex_);
    return keyframe_;
  }

 private:
  mutable std::mutex mutex_;
  PackedKeyframe keyframe_;
};

}  // namespace undercroft::hosting
