// The routes of live worlds and their history, each of which is one call to the host.
#include <fmt/format.h>

#include "proto/json/write.hpp"
#include "proto/messages/answers.hpp"
#include "server/api/handlers.hpp"
#include "server/api/posted_scenario.hpp"
#include "server/api/routes.hpp"

namespace undercroft::api {
namespace {

net::Response world_response(MadeWorld world) {
  net::Response response =
      json_response(std::move(world.summary), world.existed ? net::Status::ok : net::Status::created);
  response.headers.push_back({"Location", "/v1/worlds/" + world.id});
  return response;
}

}  // namespace

Task<net::Response> list_worlds(Request& request, PageQuery query) {
  co_return json_response(request.host().list(query));
}

Task<net::Response> create_world(Request& request, NewWorldQuery query) {
  NewWorld world{.seed = query.seed, .ephemeral = query.ephemeral};
  world.document = co_await fetch_posted_scenario(request, query.scenario);
  co_return world_response(co_await request.host().create(request.call, std::move(world)));
}

Task<net::Response> get_world(Request& request) {
  co_return json_response(co_await request.host().summary(request.call));
}

Task<net::Response> patch_world(Request& request, PacePatch patch) {
  co_return json_response(co_await request.host().patch(request.call, patch));
}

Task<net::Response> delete_world(Request& request) {
  co_await request.host().erase(request.call);
  co_return net::Response{.status = net::Status::no_content};
}

Task<net::Response> step_world(Request& request, StepQuery query, StepRequest step) {
  co_return json_response(co_await request.host().step_and_show(request.call, std::move(step), std::move(query)));
}

Task<net::Response> send_command(Request& request, Command command) {
  co_return json_response(co_await request.host().command(request.call, std::move(command)));
}

Task<net::Response> get_access(Request& request) {
  const WorldTokens tokens = or_throw(request.host().tokens(request.call.world));
  const Role role = request.call.role;
  // The keeper and the heroes' player are opponents, so neither gets the other's token.
  AccessView view{.role = role, .watch_token = tokens.watch};
  if (role == Role::owner || role == Role::play) view.play_token = tokens.play;
  if (role == Role::owner || role == Role::hero) view.hero_token = tokens.hero;
  co_return json_response(to_json(view));
}

Task<net::Response> get_state(Request& request, StateQuery query) {
  co_return json_response(co_await request.host().state(request.call, query));
}

Task<net::Response> get_world_rules(Request& request, TickQuery query) {
  co_return json_response(co_await request.host().rules(request.call, query.tick));
}

Task<net::Response> inspect_creature(Request& request, TickQuery query) {
  const std::string& text = request.arguments.back();
  const std::optional<std::int64_t> id = parse_number(text, 0, std::numeric_limits<std::int64_t>::max());
  if (!id) {
    throw ProblemError(Problem{.kind = Problem::Kind::bad_input,
                               .code = "invalid_id",
                               .detail = fmt::format("a creature's id is a whole number, not \"{}\"", text)});
  }
  const CreatureQuery creature{.id = *id, .tick = query.tick};
  co_return json_response(co_await request.host().creature(request.call, creature));
}

Task<net::Response> find_path(Request& request, PathQuery query) {
  co_return json_response(co_await request.host().path(request.call, std::move(query)));
}

Task<net::Response> list_events(Request& request, EventQuery query) {
  co_return json_response(co_await request.host().events(request.call, std::move(query)));
}

Task<net::Response> list_series(Request& request, SeriesQuery query) {
  co_return json_response(co_await request.host().series(request.call, std::move(query)));
}

Task<net::Response> list_marks(Request& request) {
  co_return json_response(co_await request.host().marks(request.call));
}

Task<net::Response> fork_world(Request& request, ForkRequest fork) {
  co_return world_response(co_await request.host().fork(request.call, std::move(fork)));
}

Task<net::Response> export_scenario(Request& request, TickQuery query) {
  co_return json_response(co_await request.host().scenario(request.call, query.tick));
}

Task<net::Response> download_recording(Request& request) {
  std::string file = co_await request.host().recording(request.call);
  // Only the id of a world that exists gets this far, and such an id is safe in a header.
  co_return net::Response{
      .content_type = recording_media_type,
      .body = std::move(file),
      .headers = {{"Content-Disposition", fmt::format("attachment; filename=\"{}.ucr\"", request.call.world)}}};
}

Task<net::Response> upload_recording(Request& request, UploadQuery query) {
  NewWorld world{.document = std::move(request.body), .ephemeral = query.ephemeral};
  co_return world_response(co_await request.host().import_recording(request.call, std::move(world)));
}

}  // namespace undercroft::api
