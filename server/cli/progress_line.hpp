// A line on stderr that is redrawn as long work goes on. It shows only on a terminal, and is gone in the end.
#pragma once

#include <chrono>
#include <cstdio>
#include <string_view>

#include <fmt/format.h>
#include <unistd.h>

namespace undercroft {

class ProgressLine {
 public:
  using Clock = std::chrono::steady_clock;

  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { clear(); }

  // When it next wants to be shown: never, if nobody can see it.
  [[nodiscard]] Clock::time_point next_time() const {
    return on_terminal_ ? Clock::now() + std::chrono::milliseconds(200) : Clock::time_point::max();
  }

  void show(std::string_view text) {
    if (on_terminal_) fmt::print(stderr, "\r{}\x1b[K", text);
    is_shown_ = on_terminal_;
  }

  void clear() {
    if (is_shown_) std::fputs("\r\x1b[K", stderr);
    is_shown_ = false;
  }

 private:
  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  bool is_shown_ = false;
};

}  // namespace undercroft
