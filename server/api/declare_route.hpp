// Makes a route from the types of its query, body and answer, so that its handler and its contract cannot disagree.
#pragma once

#include <vector>

#include "proto/json/outline.hpp"
#include "proto/messages/read_request.hpp"
#include "server/api/handlers.hpp"
#include "server/api/routes.hpp"

namespace undercroft::api {

// What stands in the table where there is no struct.
struct None {};
struct RecordingFile {};
struct PlainText {};
struct WebSocket {};
template <class T>
struct Created {};

template <class T>
inline constexpr Content content_of{"application/json", [] { return outline_of<T>(); }};
template <>
inline constexpr Content content_of<None>{};
template <>
inline constexpr Content content_of<RecordingFile>{recording_media_type};
template <>
inline constexpr Content content_of<PlainText>{"text/plain"};

template <class T>
Operation::Answer answer_of(std::type_identity<T> /*tag*/) {
  if constexpr (std::same_as<T, None>) {
    return {204, "Done"};
  } else if constexpr (std::same_as<T, WebSocket>) {
    return {101, "The stream"};
  } else {
    return {200, "Done", {content_of<T>}};
  }
}

template <class T>
Operation::Answer answer_of(std::type_identity<Created<T>> /*tag*/) {
  return {201, "Made", {content_of<T>}};
}

// A scenario or a recording takes long to read, so its handler does that on a worker.
template <class Body>
inline constexpr BodyKind kind_of_body = std::same_as<Body, Scenario>        ? BodyKind::scenario
                                         : std::same_as<Body, RecordingFile> ? BodyKind::recording
                                                                             : BodyKind::message;

// A handler takes the request, then its query and then its message, where the route has those.
template <class Query, class Body, class Handler>
Task<net::Response> call_handler(Handler handler, Request& request, QueryValues& values) {
  const auto call = [&](auto... query) {
    if constexpr (std::same_as<Body, None> || kind_of_body<Body> != BodyKind::message) {
      return handler(request, std::move(query)...);
    } else {
      return handler(request, std::move(query)..., or_throw(read_request<Body>(request.body)));
    }
  };
  if constexpr (std::same_as<Query, None>) {
    return call();
  } else {
    return call(query_from<Query>(values));
  }
}

// The routes under one heading of the contract.
struct RouteGroup {
  std::vector<Route>& routes;
  std::string_view heading;

  template <class Query, class Body, class Answer, class Handler>
  Route& add(std::string_view address, std::string_view name, std::optional<Role> least_role, Handler handler,
             std::string_view meaning) {
    const std::size_t space = address.find(' ');
    Route& route = routes.emplace_back(
        Route{{address.substr(0, space), address.substr(space + 1), name, least_role, meaning, heading}});
    if constexpr (!std::same_as<Query, None>) route.parameters = parameters_of<Query>();
    route.body = content_of<Body>;
    route.body_kind = kind_of_body<Body>;
    route.answers.push_back(answer_of(std::type_identity<Answer>{}));
    route.handler = [handler](Request& request, QueryValues& values) {
      return call_handler<Query, Body>(handler, request, values);
    };
    return route;
  }
};

}  // namespace undercroft::api
