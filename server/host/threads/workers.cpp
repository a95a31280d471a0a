#include "server/host/threads/workers.hpp"

#include <atomic>
#include <future>
#include <list>
#include <mutex>
#include <system_error>
#include <tuple>
#include <utility>
#include <vector>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/recycling_allocator.hpp>
#include <boost/asio/steady_timer.hpp>

namespace undercroft::hosting {

namespace asio = boost::asio;

using PoolExecutor = asio::io_context::executor_type;

struct Workers::Pool {
  Scheduling scheduling;
  asio::io_context context;
  asio::executor_work_guard<PoolExecutor> keep_running{context.get_executor()};
  std::atomic<std::size_t> unfinished_jobs = 0;
  std::atomic<std::size_t> running_jobs = 0;
  std::atomic<std::size_t> begun_jobs = 0;
  std::size_t begun_jobs_at_last_look = 0;
  std::vector<std::future<void>> threads;
  std::vector<std::future<void>> spare_threads;

  [[nodiscard]] std::future<void> start_thread(Job work) const {
    return std::async(std::launch::async, [this, work = std::move(work)]() mutable {
      schedule_this_thread(scheduling);
      work();
    });
  }

  void run(Job job) {
    ++begun_jobs;
    ++running_jobs;
    std::exchange(job, nullptr)();
    --running_jobs;
    if (--unfinished_jobs == 0) unfinished_jobs.notify_all();
  }
};

Workers::Workers(std::size_t threads, Scheduling scheduling) : pool_(std::make_unique<Pool>()) {
  Pool& pool = *pool_;
  pool.scheduling = scheduling;
  while (pool.threads.size() < threads) pool.threads.push_back(pool.start_thread([&pool] { pool.context.run(); }));
}

Workers::~Workers() {
  pool_->context.stop();
  pool_->spare_threads.clear();
}

void Workers::post(Job job) {
  ++pool_->unfinished_jobs;
  asio::post(pool_->context, [&pool = *pool_, job = std::move(job)]() mutable { pool.run(std::move(job)); });
}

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
    pool.spare_threads.push_back(pool.start_thread([&pool] {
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

// Asio's own strand runs all that is waiting before it lets go of its thread. Giving way after each job cuts the wait
// of a quiet world beside busy ones from 47 ms to 12 (the 99th percentile, beside stalled downloads in
// greed_bench.mjs).
struct Strand::Queue : std::enable_shared_from_this<Queue> {
  // The right to run the first job. One that a stopped pool drops takes the jobs along, as they may own the strand.
  struct Turn {
    explicit Turn(std::shared_ptr<Queue> of) : queue(std::move(of)) {}
    Turn(Turn&&) noexcept = default;
    ~Turn() {
      if (queue) std::ignore = std::exchange(queue->jobs, {});
    }
    void operator()() { std::exchange(queue, nullptr)->run_first(); }

    std::shared_ptr<Queue> queue;
  };

  explicit Queue(Workers::Pool& workers) : pool(workers) {}

  // Returns whether it is the first, which the caller must then start.
  bool add(Job job) {
    const std::scoped_lock lock(mutex);
    jobs.push_back(std::move(job));
    ++pool.unfinished_jobs;
    return jobs.size() == 1;
  }

  // A job keeps its place while it runs, so that those added meanwhile wait for it.
  void run_first() {
    std::unique_lock lock(mutex);
    Job job = std::move(jobs.front());
    lock.unlock();
    pool.run(std::move(job));
    lock.lock();
    jobs.pop_front();
    if (!jobs.empty()) post_first();
  }

  void post_first() { asio::post(pool.context, Turn(shared_from_this())); }

  Workers::Pool& pool;
  std::mutex mutex;
  std::list<Job, asio::recycling_allocator<Job>> jobs;  // Asio's allocator is outside the memory limit.
};

Strand::Strand(Workers& workers) : queue_(std::make_shared<Queue>(*workers.pool_)) {}

void Strand::post(Job job) const {
  if (queue_->add(std::move(job))) queue_->post_first();
}

void Strand::post_at(Clock::time_point time, Job job) const {
  auto timer = std::make_unique<asio::steady_timer>(queue_->pool.context, time);
  asio::steady_timer& waiting = *timer;
  waiting.async_wait([queue = queue_, timer = std::move(timer), job = std::move(job)](auto /*error*/) mutable {
    if (queue->add(std::move(job))) queue->run_first();
  });
}

}  // namespace undercroft::hosting
