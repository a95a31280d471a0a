// Lets a world in memory arrange its own later work. Each job runs on the world's strand, and is dropped if the world
// has left memory by then, so it may point into it.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "server/host/threads/workers.hpp"

namespace undercroft::hosting {

class WorldHandle;

class WorldExecutor {
 public:
  WorldExecutor(std::weak_ptr<WorldHandle> world, std::uint64_t generation)
      : world_(std::move(world)), generation_(generation) {}

  void soon(Job job) const;
  void at(Clock::time_point time, Job job) const;

 private:
  std::weak_ptr<WorldHandle> world_;
  std::uint64_t generation_;  // How often the world had left memory when this was made.
};

}  // namespace undercroft::hosting
