// Makes a route from the types of its query, body and answer, so that its handler and its contract cannot disagree.
#pragma once

#include <vector>

#include "proto/json/outline.hpp"
#include "proto/messages/imports.hpp"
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
template <>
inline constexpr Content content_of<WebSocket>{};
template <class T>
inline constexpr Content content_of<Created<T>> = content_of<T>;

template <class Answer>
inline constexpr i32 status_of_answer = std::same_as<Answer, None>        ? 204
                                        : std::same_as<Answer, WebSocket> ? 101
                                        : is_instance<Answer, Created>    ? 201
                                                                          : 200;

// A scenario, a level or a recording takes long to read, so its handler does that on a worker.
template <class Body>
inline constexpr BodyKind kind_of_body =
    std::same_as<Body, Scenario> || std::same_as<Body, ImportRequest> ? BodyKind::document
    : std::same_as<Body, RecordingFile>                               ? BodyKind::recording
                                                                      : BodyKind::message;

// A handler takes the request, then its query and then its message, where the route has those.
template <class Query, class Body, class Handler>
struct CallHandler {
  Handler handler;

  Task<net::Response> operator()(Request& request, QueryValues& values) const {
    if constexpr (std::same_as<Query, None>) {
      return call(request);
    } else {
      return call(request, query_from<Query>(values));
    }
  }
  Task<net::Response> call(Request& request, auto... query) const {
    if constexpr (std::same_as<Body, None> || kind_of_body<Body> != BodyKind::message) {
      return handler(request, std::move(query)...);
    } else {
      return handler(request, std::move(query)..., or_throw(read_request<Body>(request.body)));
    }
  }
};

// The routes under one heading of the contract.
struct RouteGroup {
  std::vector<Route>& routes;
  std::string_view heading;

  template <class Query, class Body, class Answer, class Handler>
  Route& add(std::string_view address, std::string_view name, std::optional<Role> least_role, Handler handler,
             std::string_view meaning) {
    Route& route = describe(address, name, least_role, meaning, status_of_answer<Answer>, content_of<Answer>);
    if constexpr (!std::same_as<Query, None>) route.parameters = parameters_of<Query>();
    route.body = content_of<Body>;
    route.body_kind = kind_of_body<Body>;
    route.handler = CallHandler<Query, Body, Handler>{handler};
    return route;
  }

  Route& describe(std::string_view address, std::string_view name, std::optional<Role> least_role,
                  std::string_view meaning, i32 status, Content answer);
};

}  // namespace undercroft::api
