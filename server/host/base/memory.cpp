#include "server/host/base/memory.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <exception>
#include <new>
#include <thread>
#include <utility>

#include <malloc.h>

#include "server/host/base/options.hpp"

#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, bytes)
#define ASAN_UNPOISON_MEMORY_REGION(address, bytes)
#endif

namespace undercroft::hosting {

// An account's count. It lives for as long as any block is charged to it, which may be longer than the host.
struct Ledger {
  Ledger* const parent = nullptr;
  MemoryBudget* const budget = nullptr;  // Used only inside a scope, when it still exists.
  std::atomic<std::uint64_t> bytes = 0;
  std::atomic<std::uint64_t> limit_bytes = UINT64_MAX;
  std::atomic<std::uint64_t> references = 1;  // From accounts, children and blocks.
  std::atomic<std::uint64_t> peak_bytes = 0;  // Since the last trim. Kept only by the root.
};

namespace {

// An account this small is refused last, so that a greedy neighbour cannot starve ordinary work.
constexpr std::uint64_t small_account_bytes = mebibyte;
// One this small is let past its share, so that one guest's download does not refuse another's every request.
constexpr std::uint64_t trivial_bytes = mebibyte / 16;

// It stands just before each block.
struct alignas(std::max_align_t) BlockHeader {
  Ledger* ledger;
  std::uint64_t bytes;
};

constinit thread_local const MemoryScope* current_scope = nullptr;

// A block this large is a mapping of its own, which goes back to the system when it is freed.
constexpr std::uint64_t mapped_bytes = 4 * mebibyte;

// All that has been freed since the last trim, and so the most that malloc can be keeping unused.
constinit std::atomic<std::uint64_t> untrimmed_bytes = 0;

void note_freed(std::uint64_t bytes) {
  constinit thread_local std::uint64_t unreported_bytes = 0;
  if (bytes < mapped_bytes) unreported_bytes += bytes;
  if (unreported_bytes >= mebibyte / 4) untrimmed_bytes += std::exchange(unreported_bytes, 0);
}

void trim_heap() {
  untrimmed_bytes = 0;
  malloc_trim(0);
}

// A parent hears only of whole pages, so that threads seldom write to the count that they all share.
constexpr std::uint64_t whole_pages(std::uint64_t bytes) { return bytes & ~std::uint64_t{4095}; }

void charge(Ledger* ledger, std::uint64_t bytes) {
  for (; ledger != nullptr && bytes != 0; ledger = ledger->parent) {
    const std::uint64_t before = ledger->bytes.fetch_add(bytes, std::memory_order_relaxed);
    bytes = whole_pages(before + bytes) - whole_pages(before);
  }
}

void refund(Ledger* ledger, std::uint64_t bytes) {
  for (; ledger != nullptr && bytes != 0; ledger = ledger->parent) {
    const std::uint64_t before = ledger->bytes.fetch_sub(bytes, std::memory_order_relaxed);
    if (ledger->parent == nullptr && before > ledger->peak_bytes) ledger->peak_bytes = before;
    bytes = whole_pages(before) - whole_pages(before - bytes);
  }
}

void release(Ledger* ledger) {
  while (ledger != nullptr && --ledger->references == 0) delete std::exchange(ledger, ledger->parent);
}

// A count that another thread has refunded ahead of a charge is below zero for a moment.
std::uint64_t bytes_in(const Ledger& ledger) {
  return std::max<std::int64_t>(0, static_cast<std::int64_t>(ledger.bytes.load(std::memory_order_relaxed)));
}

// Charges for a block that may be refused.
void charge_within_limits(Ledger& ledger, std::uint64_t bytes, Priority priority) {
  MemoryBudget& budget = *ledger.budget;
  const std::uint64_t wanted_bytes = bytes_in(ledger) + bytes;
  const std::uint64_t ceiling = budget.ceiling_bytes(priority, wanted_bytes);
  // Two threads may see room for one, so each looks again once it has charged.
  const auto is_charged = [&] {
    if (budget.used_bytes() + bytes > ceiling) return false;
    charge(&ledger, bytes);
    if (budget.used_bytes() <= ceiling) return true;
    refund(&ledger, bytes);
    return false;
  };
  for (const Ledger* share = &ledger; share != nullptr && wanted_bytes > trivial_bytes; share = share->parent) {
    if (bytes_in(*share) + bytes > share->limit_bytes) throw ShareExceeded();
  }
  const bool may_wait = priority != Priority::optional && wanted_bytes <= ceiling;
  if (!is_charged() && !(may_wait && budget.make_room(priority, std::cref(is_charged))))
    throw MemoryRefused(wanted_bytes);
  // A burst can free and take far more than the limit between two of the host's own trims.
  const std::uint64_t unused_bytes = untrimmed_bytes.load(std::memory_order_relaxed);
  if (unused_bytes > 8 * mebibyte && budget.used_bytes() + unused_bytes > budget.limit_bytes + (8 * mebibyte))
    trim_heap();
}

}  // namespace

void* allocate(std::size_t bytes, std::size_t alignment) {
  constexpr std::uint64_t malloc_overhead_bytes = 16;
  if (bytes > PTRDIFF_MAX) throw std::bad_alloc();
  const std::size_t offset = std::max(alignment, sizeof(BlockHeader));
  const MemoryScope* const scope = current_scope;
  const BlockHeader header{.ledger = scope != nullptr ? scope->account_.ledger_ : nullptr,
                           .bytes = bytes + offset + malloc_overhead_bytes};
  if (scope != nullptr) {
    // A destructor that allocates while the stack unwinds must not be made to throw.
    if (scope->priority_ == Priority::essential || std::uncaught_exceptions() > 0) {
      charge(header.ledger, header.bytes);
    } else {
      if (scope->is_cancelled_ && scope->is_cancelled_()) throw std::bad_alloc();
      charge_within_limits(*header.ledger, header.bytes, scope->priority_);
    }
  }
  void* const block = offset == sizeof header ? std::malloc(offset + bytes) : memalign(alignment, offset + bytes);
  if (block == nullptr) {
    refund(header.ledger, header.bytes);
    throw std::bad_alloc();
  }
  if (header.ledger != nullptr) header.ledger->references.fetch_add(1, std::memory_order_relaxed);
  void* const memory = static_cast<std::byte*>(block) + offset;
  static_cast<BlockHeader*>(memory)[-1] = header;
  ASAN_POISON_MEMORY_REGION(block, offset);
  return memory;
}

static void deallocate(void* memory, std::size_t alignment) {
  if (memory == nullptr) return;
  const std::size_t offset = std::max(alignment, sizeof(BlockHeader));
  void* const block = static_cast<std::byte*>(memory) - offset;
  ASAN_UNPOISON_MEMORY_REGION(block, offset);
  const BlockHeader header = static_cast<BlockHeader*>(memory)[-1];
  std::free(block);
  note_freed(header.bytes);
  refund(header.ledger, header.bytes);
  release(header.ledger);
}

MemoryAccount::MemoryAccount(const MemoryAccount& other) noexcept : ledger_(other.ledger_) { ++ledger_->references; }

MemoryAccount::~MemoryAccount() { release(ledger_); }

MemoryAccount MemoryAccount::open_child() const {
  MemoryAccount child(new Ledger{.parent = ledger_, .budget = ledger_->budget});
  ++ledger_->references;
  return child;
}

std::uint64_t MemoryAccount::bytes() const { return bytes_in(*ledger_); }

void MemoryAccount::limit_to(std::uint64_t bytes) const { ledger_->limit_bytes = bytes; }

MemoryScope::MemoryScope(const MemoryAccount& account, Priority priority, std::function<bool()> is_cancelled)
    : account_(account),
      priority_(priority),
      is_cancelled_(std::move(is_cancelled)),
      outer_(std::exchange(current_scope, this)) {}

MemoryScope::~MemoryScope() { current_scope = outer_; }

MemoryBudget::MemoryBudget(std::uint64_t limit) : limit_bytes(limit), total_(new Ledger{.budget = this}) {
  // Fixed thresholds stop malloc from raising them, after which each thread would keep up to 64 MiB that it had freed.
  mallopt(M_MMAP_THRESHOLD, mapped_bytes);
  mallopt(M_TRIM_THRESHOLD, mapped_bytes);
}

std::uint64_t MemoryBudget::ceiling_bytes(Priority priority, std::uint64_t account_bytes) const {
  const std::uint64_t for_worlds = limit_bytes + (limit_bytes / 8) + (16 * mebibyte);
  if (account_bytes <= small_account_bytes) return for_worlds + (8 * mebibyte);
  return priority == Priority::request ? limit_bytes + (8 * mebibyte) : for_worlds;
}

bool MemoryBudget::make_room(Priority priority, const std::function<bool()>& fits) {
  using namespace std::chrono_literals;
  const int worlds = priority == Priority::world ? 1 : 0;
  const std::uint64_t shortage = ++shortages;
  const auto may_improve = [&] { return shortages_handled < shortage || (worlds > 0 && running_requests > 0); };
  const auto deadline = std::chrono::steady_clock::now() + 3s;
  waiting_worlds_ += worlds;
  bool has_room = false;
  for (bool is_last_try = false; !has_room && !is_last_try; has_room = fits()) {
    std::this_thread::sleep_for(1ms);
    is_last_try = !may_improve() || std::chrono::steady_clock::now() >= deadline;
  }
  waiting_worlds_ -= worlds;
  return has_room;
}

bool MemoryBudget::must_give_way(const MemoryAccount& account) const {
  return waiting_worlds_ > 0 && account.bytes() > small_account_bytes;
}

void MemoryBudget::trim() {
  std::atomic<std::uint64_t>& peak_bytes = total_.ledger_->peak_bytes;
  if (peak_bytes < used_bytes() + std::max(12 * mebibyte, limit_bytes / 32)) return;
  peak_bytes = 0;
  trim_heap();
}

}  // namespace undercroft::hosting

