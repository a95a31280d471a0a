// The function behind each route, and what it is given. It runs on a network thread, so it never blocks,
// and it refuses by throwing ProblemError.
#pragma once

#include <string>
#include <vector>

#include "server/api/access.hpp"
#include "server/api/answer.hpp"
#include "server/api/query.hpp"
#include "server/host/host.hpp"
#include "server/net/server.hpp"

namespace undercroft::api {

class Meters;

// All of these outlive every request.
struct Services {
  Host& host;
  const HostOptions& host_options;
  const net::Server& server;
  const Access& access;
  Meters& meters;
};

struct Request {
  const Services& services;
  const net::RequestHead& head;
  const std::vector<std::string>& arguments;  // what stood for each {placeholder} of the route
  const Query& query;
  std::string body;
  Call call;  // its world is the route's {id}, if it has one

  [[nodiscard]] Host& host() const { return services.host; }
  [[nodiscard]] PageQuery page(PageQuery defaults = {}) const;
};

// world_handlers.cpp
Task<net::Response> list_worlds(Request& request);
Task<net::Response> create_world(Request& request);
Task<net::Response> get_world(Request& request);
Task<net::Response> patch_world(Request& request);
Task<net::Response> delete_world(Request& request);
Task<net::Response> step_world(Request& request);
Task<net::Response> send_command(Request& request);
Task<net::Response> get_access(Request& request);
Task<net::Response> get_state(Request& request);
Task<net::Response> get_world_rules(Request& request);
Task<net::Response> inspect_creature(Request& request);
Task<net::Response> find_path(Request& request);
Task<net::Response> list_events(Request& request);
Task<net::Response> list_series(Request& request);
Task<net::Response> list_marks(Request& request);
Task<net::Response> fork_world(Request& request);
Task<net::Response> export_scenario(Request& request);
Task<net::Response> download_recording(Request& request);
Task<net::Response> upload_recording(Request& request);

// stream_handler.cpp
Task<net::Response> watch_world(Request& request);

// library_handlers.cpp
Task<net::Response> list_scenarios(Request& request);
Task<net::Response> get_scenario(Request& request);
Task<net::Response> save_scenario(Request& request);
Task<net::Response> delete_scenario(Request& request);

// trial_handlers.cpp
Task<net::Response> validate_scenario(Request& request);
Task<net::Response> preview_scenario(Request& request);
Task<net::Response> run_scenario(Request& request);

// server_handlers.cpp
Task<net::Response> get_rules(Request& request);
Task<net::Response> get_info(Request& request);
Task<net::Response> get_openapi(Request& request);
Task<net::Response> get_asyncapi(Request& request);
Task<net::Response> get_scenario_schema(Request& request);
Task<net::Response> get_health(Request& request);
Task<net::Response> get_metrics(Request& request);
Task<net::Response> get_viewer_file(Request& request);

}  // namespace undercroft::api
