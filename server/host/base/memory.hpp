// Counts memory where it is taken. This replaces operator new: inside a MemoryScope, each block is charged to the
// scope's account until it is freed, on whichever thread that happens. Past the budget, operator new throws.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <new>

namespace undercroft::hosting {

class MemoryBudget;
struct Ledger;

// Copies share one count.
class MemoryAccount {
 public:
  MemoryAccount(const MemoryAccount& other) noexcept;
  MemoryAccount& operator=(const MemoryAccount&) = delete;
  ~MemoryAccount();

  // A new account, whose bytes also count in this one.
  [[nodiscard]] MemoryAccount open_child() const;
  [[nodiscard]] std::uint64_t bytes() const;
  // Requests that would take it past this are refused with ShareExceeded.
  void limit_to(std::uint64_t bytes) const;

 private:
  friend class MemoryBudget;
  friend void* allocate(std::size_t bytes, std::size_t alignment);
  explicit MemoryAccount(Ledger* ledger) : ledger_(ledger) {}

  Ledger* ledger_;
};

// Who is refused first as memory runs out.
enum class Priority : std::uint8_t {
  request,    // Just past the limit.
  world,      // An eighth past it, and only after requests have been told to give way.
  optional,   // As a world, but at once: it is not worth making room for.
  essential,  // Never. This is for small amounts, in code that cannot be abandoned halfway.
};

struct MemoryRefused : std::bad_alloc {
  explicit MemoryRefused(std::uint64_t wanted) : wanted_bytes(wanted) {}
  std::uint64_t wanted_bytes;  // What the account would have held.
};
struct ShareExceeded : std::bad_alloc {};

// It belongs to its thread, so it must not span a co_await. An allocation that can be refused may first block while
// room is made, so network threads open none but essential ones.
class MemoryScope {
 public:
  // Once `is_cancelled` holds, every allocation is refused. That stops work which has no point of its own to stop at.
  MemoryScope(const MemoryAccount& account, Priority priority, std::function<bool()> is_cancelled = {});
  MemoryScope(const MemoryScope&) = delete;
  MemoryScope& operator=(const MemoryScope&) = delete;
  ~MemoryScope();

 private:
  friend void* allocate(std::size_t bytes, std::size_t alignment);

  MemoryAccount account_;
  Priority priority_;
  std::function<bool()> is_cancelled_;
  const MemoryScope* outer_;
};

class MemoryBudget {
 public:
  explicit MemoryBudget(std::uint64_t limit);

  [[nodiscard]] MemoryAccount open_account() const { return total_.open_child(); }
  [[nodiscard]] std::uint64_t used_bytes() const { return total_.bytes(); }
  [[nodiscard]] std::uint64_t ceiling_bytes(Priority priority, std::uint64_t account_bytes) const;

  // Asks for unused memory to be given back, and blocks until `fits` or until there is no more to come. Once `fits`
  // has held it is not called again.
  bool make_room(Priority priority, const std::function<bool()>& fits);
  // Whether a request with this account should stop, because a world is waiting for memory.
  [[nodiscard]] bool must_give_way(const MemoryAccount& account) const;
  // Hands freed memory back to the system, once there is enough to matter. Left alone, malloc keeps it for the thread
  // that took it, and the process grows to the sum of every thread's peak.
  void trim();

  const std::uint64_t limit_bytes;
  std::atomic<std::uint64_t> world_bytes = 0;  // Of the worlds in memory, as each last reported.
  std::atomic<std::uint64_t> loaded_worlds = 0;
  std::atomic<std::uint64_t> running_requests = 0;
  // `make_room` raises the first. The host unloads the unused worlds, and then brings the second up to it.
  std::atomic<std::uint64_t> shortages = 0;
  std::atomic<std::uint64_t> shortages_handled = 0;

 private:
  MemoryAccount total_;
  std::atomic<int> waiting_worlds_ = 0;
};

}  // namespace undercroft::hosting
