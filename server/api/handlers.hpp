// The function behind each route, and what it is given. It runs on a network thread, so it never blocks,
// and it refuses by throwing ProblemError.
#pragma once

#include <string>
#include <vector>

#include "server/api/access.hpp"
#include "server/api/answer.hpp"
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
  std::string body;
  Call call;  // its world is the route's {id}, if it has one

  [[nodiscard]] Host& host() const { return services.host; }
};

// world_handlers.cpp
Task<net::Response> list_worlds(Request& request, PageQuery query);
Task<net::Response> create_world(Request& request, NewWorldQuery query);
Task<net::Response> get_world(Request& request);
Task<net::Response> patch_world(Request& request, PacePatch patch);
Task<net::Response> delete_world(Request& request);
Task<net::Response> step_world(Request& request, StepQuery query, StepRequest step);
Task<net::Response> send_command(Request& request, Command command);
Task<net::Response> get_access(Request& request);
Task<net::Response> get_state(Request& request, StateQuery query);
Task<net::Response> get_world_rules(Request& request, TickQuery query);
Task<net::Response> inspect_creature(Request& request, TickQuery query);
Task<net::Response> find_path(Request& request, PathQuery query);
Task<net::Response> list_events(Request& request, EventQuery query);
Task<net::Response> list_series(Request& request, SeriesQuery query);
Task<net::Response> list_marks(Request& request);
Task<net::Response> fork_world(Request& request, ForkRequest fork);
Task<net::Response> export_scenario(Request& request, TickQuery query);
Task<net::Response> download_recording(Request& request);
Task<net::Response> upload_recording(Request& request, UploadQuery query);

// stream_handler.cpp
Task<net::Response> watch_world(Request& request, StreamQuery query);

// library_handlers.cpp
Task<net::Response> list_scenarios(Request& request, PageQuery query);
Task<net::Response> get_scenario(Request& request, SourceQuery query);
Task<net::Response> save_scenario(Request& request);
Task<net::Response> delete_scenario(Request& request);

// trial_handlers.cpp
Task<net::Response> validate_scenario(Request& request, ValidationQuery query);
Task<net::Response> preview_scenario(Request& request, PreviewQuery query);
Task<net::Response> run_scenario(Request& request, RunQuery query);

// import_handler.cpp
Task<net::Response> import_level(Request& request);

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
