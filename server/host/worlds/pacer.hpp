// Says when a running world's ticks are due.
#pragma once

#include <algorithm>
#include <chrono>

#include "proto/messages/world.hpp"
#include "server/host/threads/workers.hpp"

namespace undercroft::hosting {

class Pacer {
 public:
  void start(double speed, Clock::time_point now) {
    const std::chrono::duration<double> period(speed == max_speed ? 0 : 1 / (speed * ticks_per_second));
    period_ = std::chrono::round<Clock::duration>(period);
    next_ = now + period_;
  }

  // Whether a tick is due, which the caller must then run. A world that cannot keep up slows down; it owes nothing.
  bool take_tick(Clock::time_point now) {
    if (next_ > now) return false;
    next_ = std::max(next_, now - longest_lag) + period_;
    return true;
  }

  [[nodiscard]] Clock::time_point next_tick() const { return next_; }

 private:
  static constexpr auto longest_lag = std::chrono::milliseconds(250);

  Clock::duration period_{};
  Clock::time_point next_;
};

}  // namespace undercroft::hosting
