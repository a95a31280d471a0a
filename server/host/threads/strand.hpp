// Runs jobs one at a time, in order. Unlike a strand, it can lend an idle turn to a thread outside the pool, which
// saves a small request two thread switches.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "server/host/threads/workers.hpp"

namespace undercroft::hosting {

class Strand : public std::enable_shared_from_this<Strand> {
 public:
  explicit Strand(Workers& workers) : workers_(workers) {}

  void post(Job job);      // on a worker, while there are any
  void dispatch(Job job);  // here and now, if nothing else is running or waiting

 private:
  void run_waiting();
  void end_turn();

  Workers& workers_;
  std::mutex mutex_;
  std::vector<Job> waiting_;
  bool busy_ = false;
};

}  // namespace undercroft::hosting
