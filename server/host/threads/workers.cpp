#include "server/host/threads/workers.hpp"

#include <atomic>
#include <future>
#include <system_error>
#include <utility>
#include <vector>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/strand.hpp>

namespace undercroft::hosting {

namespace asio = boost::asio;

using PoolExecutor = asio::io_context::executor_type;

struct Workers::Pool {
  asio::io_context context;
  asio::executor_work_guard<PoolExecutor> keep_running{context.get_executor()};
  std::atomic<std::size_t> unfinished_jobs = 0;
  std::atomic<std::size_t> running_jobs = 0;
  std::atomic<std::size_t> begun_jobs = 0;
  std::size_t begun_jobs_at_last_look = 0;
  std::vector<std::future<void>> threads;
  std::vector<std::future<void>> spare_threads;

  void run(Job job) {
    ++begun_jobs;
    ++running_jobs;
    std::exchange(job, nullptr)();
    --running_jobs;
    if (--unfinished_jobs == 0) unfinished_jobs.notify_all();
  }

  template <class Executor>
  void post(const Executor& executor, Job job) {
    ++unfinished_jobs;
    asio::post(executor, [this, job = std::move(job)]() mutable { run(std::move(job)); });
  }
};

Workers::Workers(std::size_t threads) : pool_(std::make_unique<Pool>()) {
  while (pool_->threads.size() < threads) {
    pool_->threads.push_back(std::async(std::launch::async, [&context = pool_->context] { context.run(); }));
  }
}

Workers::~Workers() {
  pool_->context.stop();
  pool_->spare_threads.clear();
}

void Workers::post(Job job) { pool_->post(pool_->context.get_executor(), std::move(job)); }

void Workers::relieve() {
  using namespace std::chrono_literals;
  constexpr std::size_t most_spare_threads = 16;
  Pool& pool = *pool_;
  std::erase_if(pool.spare_threads, [](const auto& spare) { return spare.wait_for(0s) == std::future_status::ready; });
  const std::size_t begun = pool.begun_jobs;
  const bool is_stuck = std::exchange(pool.begun_jobs_at_last_look, begun) == begun &&
                        pool.running_jobs >= pool.threads.size() + pool.spare_threads.size();
  if (!is_stuck || pool.spare_threads.size() == most_spare_threads) return;
  try {
    pool.spare_threads.push_back(std::async(std::launch::async, [&pool] {
      while (pool.running_jobs >= pool.threads.size() && !pool.context.stopped()) pool.context.run_one_for(100ms);
    }));
  } catch (const std::system_error&) {
    return;  // The system has no thread to give, so jobs wait for those that there are.
  }
}

void Workers::drain() {
  for (std::size_t left = pool_->unfinished_jobs; left != 0; left = pool_->unfinished_jobs) {
    pool_->unfinished_jobs.wait(left);
  }
}

struct Strand::Executor {
  asio::strand<PoolExecutor> strand;
};

Strand::Strand(Workers& workers) : pool_(*workers.pool_), executor_(new Executor{asio::make_strand(pool_.context)}) {}

Strand::~Strand() = default;

void Strand::post(Job job) const { pool_.post(executor_->strand, std::move(job)); }

void Strand::post_at(Clock::time_point time, Job job) const {
  using Timer = asio::steady_timer::rebind_executor<asio::strand<PoolExecutor>>::other;
  auto timer = std::make_unique<Timer>(executor_->strand, time);
  Timer& waiting = *timer;
  waiting.async_wait([&pool = pool_, timer = std::move(timer), job = std::move(job)](auto /*error*/) mutable {
    ++pool.unfinished_jobs;
    pool.run(std::move(job));
  });
}

}  // namespace undercroft::hosting
