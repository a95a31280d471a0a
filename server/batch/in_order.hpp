// Numbered pieces of work, done on many threads and handed over in order, so that nothing depends on how many.
#pragma once

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <exception>
#include <expected>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "core/base/units.hpp"

namespace undercroft {

// Told how much is done, and of how much.
using Progress = std::function<void(i64 done, i64 total)>;

// Asio's pool with a queue of futures wakes a thread for each result, which adds 10% to pieces of 13 microseconds,
// about a small test's run. A thread for each piece, as std::async gives, adds 18% even to pieces of 280.
template <class Result>
class OrderedPool {
 public:
  OrderedPool(i64 count, i64 jobs) : count_(count), most_waiting_(jobs * waiting_per_job) {}

  // The thread that finishes the oldest piece hands it over, so none waits on another while there is work.
  void serve(auto& work, auto& take) {
    std::unique_lock lock(mutex_);
    while (true) {
      has_room_.wait(lock, [&] { return error_ || std::ssize(waiting_) < most_waiting_; });
      const i64 index = taken_ + std::ssize(waiting_);
      if (error_ || index == count_) return;
      std::optional<Attempt>& place = waiting_.emplace_back();
      lock.unlock();
      Attempt result = attempt(work, index);
      lock.lock();
      place = std::move(result);
      hand_over(take);
    }
  }

  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  using Attempt = std::expected<Result, std::exception_ptr>;
  static constexpr i64 waiting_per_job = 256;

  static Attempt attempt(auto& work, i64 index) {
    try {
      return work(index);
    } catch (...) {
      return std::unexpected(std::current_exception());
    }
  }

  void hand_over(auto& take) {
    try {
      for (; !error_ && !waiting_.empty() && waiting_.front(); waiting_.pop_front()) {
        Attempt& oldest = *waiting_.front();
        if (!oldest) std::rethrow_exception(oldest.error());
        take(taken_++, std::move(*oldest));
      }
    } catch (...) {
      error_ = std::current_exception();
    }
    has_room_.notify_all();
  }

  i64 count_;
  i64 most_waiting_;
  i64 taken_ = 0;
  std::deque<std::optional<Attempt>> waiting_;
  std::exception_ptr error_;
  std::mutex mutex_;
  std::condition_variable has_room_;
};

// Calls `take(index, work(index))` for each index from 0, one call of `take` at a time. Each thread has its own copy of
// `work`. The exception of the lowest index is rethrown, after all before it have been taken.
template <class Work, class Take>
void run_in_order(i64 count, i64 jobs, Work work, Take take) {
  OrderedPool<std::invoke_result_t<Work&, i64>> pool(count, jobs);
  {
    std::vector<std::jthread> helpers;
    for (i64 job = 1; job < std::min(jobs, count); ++job) {
      helpers.emplace_back([&pool, &take, work]() mutable { pool.serve(work, take); });
    }
    pool.serve(work, take);
  }
  pool.rethrow();
}

}  // namespace undercroft
