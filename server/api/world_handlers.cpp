// The routes of live worlds and their history, each of which is one call to the host.
#include <fmt/format.h>

#include "core/base/names.hpp"
#include "proto/json/writer.hpp"
#include "server/api/handlers.hpp"
#include "server/api/posted_scenario.hpp"

namespace undercroft::api {

Call Request::call() const {
  return {.world = arguments.front(),
          .role = role,
          .abandoned = answer.reply().abandoned(),
          .idempotency_key = std::string(head.header("Idempotency-Key").value_or(""))};
}

PageQuery Request::page(PageQuery defaults) const {
  return {.cursor = query.text("cursor"),
          .limit = static_cast<std::size_t>(query.number("limit").value_or(defaults.limit))};
}

void list_worlds(Request& request) { request.answer.json(request.host().list(request.page())); }

void create_world(Request& request) {
  NewWorld world{.id = request.arguments.empty() ? "" : request.arguments.front(),
                 .seed = request.query.number("seed"),
                 .ephemeral = request.query.flag("ephemeral"),
                 .abandoned = request.answer.reply().abandoned()};
  fetch_posted_scenario(request, [&host = request.host(), world](const Answer& answer, std::string document) mutable {
    world.document = std::move(document);
    host.create(std::move(world), answer.with_world());
  });
}

void get_world(Request& request) { request.host().summary(request.call(), request.answer.with_json()); }

void patch_world(Request& request) { request.host().patch(request.call(), request.body, request.answer.with_json()); }

void delete_world(Request& request) { request.host().erase(request.call(), request.answer.with_no_content()); }

void step_world(Request& request) { request.host().step(request.call(), request.body, request.answer.with_json()); }

void send_command(Request& request) {
  request.host().command(request.call(), request.body, request.answer.with_json());
}

void get_access(Request& request) {
  constexpr auto role_names = names("watch", "play", "owner");
  const OrProblem<WorldTokens> tokens = request.host().tokens(request.arguments.front());
  if (!tokens) return request.answer.fail(tokens.error());
  JsonWriter out;
  out.begin_object();
  out.key("role").string(role_names[std::to_underlying(request.role)]);
  if (request.role >= Role::play) out.key("play_token").string(tokens->play);
  out.key("watch_token").string(tokens->watch);
  out.end_object();
  request.answer.json(out.take());
}

void get_state(Request& request) {
  const StateQuery query{.tick = request.query.number("tick"), .region = request.query.get<Rect>("region")};
  request.host().state(request.call(), query, request.answer.with_json());
}

void get_world_rules(Request& request) { request.host().rules(request.call(), request.answer.with_json()); }

void inspect_creature(Request& request) {
  const std::string& text = request.arguments.back();
  const std::optional<std::int64_t> id = parse_number(text, 0, std::numeric_limits<std::int64_t>::max());
  if (!id) {
    return request.answer.fail({.kind = Problem::Kind::bad_input,
                                .code = "invalid_id",
                                .detail = fmt::format("a creature's id is a whole number, not \"{}\"", text)});
  }
  const CreatureQuery query{.id = *id, .tick = request.query.number("tick")};
  request.host().creature(request.call(), query, request.answer.with_json());
}

void find_path(Request& request) {
  const auto [from_x, from_y] = request.query.get<Point>("from").value();
  const auto [to_x, to_y] = request.query.get<Point>("to").value();
  PathQuery query{
      .from_x = from_x, .from_y = from_y, .to_x = to_x, .to_y = to_y, .species = request.query.text("species")};
  request.host().path(request.call(), std::move(query), request.answer.with_json());
}

void list_events(Request& request) {
  EventQuery query{.from = request.query.number("from"),
                   .to = request.query.number("to"),
                   .types = request.query.get<Names>("types").value_or(Names()),
                   .creature = request.query.number("creature")};
  query.page = request.page(query.page);
  request.host().events(request.call(), std::move(query), request.answer.with_json());
}

void list_series(Request& request) {
  SeriesQuery query{.from = request.query.number("from"),
                    .to = request.query.number("to"),
                    .every = request.query.number("every"),
                    .metrics = request.query.get<Names>("metrics").value_or(Names())};
  query.page = request.page(query.page);
  request.host().series(request.call(), std::move(query), request.answer.with_json());
}

void list_marks(Request& request) { request.host().marks(request.call(), request.answer.with_json()); }

void fork_world(Request& request) { request.host().fork(request.call(), request.body, request.answer.with_world()); }

void export_scenario(Request& request) {
  request.host().scenario(request.call(), request.query.number("tick"), request.answer.with_json());
}

void download_recording(Request& request) {
  // Only the id of a world that exists gets this far, and such an id is safe in a header.
  const auto send = [id = request.arguments.front()](const Answer& answer, std::string file) {
    answer.send({.content_type = "application/vnd.undercroft.recording",
                 .body = std::move(file),
                 .headers = {{"Content-Disposition", fmt::format("attachment; filename=\"{}.ucr\"", id)}}});
  };
  request.host().recording(request.call(), request.answer.then<std::string>(send));
}

void upload_recording(Request& request) {
  NewWorld world{.document = std::move(request.body),
                 .ephemeral = request.query.flag("ephemeral"),
                 .abandoned = request.answer.reply().abandoned()};
  request.host().import_recording(std::move(world), request.answer.with_world());
}

}  // namespace undercroft::api
