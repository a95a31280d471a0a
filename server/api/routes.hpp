// Finds a request's route in the table, which is in route_table.cpp.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "proto/contracts/contracts.hpp"
#include "server/net/server.hpp"
#include "server/net/task.hpp"

namespace undercroft::api {

struct Request;

// Of a command, a step, a patch or a fork: the same over REST as on the stream.
inline constexpr std::size_t max_message_bytes = net::ServerLimits::message_bytes;
inline constexpr std::string_view recording_media_type = "application/vnd.undercroft.recording";

// What a route's body holds, which sets its limit.
enum class BodyKind : u8 { message, document, recording };

struct Route : Operation {
  BodyKind body_kind = BodyKind::message;
  std::function<Task<net::Response>(Request&, QueryValues&)> handler;

  [[nodiscard]] bool concerns_world() const { return pattern.starts_with("/v1/worlds/{id}"); }
  [[nodiscard]] bool is_stream() const { return answers.front().status == 101; }

  // A repeat makes nothing, so it is never 201.
  void idempotent() {
    headers.emplace_back("IdempotencyKey");
    if (answers.front().status == 201) or_status(200, "The same request had already made it");
  }
  Route& conditional() {
    headers.insert(headers.end(), {"IfMatch", "IfNoneMatch"});
    return *this;
  }
  // The same answer may come with another status, or in another form.
  void or_status(i32 status, std::string_view when) { answers.push_back({status, when, answers.front().contents}); }
  void or_content(Content content) { answers.front().contents.push_back(content); }
};

const std::vector<Route>& route_table();
// The OpenAPI document of that table.
std::string rest_contract();

struct Match {
  const Route* route = nullptr;        // when path and method both fit
  const Route* same_path = nullptr;    // when the path fits
  std::vector<std::string> arguments;  // what stood for each {placeholder}
  std::string other_methods;           // with no `route`, those that the path takes, as in an Allow header
};

// HEAD is routed as GET.
Match find_route(std::string_view method, std::vector<std::string> segments);

}  // namespace undercroft::api
