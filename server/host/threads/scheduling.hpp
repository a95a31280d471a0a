// What the kernel is told about a thread, so that on a busy machine a live world's request does not wait behind a
// replay at each hop from thread to thread.
#pragma once

#include <chrono>

namespace undercroft::hosting {

struct Scheduling {
  int niceness = 0;  // Added to the thread's own.
  // Since Linux 6.12, a thread that wakes takes the core from one with a longer slice. Older kernels ignore it.
  std::chrono::nanoseconds time_slice{};
};

// Together they take a third off a quiet world's wait in greed_bench.mjs.
inline constexpr Scheduling foreground{.time_slice = std::chrono::microseconds(100)};
inline constexpr Scheduling background{.niceness = 10, .time_slice = std::chrono::milliseconds(20)};

// Threads that it starts later inherit this. It is only a hint, so a refusal is passed over.
void schedule_this_thread(Scheduling scheduling);

}  // namespace undercroft::hosting
