// How a request's coroutine waits for another thread, and how it fails.
#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "proto/messages/problem.hpp"
#include "server/net/task.hpp"

namespace undercroft {

// Ends a request, which is then answered with the problem. Unlike any other exception, it is no sign of a fault.
struct ProblemError : std::exception {
  explicit ProblemError(Problem why) : problem(std::move(why)) {}
  explicit ProblemError(std::unexpected<Problem> why) : problem(std::move(why).error()) {}

  [[nodiscard]] const char* what() const noexcept override { return problem.detail.c_str(); }

  Problem problem;
};

template <class T>
T or_throw(OrProblem<T> result) {
  if (!result) throw ProblemError(std::move(result.error()));
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

template <class T>
T or_invalid_scenario(std::expected<T, Mistakes> result) {
  if (!result) throw ProblemError(bad_input("invalid_scenario", std::move(result.error())));
  return std::move(*result);
}

// Takes the result of work that was handed to another thread. It is called at most once, and must not block.
template <class T>
using Completion = std::move_only_function<void(OrProblem<T>)>;

namespace hosting {

// The result of work whose completion was dropped, as it is when a fault unwinds past it.
inline std::unexpected<Problem> unanswered() {
  return problem(Problem::Kind::fault, "world_fault", "a fault in the server stopped this request; see its log");
}

// Suspends the caller, and gives `start` a handle. When that is let go, the caller resumes on its own thread.
using Suspension = std::shared_ptr<void>;
Task<void> suspend(std::move_only_function<void(Suspension)> start);

void run_blocking(Task<void> task);

template <class T>
Task<void> store_result(Task<T> task, std::optional<T>& result) {
  result.emplace(co_await std::move(task));
}

}  // namespace hosting

// Calls `start` with a completion, and gives the value that this is called with, or throws the problem. Until then,
// the other thread may use the caller's local variables.
template <class T>
Task<T> completion_of(std::move_only_function<void(Completion<T>)> start) {
  std::optional<OrProblem<T>> result;
  auto begin = [&result, start = std::move(start)](hosting::Suspension caller) mutable {
    start([&result, caller = std::move(caller)](OrProblem<T> value) mutable {
      result.emplace(std::move(value));
      caller.reset();
    });
  };
  co_await hosting::suspend(std::move(begin));
  if (!result) throw ProblemError(hosting::unanswered());
  co_return or_throw(std::move(*result));
}

// Runs a task to its end, for a caller that is not a coroutine.
template <class T>
T wait_for(Task<T> task) {
  if constexpr (std::is_void_v<T>) {
    hosting::run_blocking(std::move(task));
  } else {
    std::optional<T> result;
    hosting::run_blocking(hosting::store_result(std::move(task), result));
    return std::move(result).value();
  }
}

}  // namespace undercroft
