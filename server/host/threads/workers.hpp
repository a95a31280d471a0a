// Pools of threads, and strands on them. They are Asio's, kept behind this header because Asio is slow to compile.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>

#include "server/host/threads/scheduling.hpp"

namespace undercroft::hosting {

using Clock = std::chrono::steady_clock;
using Job = std::move_only_function<void()>;  // Must not throw.

// How long a piece of long work holds its thread before it lets others have a turn.
inline constexpr Clock::duration slice_time = std::chrono::milliseconds(2);

class Workers {
 public:
  explicit Workers(std::size_t threads, Scheduling scheduling = foreground);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();  // Jobs that have not begun never run.

  void post(Job job);

  // A tick cannot be cut into slices, and may take seconds. If every thread has been in one job since the last call,
  // this adds a spare thread, which stays for as long as they are all busy.
  void relieve();

  // Blocks until no posted job is left. Those that wait for a time do not count.
  void drain();

 private:
  friend class Strand;
  struct Pool;

  std::unique_ptr<Pool> pool_;
};

// Runs its jobs on a pool, one at a time and in order. It gives way to the pool's other work after each.
class Strand {
 public:
  explicit Strand(Workers& workers);
  Strand(const Strand&) = delete;
  Strand& operator=(const Strand&) = delete;

  void post(Job job) const;
  void post_at(Clock::time_point time, Job job) const;

 private:
  struct Queue;

  std::shared_ptr<Queue> queue_;
};

}  // namespace undercroft::hosting
