// What all the worlds of a host share.
#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <new>
#include <stop_token>
#include <string>

#include "server/host/base/memory_budget.hpp"
#include "server/host/base/options.hpp"
#include "server/host/base/requests.hpp"
#include "server/host/threads/workers.hpp"
#include "server/store/store.hpp"

namespace undercroft::hosting {

struct Counters {
  std::atomic<std::uint64_t> viewers = 0;
  std::atomic<std::uint64_t> ticks = 0;
  std::atomic<std::uint64_t> commands = 0;
  std::atomic<std::uint64_t> frames = 0;
  std::atomic<std::uint64_t> dropped_frames = 0;
  std::atomic<std::uint64_t> faults = 0;
};

struct Services {
  HostOptions options;
  Counters counters;
  MemoryBudget memory{options.max_memory_bytes};
  std::stop_source stopping;
  Workers workers{options.threads};
  std::unique_ptr<Store> store;
  // Sends every unused world out of memory, and then runs the job on a worker.
  std::function<void(Job)> make_room;

  // Makes room first if it has to.
  void reserve(std::uint64_t bytes, Done<MemoryLease> done);

  void warn(const std::string& world, const std::string& message) const {
    if (options.warn) options.warn(world, message);
  }

  // For work that belongs to no world: what it throws becomes its answer.
  template <class T, class Work>
  OrProblem<T> contained(Work work) const {
    try {
      return work();
    } catch (const std::bad_alloc&) {
      return std::unexpected(memory_full());
    } catch (const std::exception& error) {
      warn("", error.what());
      return problem(Problem::Kind::fault, "internal_error", error.what());
    }
  }
};

inline Problem server_stopping() {
  return {.kind = Problem::Kind::unavailable, .code = "server_stopping", .detail = "the server is shutting down"};
}

inline Problem caller_gone() {
  return {.kind = Problem::Kind::unavailable, .code = "cancelled", .detail = "the client went away"};
}

inline Problem stream_ended() {
  return {.kind = Problem::Kind::unavailable, .code = "stream_ended", .detail = "this stream has ended; open another"};
}

inline Problem world_deleted() {
  return {.kind = Problem::Kind::not_found, .code = "world_deleted", .detail = "the world has been deleted"};
}

}  // namespace undercroft::hosting
