#include "server/api/routes.hpp"

#include <algorithm>
#include <ranges>
#include <span>

#include "proto/messages/requests.hpp"
#include "server/api/handlers.hpp"
#include "server/viewer/files.hpp"

namespace undercroft::api {
namespace {

using Kind = Parameter::Kind;

constexpr Parameter scenario{"scenario", Kind::text};
constexpr Parameter seed{"seed", Kind::number};
constexpr Parameter ephemeral{"ephemeral", Kind::flag};
constexpr Parameter tick{"tick", Kind::number};
constexpr Parameter ticks{"ticks", Kind::number};
constexpr Parameter region{"region", Kind::region};
constexpr Parameter limit{.name = "limit", .kind = Kind::number, .min = 1, .max = max_page_items};
constexpr Parameter cursor{"cursor", Kind::text};
constexpr Parameter from_tick{"from", Kind::number};
constexpr Parameter to_tick{"to", Kind::number};
constexpr Parameter from_cell{.name = "from", .kind = Kind::point, .required = true};
constexpr Parameter to_cell{.name = "to", .kind = Kind::point, .required = true};
constexpr Parameter species{"species", Kind::text};
constexpr Parameter types{"types", Kind::names};
constexpr Parameter creature{"creature", Kind::number};
constexpr Parameter metrics{"metrics", Kind::names};
constexpr Parameter every{.name = "every", .kind = Kind::number, .min = 1};
constexpr Parameter events{"events", Kind::names};
constexpr Parameter fps{.name = "fps", .kind = Kind::number, .min = 1, .max = max_fps};
constexpr Parameter form{"form", Kind::text};
constexpr Parameter bytes_per_second{"bytes_per_second", Kind::number, min_stream_bytes_per_second,
                                     max_stream_bytes_per_second};
constexpr Parameter token{"token", Kind::text};
constexpr Parameter source{"source", Kind::flag};

constexpr std::optional<Role> anyone;

std::vector<Route> declare_routes() {
  using enum Role;
  return {
      {"GET", "/healthz", get_health, anyone},
      {"GET", "/metrics", get_metrics, owner},

      {"GET", "/v1/worlds", list_worlds, owner, {limit, cursor}},
      {"POST", "/v1/worlds", create_world, owner, {scenario, seed, ephemeral}, Body::scenario},
      {"PUT", "/v1/worlds/{id}", create_world, owner, {scenario, seed, ephemeral}, Body::scenario},
      {"GET", "/v1/worlds/{id}", get_world, watch},
      {"PATCH", "/v1/worlds/{id}", patch_world, owner},
      {"DELETE", "/v1/worlds/{id}", delete_world, owner},
      {"POST", "/v1/worlds/{id}/step", step_world, owner},
      {"POST", "/v1/worlds/{id}/commands", send_command, play},
      {"GET", "/v1/worlds/{id}/access", get_access, watch},

      {"GET", "/v1/worlds/{id}/state", get_state, watch, {tick, region}},
      {"GET", "/v1/worlds/{id}/rules", get_world_rules, watch, {tick}},
      {"GET", "/v1/worlds/{id}/creatures/{creature}", inspect_creature, watch, {tick}},
      {"GET", "/v1/worlds/{id}/path", find_path, watch, {from_cell, to_cell, species}},
      {"GET", "/v1/worlds/{id}/stream", watch_world, watch, {region, events, fps, form, bytes_per_second, token}},

      {"GET", "/v1/worlds/{id}/events", list_events, watch, {from_tick, to_tick, types, creature, limit, cursor}},
      {"GET", "/v1/worlds/{id}/series", list_series, watch, {from_tick, to_tick, every, metrics, limit, cursor}},
      {"GET", "/v1/worlds/{id}/marks", list_marks, watch},
      {"POST", "/v1/worlds/{id}/fork", fork_world, owner},
      {"GET", "/v1/worlds/{id}/scenario", export_scenario, watch, {tick}},
      {"GET", "/v1/worlds/{id}/recording", download_recording, watch},
      {"POST", "/v1/recordings", upload_recording, owner, {ephemeral}, Body::recording},

      {"GET", "/v1/scenarios", list_scenarios, owner, {limit, cursor}},
      {"GET", "/v1/scenarios/{name}", get_scenario, owner, {source}},
      {"PUT", "/v1/scenarios/{name}", save_scenario, owner, {}, Body::scenario},
      {"DELETE", "/v1/scenarios/{name}", delete_scenario, owner},
      {"POST", "/v1/validate", validate_scenario, owner, {scenario}, Body::scenario},
      {"POST", "/v1/previews", preview_scenario, owner, {scenario, seed, region}, Body::scenario},
      {"POST", "/v1/runs", run_scenario, owner, {scenario, seed, ticks}, Body::scenario},

      {"GET", "/v1/rules", get_rules, owner},
      {"GET", "/v1/info", get_info, owner},
      {"GET", "/v1/openapi.json", get_openapi, owner},
      {"GET", "/v1/asyncapi.json", get_asyncapi, owner},
      {"GET", "/v1/scenario.schema.json", get_scenario_schema, owner},
      {"GET", "/{file}", get_viewer_file, anyone},
  };
}

// A route with its pattern split at the slashes.
struct Entry {
  Route route;
  std::vector<std::string_view> parts;
};

const std::vector<Entry>& table() {
  static const std::vector<Entry> entries = [] {
    std::vector<Entry> made;
    for (const Route& route : declare_routes()) {
      made.push_back({.route = route});
      for (const auto part : std::views::split(route.pattern.substr(1), '/')) {
        made.back().parts.emplace_back(part.begin(), part.end());
      }
    }
    return made;
  }();
  return entries;
}

bool is_placeholder(std::string_view part) { return part.starts_with('{'); }

bool fits(std::string_view part, const std::string& segment) {
  if (part == "{file}") return viewer_file("/" + segment).has_value();
  return is_placeholder(part) ? !segment.empty() : part == segment;
}

}  // namespace

Match find_route(std::string_view method, std::vector<std::string> segments) {
  if (!segments.empty() && segments.back().empty()) segments.pop_back();
  if (segments.empty()) segments.emplace_back();
  if (method == "HEAD") method = "GET";
  Match match;
  for (const auto& [route, parts] : table()) {
    if (!std::ranges::equal(parts, segments, fits)) continue;
    if (std::exchange(match.same_path, &route) == nullptr) {
      for (std::size_t index = 0; index < parts.size(); ++index) {
        if (is_placeholder(parts[index])) match.arguments.push_back(segments[index]);
      }
    }
    if (route.method == method) {
      match.route = &route;
      break;
    }
    if (!match.other_methods.empty()) match.other_methods += ", ";
    match.other_methods += route.method == "GET" ? "GET, HEAD" : route.method;
  }
  return match;
}

}  // namespace undercroft::api
