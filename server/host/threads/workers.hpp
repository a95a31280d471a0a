// The threads that run worlds and long work.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>

namespace undercroft::hosting {

using Clock = std::chrono::steady_clock;
using Job = std::move_only_function<void()>;  // must not throw

// How long a piece of long work holds its thread before it lets others have a turn.
inline constexpr Clock::duration slice_time = std::chrono::milliseconds(2);

class Workers {
 public:
  explicit Workers(std::size_t threads);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  void post(Job job);
  void post_at(Clock::time_point time, Job job);
  // Calls `slice` again, behind other work, for as long as it returns true.
  void post_slices(std::move_only_function<bool()> slice);

  // Blocks until no posted job is left; those that wait for a time do not count.
  void drain();
  // Finishes the posted jobs and ends the threads. Those that wait for a time never run. Any that is posted later runs
  // at once on its poster's thread: left waiting, it would keep alive whatever it holds, and never answer its caller.
  void stop();

 private:
  struct Pool;

  std::atomic<std::size_t> unfinished_ = 0;
  std::atomic<bool> is_stopping_ = false;
  std::unique_ptr<Pool> pool_;
};

}  // namespace undercroft::hosting
