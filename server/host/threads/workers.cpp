#include "server/host/threads/workers.hpp"

#include <utility>

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>

namespace undercroft::hosting {

struct Workers::Pool : boost::asio::thread_pool {
  using thread_pool::thread_pool;
};

Workers::Workers(std::size_t threads) : pool_(std::make_unique<Pool>(threads)) {}

Workers::~Workers() = default;

void Workers::post(Job job) {
  // Counted first, so that a stop() which is not seen here waits for the job.
  ++unfinished_;
  auto run = [this, job = std::move(job)]() mutable {
    std::exchange(job, nullptr)();
    if (--unfinished_ == 0) {
      unfinished_.notify_all();
    }
  };
  if (is_stopping_) {
    run();
  } else {
    boost::asio::post(pool_->get_executor(), std::move(run));
  }
}

void Workers::post_at(Clock::time_point time, Job job) {
  using Timer = boost::asio::steady_timer::rebind_executor<Pool::executor_type>::other;
  auto timer = std::make_unique<Timer>(pool_->get_executor(), time);
  Timer& waiting = *timer;
  waiting.async_wait([timer = std::move(timer), job = std::move(job)](boost::system::error_code) mutable { job(); });
}

void Workers::post_slices(std::move_only_function<bool()> slice) {
  post([this, slice = std::move(slice)]() mutable {
    if (slice()) {
      post_slices(std::move(slice));
    }
  });
}

void Workers::drain() {
  for (std::size_t left = unfinished_; left != 0; left = unfinished_) {
    unfinished_.wait(left);
  }
}

void Workers::stop() {
  is_stopping_ = true;
  drain();
  pool_->stop();
  pool_->join();
}

}  // namespace undercroft::hosting
