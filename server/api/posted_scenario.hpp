// The scenario that a request means: its body, or a saved or built-in one that it names.
#pragma once

#include <optional>
#include <string>

#include "server/api/handlers.hpp"

namespace undercroft::api {

Task<std::string> fetch_named_scenario(Host& host, std::string name);
Task<std::string> fetch_posted_scenario(Request& request, std::optional<std::string> name);

}  // namespace undercroft::api
