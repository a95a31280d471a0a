// The scenario that a request means: its body, or a saved or built-in one that it names.
#pragma once

#include <expected>
#include <string>

#include "server/api/handlers.hpp"

namespace undercroft::api {

Task<std::string> fetch_named_scenario(Host& host, std::string name);
Task<std::string> fetch_posted_scenario(Request& request, std::optional<std::string> name);

template <class T>
T or_invalid_scenario(std::expected<T, Mistakes> result) {
  if (!result) throw ProblemError(bad_input("invalid_scenario", std::move(result.error())));
  return std::move(*result);
}

}  // namespace undercroft::api
