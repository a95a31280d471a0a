// The routes of live worlds and their history, each of which is one call to the host.
#include <fmt/format.h>

#include "core/base/names.hpp"
#include "proto/json/writer.hpp"
#include "server/api/handlers.hpp"
#include "server/api/posted_scenario.hpp"

namespace undercroft::api {
namespace {

net::Response world_response(MadeWorld world) {
  net::Response response =
      json_response(std::move(world.summary), world.existed ? net::Status::ok : net::Status::created);
  response.headers.push_back({"Location", "/v1/worlds/" + world.id});
  return response;
}

}  // namespace

PageQuery Request::page(PageQuery defaults) const {
  return {.cursor = query.text("cursor"),
          .limit = static_cast<std::size_t>(query.number("limit").value_or(defaults.limit))};
}

Task<net::Response> list_worlds(Request& request) { co_return json_response(request.host().list(request.page())); }

Task<net::Response> create_world(Request& request) {
  NewWorld world{.seed = request.query.number("seed"), .ephemeral = request.query.flag("ephemeral")};
  world.document = co_await fetch_posted_scenario(request);
  co_return world_response(co_await request.host().create(request.call, std::move(world)));
}

Task<net::Response> get_world(Request& request) {
  co_return json_response(co_await request.host().summary(request.call));
}

Task<net::Response> patch_world(Request& request) {
  co_return json_response(co_await request.host().patch(request.call, or_throw(read_pace_patch(request.body))));
}

Task<net::Response> delete_world(Request& request) {
  co_await request.host().erase(request.call);
  co_return net::Response{.status = net::Status::no_content};
}

Task<net::Response> step_world(Request& request) {
  co_return json_response(co_await request.host().step(request.call, or_throw(read_step_request(request.body))));
}

Task<net::Response> send_command(Request& request) {
  co_return json_response(co_await request.host().command(request.call, or_throw(read_command_request(request.body))));
}

Task<net::Response> get_access(Request& request) {
  constexpr auto role_names = names("watch", "play", "owner");
  const WorldTokens tokens = or_throw(request.host().tokens(request.call.world));
  JsonWriter out;
  out.begin_object();
  out.key("role").string(role_names[std::to_underlying(request.call.role)]);
  if (request.call.role >= Role::play) out.key("play_token").string(tokens.play);
  out.key("watch_token").string(tokens.watch);
  out.end_object();
  co_return json_response(out.take());
}

Task<net::Response> get_state(Request& request) {
  const StateQuery query{.tick = request.query.number("tick"), .region = request.query.get<Rect>("region")};
  co_return json_response(co_await request.host().state(request.call, query));
}

Task<net::Response> get_world_rules(Request& request) {
  co_return json_response(co_await request.host().rules(request.call, request.query.number("tick")));
}

Task<net::Response> inspect_creature(Request& request) {
  const std::string& text = request.arguments.back();
  const std::optional<std::int64_t> id = parse_number(text, 0, std::numeric_limits<std::int64_t>::max());
  if (!id) {
    throw ProblemError(Problem{.kind = Problem::Kind::bad_input,
                               .code = "invalid_id",
                               .detail = fmt::format("a creature's id is a whole number, not \"{}\"", text)});
  }
  const CreatureQuery query{.id = *id, .tick = request.query.number("tick")};
  co_return json_response(co_await request.host().creature(request.call, query));
}

Task<net::Response> find_path(Request& request) {
  const auto [from_x, from_y] = request.query.get<Point>("from").value();
  const auto [to_x, to_y] = request.query.get<Point>("to").value();
  PathQuery query{
      .from_x = from_x, .from_y = from_y, .to_x = to_x, .to_y = to_y, .species = request.query.text("species")};
  co_return json_response(co_await request.host().path(request.call, std::move(query)));
}

Task<net::Response> list_events(Request& request) {
  EventQuery query{.from = request.query.number("from"),
                   .to = request.query.number("to"),
                   .types = request.query.get<Names>("types").value_or(Names()),
                   .creature = request.query.number("creature")};
  query.page = request.page(query.page);
  co_return json_response(co_await request.host().events(request.call, std::move(query)));
}

Task<net::Response> list_series(Request& request) {
  SeriesQuery query{.from = request.query.number("from"),
                    .to = request.query.number("to"),
                    .every = request.query.number("every"),
                    .metrics = request.query.get<Names>("metrics").value_or(Names())};
  query.page = request.page(query.page);
  co_return json_response(co_await request.host().series(request.call, std::move(query)));
}

Task<net::Response> list_marks(Request& request) {
  co_return json_response(co_await request.host().marks(request.call));
}

Task<net::Response> fork_world(Request& request) {
  co_return world_response(co_await request.host().fork(request.call, or_throw(read_fork_request(request.body))));
}

Task<net::Response> export_scenario(Request& request) {
  co_return json_response(co_await request.host().scenario(request.call, request.query.number("tick")));
}

Task<net::Response> download_recording(Request& request) {
  std::string file = co_await request.host().recording(request.call);
  // Only the id of a world that exists gets this far, and such an id is safe in a header.
  co_return net::Response{
      .content_type = "application/vnd.undercroft.recording",
      .body = std::move(file),
      .headers = {{"Content-Disposition", fmt::format("attachment; filename=\"{}.ucr\"", request.call.world)}}};
}

Task<net::Response> upload_recording(Request& request) {
  NewWorld world{.document = std::move(request.body), .ephemeral = request.query.flag("ephemeral")};
  co_return world_response(co_await request.host().import_recording(request.call, std::move(world)));
}

}  // namespace undercroft::api
