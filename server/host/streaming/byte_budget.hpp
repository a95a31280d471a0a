// Holds a sender to so many bytes a second. What it leaves unused carries over for a second.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>

#include "server/host/threads/workers.hpp"

namespace undercroft::hosting {

class ByteBudget {
 public:
  // Only the last sending is ever owed for, so those that could not wait leave no long silence behind them.
  void spend(std::size_t bytes, std::int64_t bytes_per_second, Clock::time_point now) {
    const std::chrono::microseconds cost(static_cast<std::int64_t>(bytes) * 1'000'000 / bytes_per_second);
    ready_at_ = std::clamp(ready_at_, now - std::chrono::seconds(1), now) + cost;
  }

  [[nodiscard]] Clock::time_point ready_at() const { return ready_at_; }

 private:
  Clock::time_point ready_at_ = Clock::time_point::min();
};

}  // namespace undercroft::hosting
