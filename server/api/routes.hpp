// The route table. proto/contracts/openapi.json describes the same routes, and a test holds the two together.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/api/query.hpp"
#include "server/host/base/requests.hpp"
#include "server/net/server.hpp"

namespace undercroft::api {

struct Request;

// Of a command, a step, a patch or a fork: the same over REST as on the stream.
inline constexpr std::size_t max_message_bytes = net::ServerLimits::message_bytes;
inline constexpr std::size_t max_idempotency_key_bytes = 255;
inline constexpr i64 max_page_items = 10'000;

// What a route's body holds, which sets its limit.
enum class Body : std::uint8_t { message, scenario, recording };

struct Route {
  std::string_view method;
  std::string_view pattern;
  Task<net::Response> (*handler)(Request&) = nullptr;
  std::optional<Role> least_role;  // none: anyone may call, and the query is ignored
  std::vector<Parameter> parameters;
  Body body = Body::message;

  [[nodiscard]] bool concerns_world() const { return pattern.starts_with("/v1/worlds/{id}"); }
};

struct Match {
  const Route* route = nullptr;        // when path and method both fit
  const Route* same_path = nullptr;    // when the path fits
  std::vector<std::string> arguments;  // what stood for each {placeholder}
  std::string other_methods;           // with no `route`, those that the path takes, as in an Allow header
};

// HEAD is routed as GET.
Match find_route(std::string_view method, std::vector<std::string> segments);

}  // namespace undercroft::api
