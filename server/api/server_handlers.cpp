// The routes about the server itself, and the viewer's files.
#include <functional>

#include <fmt/format.h>

#include "core/base/limits.hpp"
#include "proto/contracts/contracts.hpp"
#include "proto/json/layout.hpp"
#include "proto/json/parse.hpp"
#include "proto/json/writer.hpp"
#include "proto/messages/requests.hpp"
#include "proto/messages/state.hpp"
#include "proto/messages/stream.hpp"
#include "proto/recording/recording.hpp"
#include "proto/scenario/built_ins.hpp"
#include "proto/scenario/schema.hpp"
#include "server/api/handlers.hpp"
#include "server/api/meters.hpp"
#include "server/api/routes.hpp"
#include "server/viewer/files.hpp"

namespace undercroft::api {
namespace {

constexpr std::string_view content_policy =
    "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'self'";

void write_scenario_limits(JsonWriter& out) {
  out.key("map_side_cells").number(limits::map_side);
  out.key("creatures").number(limits::creatures);
  out.key("heroes").number(limits::heroes);
  out.key("species").number(limits::species);
  out.key("id_bytes").number(limits::name_bytes);
  out.key("radius_cells").number(limits::radius);
  out.key("document_bytes").number(limits::document_bytes);
  out.key("document_values").number(limits::document_values);
  out.key("nesting").number(limits::nesting);
  out.key("errors").number(limits::mistakes);
  out.key("path_cells_per_tick").number(limits::path_cells_per_tick);
  out.key("heroes_on_largest_map").number(limits::heroes_on(limits::map_side, limits::map_side));
  out.key("painted_cells").number(limits::painted_cells);
  out.key("block_amount").number(limits::block_amount);
  out.key("text_bytes").number(limits::text_bytes);
  out.key("states").number(limits::states);
  out.key("transitions_per_state").number(limits::transitions);
  out.key("transitions").number(limits::all_transitions);
  out.key("skills").number(limits::skills);
  out.key("skill_targets").number(limits::skill_targets);
  out.key("waypoints").number(limits::waypoints);
  out.key("waves").number(limits::waves);
  out.key("expectations").number(limits::expectations);
  out.key("rule_changes").number(limits::rule_changes);
  out.key("costly_commands_per_tick").number(limits::costly_commands_on(1, 1));
  out.key("costly_commands_per_tick_on_largest_map")
      .number(limits::costly_commands_on(limits::map_side, limits::map_side));
}

void write_request_limits(JsonWriter& out) {
  out.key("commands_per_step").number(max_step_commands);
  out.key("page_items").number(max_page_items);
  out.key("idempotency_key_bytes").number(max_idempotency_key_bytes);
  out.key("message_id_bytes").number(max_message_id_bytes);
  out.key("watched_cells").number(max_watched_cells);
  out.key("fps").number(max_fps);
}

void write_server_limits(JsonWriter& out, const HostOptions& host, const net::ServerLimits& server) {
  out.key("worlds").number(host.max_worlds);
  out.key("memory_bytes").number(host.max_memory_bytes);
  out.key("disk_bytes").number(host.max_disk_bytes);
  out.key("world_disk_bytes").number(host.max_world_disk_bytes);
  out.key("ticks_per_request").number(host.max_ticks_per_request);
  out.key("connections").number(server.connections);
  out.key("upload_bytes").number(server.upload_bytes);
  out.key("download_bytes").number(server.download_bytes);
  out.key("header_bytes").number(net::ServerLimits::head_bytes);
  out.key("message_bytes").number(max_message_bytes);
}

}  // namespace

Task<net::Response> get_rules(Request& /*request*/) {
  static const std::string rules = rules_json(classic_rules());
  co_return json_response(rules);
}

Task<net::Response> get_info(Request& request) {
  JsonWriter out;
  out.begin_object();
  out.key("name").string("undercroft");
  out.key("version").string(UNDERCROFT_VERSION);
  out.key("engine_revision").number(engine_revision);
  out.key("protocol").number(protocol_version);
  out.key("token_required").boolean(request.services.access.requires_token());
  out.key("limits").begin_object();
  write_scenario_limits(out);
  write_request_limits(out);
  write_server_limits(out, request.services.host_options, request.services.server.limits());
  out.end_object();
  out.end_object();
  co_return json_response(out.take());
}

Task<net::Response> get_openapi(Request& /*request*/) {
  static const std::string document = openapi_document();
  co_return json_response(document);
}

Task<net::Response> get_asyncapi(Request& /*request*/) {
  static const std::string document = asyncapi_document();
  co_return json_response(document);
}

Task<net::Response> get_scenario_schema(Request& /*request*/) {
  static const std::string document = lay_out(scenario_schema());
  co_return json_response(document);
}

Task<net::Response> get_health(Request& /*request*/) { co_return json_response(R"({"status":"ok"})"); }

Task<net::Response> get_metrics(Request& request) {
  const Services& services = request.services;
  co_return net::Response{.content_type = "text/plain; version=0.0.4; charset=utf-8",
                          .body = services.meters.write(services.host.stats(), services.server.stats())};
}

Task<net::Response> get_viewer_file(Request& request) {
  const StaticFile file = viewer_file("/" + request.arguments.front()).value();
  const std::string tag = fmt::format("\"{:x}\"", std::hash<std::string_view>()(file.body));
  const bool unchanged = request.head.header("If-None-Match").value_or("").contains(tag);
  co_return net::Response{
      .status = unchanged ? net::Status::not_modified : net::Status::ok,
      .content_type = file.content_type,
      .body = std::string(unchanged ? "" : file.body),
      .headers = {
          {"ETag", tag}, {"Content-Security-Policy", std::string(content_policy)}, {"Referrer-Policy", "no-referrer"}}};
}

}  // namespace undercroft::api
