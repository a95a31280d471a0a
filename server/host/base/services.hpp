// What all the worlds of a host share.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>

#include "server/host/base/crash_note.hpp"
#include "server/host/base/memory.hpp"
#include "server/host/base/options.hpp"
#include "server/host/threads/workers.hpp"
#include "server/store/store.hpp"

namespace undercroft::hosting {

struct Counters {
  std::atomic<std::uint64_t> viewers = 0;
  std::atomic<std::uint64_t> ticks = 0;
  std::atomic<std::uint64_t> replayed_ticks = 0;
  std::atomic<std::uint64_t> commands = 0;
  std::atomic<std::uint64_t> frames = 0;
  std::atomic<std::uint64_t> dropped_frames = 0;
  std::atomic<std::uint64_t> faults = 0;
};

struct Services {
  HostOptions options;
  Counters counters;
  MemoryBudget memory{options.max_memory_bytes};
  CrashNote crash_note{options.data_folder};
  std::stop_source stopping;
  // Two pools, so that no number of replays and posted runs can queue ahead of a world's ticks.
  Workers request_workers{options.threads, background};
  Workers world_workers{options.threads};
  std::unique_ptr<Store> store;

  void warn(const std::string& world, const std::string& message) const {
    if (options.warn) options.warn(world, message);
  }
};

inline Problem memory_full() {
  return {.kind = Problem::Kind::unavailable,
          .code = "memory_full",
          .detail = "this does not fit within the server's limit on memory; delete a world, or raise --max-memory"};
}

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
