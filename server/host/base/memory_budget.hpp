// Shares a limit on memory among simulations, by their own estimates.
#pragma once

#include <atomic>
#include <cstdint>
#include <utility>

#include "proto/messages/problem.hpp"

namespace undercroft::hosting {

struct MemoryBudget {
  std::uint64_t limit_bytes = 0;
  std::atomic<std::uint64_t> used_bytes = 0;

  [[nodiscard]] bool has_room_for(std::uint64_t bytes) const { return used_bytes + bytes <= limit_bytes; }
};

class MemoryLease {
 public:
  explicit MemoryLease(MemoryBudget& budget) : budget_(&budget) {}
  MemoryLease(MemoryLease&& other) noexcept : budget_(other.budget_), bytes_(std::exchange(other.bytes_, 0)) {}
  MemoryLease& operator=(MemoryLease&&) = delete;
  ~MemoryLease() { resize(0); }

  // Always takes effect. False when it grew, and the budget is now overdrawn.
  bool resize(std::uint64_t bytes) {
    const std::uint64_t before = std::exchange(bytes_, bytes);
    return bytes == before || (budget_->used_bytes += bytes - before) <= budget_->limit_bytes || bytes < before;
  }

 private:
  MemoryBudget* budget_;
  std::uint64_t bytes_ = 0;
};

inline Problem memory_full() {
  return {.kind = Problem::Kind::unavailable,
          .code = "memory_full",
          .detail = "this does not fit within the server's limit on memory; delete a world, or raise --max-memory"};
}

}  // namespace undercroft::hosting
