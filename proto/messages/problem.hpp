// Why a request failed, in the same words over REST and on the stream.
#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/mistake.hpp"

namespace undercroft {

struct Problem {
  enum class Kind : std::uint8_t {
    bad_input,
    forbidden,
    not_found,
    conflict,  // the request is well formed, but the world's state or its rules refuse it
    precondition_failed,
    unavailable,  // the server is full or stopping, or the caller has gone
    too_many_requests,
    no_space,
    fault,
  };

  Kind kind = Kind::fault;
  std::string code;
  std::string detail;
  Mistakes errors;
  int retry_after_s = 1;  // Sent as a header, when the same request may well succeed later.

  static constexpr auto fields() {
    return field_table(
               field("code", &Problem::code, "Stable; for programs").required(),
               field("detail", &Problem::detail, "For people").required(),
               field("errors", &Problem::errors, "Every mistake in the input. `?name` points at a query parameter"))
        .omissible();
  }
};

template <class T>
using OrProblem = std::expected<T, Problem>;

inline std::unexpected<Problem> problem(Problem::Kind kind, std::string code, std::string detail) {
  return std::unexpected(Problem{.kind = kind, .code = std::move(code), .detail = std::move(detail)});
}

// The first mistake is also the detail.
inline std::unexpected<Problem> bad_input(std::string code, Mistakes mistakes) {
  const Mistake& first = mistakes.front();
  std::string detail = first.pointer.empty() ? first.message : first.pointer + ": " + first.message;
  return std::unexpected(Problem{Problem::Kind::bad_input, std::move(code), std::move(detail), std::move(mistakes)});
}

inline std::unexpected<Problem> bad_parameter(std::string_view name, std::string message) {
  return bad_input("invalid_query", {{"?" + std::string(name), std::move(message)}});
}

}  // namespace undercroft
