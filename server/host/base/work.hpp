// The work that one request does off its own thread. It is counted here: its memory against the budget and, for a
// guest, its time and memory against the guests' share. It stops once nobody wants it.
#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <type_traits>
#include <utility>

#include "server/host/base/guests.hpp"
#include "server/host/threads/await.hpp"

namespace undercroft::hosting {

struct Work {
  // Returns true while there is more to do. Each call should take about `slice_time`.
  using Slice = std::move_only_function<bool()>;

  Services& services;
  std::stop_token abandoned;
  std::stop_token world_ended;
  GuestShare::Seat guests;  // Null for the owner.
  Priority priority = Priority::request;
  MemoryAccount memory = guests ? guests->memory.open_child() : services.memory.open_account();

  // Calls `slice` on the request workers, in turn with other work, and destroys it there.
  Task<void> run_in_slices(Slice slice);
  void start_slices(Slice slice, Completion<void> done);

  template <class Function, class T = std::invoke_result_t<Function&>>
  Task<T> run(Function function) {
    std::optional<T> result;
    auto slice = [&result, function = std::move(function)]() mutable {
      result.emplace(function());
      return false;
    };
    co_await run_in_slices(std::move(slice));
    co_return std::move(result).value();
  }

  // Calls `function` on this thread, and counts it. A refusal of memory becomes a problem; a fault passes through.
  [[nodiscard]] OrProblem<void> attempt(const std::function<void()>& function, bool may_stop_midway = false) const;
};

}  // namespace undercroft::hosting
