#include "server/api/posted_scenario.hpp"

#include <vector>

#include "core/base/names.hpp"
#include "proto/scenario/built_ins.hpp"

namespace undercroft::api {
namespace {

Problem unknown_scenario(std::string_view name) {
  std::vector<std::string_view> choices;
  for (const EmbeddedFile& file : built_in_scenarios()) choices.push_back(file.name);
  return {
      .kind = Problem::Kind::not_found, .code = "no_such_scenario", .detail = unknown_name("scenario", name, choices)};
}

// Many clients send an empty object where they have nothing to say.
bool is_blank(std::string_view body) { return body.find_first_not_of("{} \t\r\n") == std::string_view::npos; }

}  // namespace

// Saved ones come first, so that a built-in of a later release cannot hide one.
Task<std::string> fetch_named_scenario(Host& host, std::string name) {
  std::optional<std::string> saved = co_await host.saved_scenario(name);
  if (saved) co_return std::move(*saved);
  const std::optional<std::string_view> built_in = find_built_in(name);
  if (!built_in) throw ProblemError(unknown_scenario(name));
  co_return std::string(*built_in);
}

Task<std::string> fetch_posted_scenario(Request& request, std::optional<std::string> name) {
  if (name && is_blank(request.body)) co_return co_await fetch_named_scenario(request.host(), *name);
  if (!name && !request.body.empty()) co_return std::move(request.body);
  const Mistake mistake = name ? Mistake{"?scenario", "give a scenario's name or a body, not both"}
                               : Mistake{"", "the body is empty; send a scenario file, or name one as ?scenario=NAME"};
  throw ProblemError(bad_input("invalid_scenario", {mistake}));
}

}  // namespace undercroft::api
