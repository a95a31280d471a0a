// What the holders of one world's play, hero and watch tokens may use between them. Any thread may use it.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <memory>
#include <mutex>

#include "proto/messages/problem.hpp"
#include "server/host/base/services.hpp"

namespace undercroft::hosting {

// A token bucket of time: it fills by a second each second, and holds ten. Work is paid for afterwards, so it can be
// overdrawn.
class Allowance {
 public:
  [[nodiscard]] OrProblem<void> check(std::string_view what) const;
  void spend(Clock::duration time);

 private:
  mutable std::mutex mutex_;
  Clock::time_point full_at_;
};

// Spends twice the processor time that its thread uses while it lives, which holds guests to half a core.
class WorkMeter {
 public:
  explicit WorkMeter(Allowance* allowance);  // Null for the owner's work, which is free.
  WorkMeter(const WorkMeter&) = delete;
  WorkMeter& operator=(const WorkMeter&) = delete;
  ~WorkMeter();

 private:
  Allowance* allowance_;
  Clock::duration start_;
};

class GuestShare : public std::enable_shared_from_this<GuestShare> {
 public:
  explicit GuestShare(Services& services);

  // Each counts for as long as it is held, and throws ProblemError past its limit.
  using Seat = std::shared_ptr<GuestShare>;
  [[nodiscard]] Seat admit_connection();  // A stream, or a request that is under way.
  [[nodiscard]] Seat admit_replay();

  // These are paid for apart, so that neither a watcher nor an opponent can use up a player's commands.
  Allowance keeper_commands;
  Allowance hero_commands;
  Allowance queries;
  const MemoryAccount memory;
  const Strand strand;  // Their replays take turns on it, and so use one thread at most.

 private:
  Seat take_seat(std::atomic<std::size_t>& taken, std::size_t most, std::string_view what);

  const std::size_t most_connections_;
  std::atomic<std::size_t> connections_ = 0;
  std::atomic<std::size_t> replays_ = 0;
};

Problem too_many_requests(std::string_view what, Clock::duration wait = std::chrono::seconds(1));

}  // namespace undercroft::hosting