using undercroft::hosting::allocate;
using undercroft::hosting::deallocate;

// The standard library's own array and nothrow forms would call the plain ones, but those of a sanitizer do not.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,readability-named-parameter)
void* operator new(std::size_t bytes) { return allocate(bytes, 1); }
void* operator new[](std::size_t bytes) { return allocate(bytes, 1); }
void* operator new(std::size_t bytes, std::align_val_t to) { return allocate(bytes, std::to_underlying(to)); }
void* operator new[](std::size_t bytes, std::align_val_t to) { return allocate(bytes, std::to_underlying(to)); }
void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept {
  try {
    return allocate(bytes, 1);
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}
void* operator new[](std::size_t bytes, const std::nothrow_t& tag) noexcept { return operator new(bytes, tag); }
void operator delete(void* memory) noexcept { deallocate(memory, 1); }
void operator delete[](void* memory) noexcept { deallocate(memory, 1); }
void operator delete(void* memory, std::size_t) noexcept { deallocate(memory, 1); }
void operator delete[](void* memory, std::size_t) noexcept { deallocate(memory, 1); }
void operator delete(void* memory, const std::nothrow_t&) noexcept { deallocate(memory, 1); }
void operator delete[](void* memory, const std::nothrow_t&) noexcept { deallocate(memory, 1); }
void operator delete(void* memory, std::align_val_t to) noexcept { deallocate(memory, std::to_underlying(to)); }
void operator delete[](void* memory, std::align_val_t to) noexcept { deallocate(memory, std::to_underlying(to)); }
void operator delete(void* memory, std::size_t, std::align_val_t to) noexcept { operator delete(memory, to); }
void operator delete[](void* memory, std::size_t, std::align_val_t to) noexcept { operator delete(memory, to); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name,readability-named-parameter)
