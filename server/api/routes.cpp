#include "server/api/routes.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "server/viewer/files.hpp"

namespace undercroft::api {
namespace {

// A route with its pattern split at the slashes.
struct Entry {
  const Route& route;
  std::vector<std::string_view> parts;
};

const std::vector<Entry>& table() {
  static const std::vector<Entry> entries = [] {
    std::vector<Entry> made;
    for (const Route& route : route_table()) {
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

std::string rest_contract() {
  return openapi_document(std::vector<Operation>(route_table().begin(), route_table().end()));
}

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
