// A host's settings and limits, and the figures that it reports.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

namespace undercroft {

inline constexpr std::uint64_t mebibyte = 1U << 20U;

inline constexpr std::int64_t guest_commands_per_second = 50;  // For each token of a world.
inline constexpr std::size_t max_guest_replays = 32;           // For the guests of one world together.

struct HostOptions {
  std::filesystem::path data_folder;
  std::size_t threads = 2;
  std::size_t max_worlds = 10'000;
  std::uint64_t max_memory_bytes = 4096 * mebibyte;
  std::uint64_t max_disk_bytes = 16384 * mebibyte;
  std::uint64_t max_world_disk_bytes = 1024 * mebibyte;  // of one world's history
  std::int64_t max_ticks_per_request = 100'000'000;
  std::size_t max_guest_connections = 2500;                       // for each world
  std::chrono::milliseconds idle_time = std::chrono::minutes(5);  // then an unused stored world leaves memory
  // Told of what an operator should know: a fault, a damaged world, a failed write. Called on any thread.
  std::function<void(const std::string& world, const std::string& message)> warn;
};

struct HostStats {
  std::uint64_t worlds = 0;
  std::uint64_t loaded_worlds = 0;
  std::uint64_t running_worlds = 0;
  std::uint64_t viewers = 0;
  std::uint64_t memory_bytes = 0;
  std::uint64_t disk_bytes = 0;
  // Totals since the start.
  std::uint64_t ticks = 0;
  std::uint64_t replayed_ticks = 0;
  std::uint64_t commands = 0;
  std::uint64_t frames = 0;
  std::uint64_t dropped_frames = 0;
  std::uint64_t commits = 0;
  std::uint64_t faults = 0;
};

}  // namespace undercroft
