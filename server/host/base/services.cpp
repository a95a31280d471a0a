#include "server/host/base/services.hpp"

#include <utility>

namespace undercroft::hosting {
namespace {

OrProblem<MemoryLease> lease_of(MemoryBudget& budget, std::uint64_t bytes) {
  MemoryLease lease(budget);
  if (!budget.has_room_for(bytes) || !lease.resize(bytes)) return std::unexpected(memory_full());
  return lease;
}

}  // namespace

void Services::reserve(std::uint64_t bytes, Done<MemoryLease> done) {
  OrProblem<MemoryLease> lease = lease_of(memory, bytes);
  if (lease || bytes > memory.limit_bytes) return done(std::move(lease));
  make_room([this, bytes, done = std::move(done)]() mutable { done(lease_of(memory, bytes)); });
}

}  // namespace undercroft::hosting
