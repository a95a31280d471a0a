// The coroutine that each state of a brain runs.
//
// A frame holds control flow only, and may be dropped at any yield: all that must last is in the creature.
// A leaf is a loop, and its yield ends the loop's body with no local alive, so resuming it is the same as starting it
// afresh, even for another creature. One frame therefore serves all who are in a state. If the state has nothing to
// test before it acts, the yield closes the turn itself, and does not even suspend when the next creature is alike.
//
// A longer behaviour is a straight sequence of awaited children, which fails if one of them does. The mind counts
// those that have finished, and after a reload they are skipped.
#pragma once

#include <coroutine>
#include <utility>

#include "core/brains/frame_pool.hpp"
#include "core/brains/transitions.hpp"
#include "core/brains/turns.hpp"

namespace undercroft {

class [[nodiscard]] Behaviour {
 public:
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;

  struct Yield : std::suspend_always {
    bool goes_on = false;
    [[nodiscard]] bool await_ready() const noexcept { return goes_on; }
  };

  struct promise_type {
    Turns* turns = nullptr;  // With `role`, for a leaf that runs on from turn to turn.
    Role role = 0;
    Handle child;  // Owned by the awaited temporary, which lives in this frame.
    Ticks wait = 0;
    Ending ending = Ending::none;
    u8 children = 0;

    static void* operator new(std::size_t bytes) { return FramePool::allocate(bytes); }
    static void operator delete(void* frame, std::size_t bytes) { FramePool::release(frame, bytes); }

    Behaviour get_return_object() { return Behaviour(Handle::from_promise(*this)); }
    static std::suspend_always initial_suspend() { return {}; }
    static std::suspend_always final_suspend() noexcept { return {}; }
    [[noreturn]] static void unhandled_exception() { throw; }

    Yield yield_value(Ticks ticks) {
      if (turns == nullptr) {
        wait = ticks;
        return {};
      }
      Turns::close(turns->self(), ticks);
      return {.goes_on = turns->open_next_alike(role)};
    }
    std::suspend_always await_transform(const Behaviour& awaited) {
      child = awaited.handle_;
      ++children;
      wait = 0;
      return {};
    }
    void return_value(Ending how) {
      ending = how;
      wait = 0;
    }
  };

  Behaviour() = default;
  Behaviour(Behaviour&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Behaviour& operator=(Behaviour&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Behaviour() {
    if (handle_) handle_.destroy();
  }

  explicit operator bool() const { return static_cast<bool>(handle_); }
  [[nodiscard]] bool is_leaf() const { return handle_.promise().children == 0; }
  [[nodiscard]] Ending ending() const { return handle_.promise().ending; }

  // These run to the next yield and return its wait, or 0 if the behaviour has ended.
  Ticks resume(Mind& mind) const { return drive(handle_, mind, 0); }
  [[nodiscard]] Ticks resume_leaf() const {
    handle_.resume();
    return handle_.promise().wait;
  }

  // Makes a leaf close its own turns, and take those of the same role that follow. It then returns `turn_closed` in
  // place of a wait. If it ends, the turn that it ended in is still open.
  static constexpr Ticks turn_closed = -1;
  void run_on(Turns& turns, Role role) {
    promise_type& promise = handle_.promise();
    promise.turns = &turns;
    promise.role = role;
    promise.wait = turn_closed;
  }

 private:
  explicit Behaviour(Handle handle) : handle_(handle) {}
  static Ticks drive(Handle parent, Mind& mind, std::size_t depth);

  Handle handle_;
};

}  // namespace undercroft
