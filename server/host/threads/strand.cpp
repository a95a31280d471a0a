#include "server/host/threads/strand.hpp"

#include <utility>

namespace undercroft::hosting {

void Strand::post(Job job) {
  std::unique_lock lock(mutex_);
  waiting_.push_back(std::move(job));
  if (!std::exchange(busy_, true)) {
    lock.unlock();
    end_turn();
  }
}

void Strand::dispatch(Job job) {
  std::unique_lock lock(mutex_);
  if (std::exchange(busy_, true)) {
    waiting_.push_back(std::move(job));
    return;
  }
  lock.unlock();
  job();
  end_turn();
}

void Strand::run_waiting() {
  std::unique_lock lock(mutex_);
  std::vector<Job> jobs = std::exchange(waiting_, {});
  lock.unlock();
  for (Job& job : jobs) {
    job();
  }
  end_turn();
}

void Strand::end_turn() {
  std::unique_lock lock(mutex_);
  busy_ = !waiting_.empty();
  if (busy_) {
    lock.unlock();
    workers_.post([self = shared_from_this()] { self->run_waiting(); });
  }
}

}  // namespace undercroft::hosting
