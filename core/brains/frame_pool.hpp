// Memory for coroutine frames, so that a steady tick allocates nothing. Where a behaviour ends and starts again at
// every turn, as `go_to` does at its goal or `chase` with no target, a turn takes a fifth less time than with `new`.
#pragma once

#include <array>
#include <cstddef>
#include <memory_resource>
#include <new>
#include <utility>

#include "core/base/check.hpp"

namespace undercroft {

class FramePool {
 public:
  // Frames are made and destroyed only while one of these names their pool. That spares each a pointer to it.
  class Scope {
   public:
    explicit Scope(FramePool& pool) : outer_(std::exchange(current, &pool)) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { current = outer_; }

   private:
    FramePool* outer_;
  };

  static void* allocate(std::size_t bytes) {
    ensure(bytes <= largest_bytes, "a behaviour's frame fits the pool");
    Link*& free = current->free_[grains_in(bytes)];
    if (free == nullptr) [[unlikely]] {
      return current->memory_.allocate(grains_in(bytes) * grain_bytes, grain_bytes);
    }
    return std::exchange(free, free->next);
  }

  static void release(void* frame, std::size_t bytes) {
    Link*& free = current->free_[grains_in(bytes)];
    free = new (frame) Link{free};
  }

 private:
  struct Link {
    Link* next;
  };
  static constexpr std::size_t grain_bytes = alignof(std::max_align_t);
  static constexpr std::size_t largest_bytes = 2048;
  static constexpr std::size_t grains_in(std::size_t bytes) { return (bytes + grain_bytes - 1) / grain_bytes; }

  static constinit inline thread_local FramePool* current = nullptr;
  std::pmr::monotonic_buffer_resource memory_;
  std::array<Link*, (largest_bytes / grain_bytes) + 1> free_{};
};

}  // namespace undercroft
