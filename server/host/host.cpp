// The host's own life, its saved scenarios, and the calls that go straight to one world.
#include "server/host/host.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "proto/json/write.hpp"
#include "server/host/base/tokens.hpp"
#include "server/host/parts.hpp"
#include "server/host/queries/replay.hpp"
#include "server/host/worlds/housekeeper.hpp"

namespace undercroft {

using namespace hosting;

namespace {

template <class Query>
Task<std::string> query_world(const Catalogue& catalogue, Call call,
                              QueryPlan (*question)(const Timeline&, const Query&), Query query) {
  auto world = catalogue.find(call.world);
  return run_query(std::move(world), std::move(call), [question, query = std::move(query)](const Timeline& timeline) {
    return question(timeline, query);
  });
}

Task<std::string> submit_job(std::shared_ptr<WorldHandle> world, Call call, bool is_step, StepJob job) {
  const GuestShare::Seat seat = world->seat_for(call.role);
  job.abandoned = std::move(call.abandoned);
  job.idempotency_key = std::move(call.idempotency_key);
  if (!job.idempotency_key.empty()) {
    job.digest = digest_of(call.body, is_step ? 1 : 0);
    // The heroes' player must not be able to take the keeper's keys. No header holds a line break.
    if (call.role == Role::hero) job.idempotency_key += "\nhero";
  }
  auto submit = [&](Completion<std::string> done) {
    job.reply = std::move(done);
    world->submit(call.role, std::move(job));
  };
  co_return co_await completion_of<std::string>(submit);
}

}  // namespace

std::expected<std::unique_ptr<Host>, std::string> Host::open(HostOptions options) {
  auto store = Store::open(options.data_folder, options.max_disk_bytes);
  if (!store) return std::unexpected(std::move(store.error()));
  // NOLINTBEGIN(modernize-make-unique): the services cannot be moved, so they are built in place.
  std::unique_ptr<Host> host(new Host(
      std::unique_ptr<Parts>(new Parts{.services = {.options = std::move(options), .store = std::move(*store)}})));
  // NOLINTEND(modernize-make-unique)
  try {
    host->parts_->catalogue.add_stored_worlds();
  } catch (const std::runtime_error& error) {
    return std::unexpected(fmt::format("cannot read the list of worlds in the data folder {}: {}",
                                       host->parts_->services.options.data_folder.string(), error.what()));
  }
  host->parts_->housekeeper = start_housekeeper(host->parts_->services, host->parts_->catalogue);
  return host;
}

Host::Host(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Host::~Host() {
  shut_down();
  parts_->housekeeper = {};
  finish_work();
}

void Host::shut_down() {
  Services& services = parts_->services;
  if (!services.stopping.request_stop()) return;
  for (const auto& world : parts_->catalogue.all()) world->wind_down();
  finish_work();
  for (const auto& world : parts_->catalogue.all()) world->end(server_stopping(), StreamEnd::server_stopping, nullptr);
  finish_work();
}

void Host::finish_work() {
  Services& services = parts_->services;
  // Each hands work on to the others: a load to its world, a world to the store, and the store back to the world.
  services.world_workers.drain();
  services.request_workers.drain();
  services.world_workers.drain();
  services.store->flush();
  services.world_workers.drain();
}

Work Host::work_for(const Call& call) const {
  if (call.role != Role::owner) return parts_->catalogue.find(call.world)->work_for(call);
  return {.services = parts_->services, .abandoned = call.abandoned};
}

Task<void> Host::erase(Call call) { co_await parts_->catalogue.erase(parts_->catalogue.find(call.world)); }

std::string Host::list(const PageQuery& page) const {
  auto worlds = parts_->catalogue.after(page.cursor, page.limit + 1);
  const bool has_more = page.limit > 0 && worlds.size() > page.limit;
  worlds.resize(std::min(worlds.size(), page.limit));
  JsonWriter out;
  for (const auto& world : worlds) world->write_listing(out);
  return finish_page(out, has_more ? std::optional(worlds.back()->identity().id) : std::nullopt);
}

std::optional<Role> Host::role_of(std::string_view world, std::string_view token) const {
  const OrProblem<WorldTokens> own = tokens(world);
  if (own && same_token(token, own->play)) return Role::play;
  if (own && same_token(token, own->hero)) return Role::hero;
  if (own && same_token(token, own->watch)) return Role::watch;
  return std::nullopt;
}

OrProblem<WorldTokens> Host::tokens(std::string_view world) const {
  const auto found = parts_->catalogue.find_even_if_stopping(world);
  if (!found) return std::unexpected(found.error());
  const auto& identity = (*found)->identity();
  return WorldTokens{.play = identity.play_token, .hero = identity.hero_token, .watch = identity.watch_token};
}

Task<std::string> Host::patch(Call call, PacePatch patch) {
  const std::shared_ptr<WorldHandle> world = parts_->catalogue.find(call.world);
  if (patch.name) co_await world->rename(*patch.name);
  auto change = [world, patch](LiveWorld& live, Completion<std::string> done) {
    live.set_pace(patch);
    live.reply_when_durable(world->summary(live), std::move(done));
    live.settle();
  };
  co_return co_await world->ask<std::string>(change);
}

Task<std::string> Host::step(Call call, StepRequest request) {
  return step_and_show(std::move(call), std::move(request), {});
}

Task<std::string> Host::step_and_show(Call call, StepRequest request, StepQuery query) {
  if (query.region && !query.with) throw ProblemError(bad_parameter("region", "needs ?with=state or ?with=changes"));
  if (query.events && query.with != StepExtra::changes)
    throw ProblemError(bad_parameter("events", "needs ?with=changes"));
  StepJob job{.request = std::move(request), .describe = &step_result_json, .extra = query.with};
  if (query.region) job.region = *query.region;
  if (query.events) job.events = or_throw(read_event_types(*query.events, "events"));
  auto world = parts_->catalogue.find(call.world);
  return submit_job(std::move(world), std::move(call), true, std::move(job));
}

Task<std::string> Host::command(Call call, Command command) {
  auto world = parts_->catalogue.find(call.world);
  return submit_job(
      std::move(world), std::move(call), false,
      {.request = {.ticks = 0, .commands = {std::move(command)}},
       .describe = [](const Performed& performed, const Simulation&) { return command_result_json(performed); }});
}

Task<std::string> Host::summary(Call call) {
  const std::shared_ptr<WorldHandle> world = parts_->catalogue.find(call.world);
  const Work work = world->work_for(call);
  auto describe = [&](const LiveWorld& live) { return world->summary(live); };
  co_return co_await world->read(work, describe);
}

Task<std::string> Host::rules(Call call, std::optional<Tick> tick) {
  return query_world(parts_->catalogue, std::move(call), show_rules, tick);
}

Task<std::string> Host::state(Call call, StateQuery query) {
  return query_world(parts_->catalogue, std::move(call), show_state, query);
}

Task<std::string> Host::creature(Call call, CreatureQuery query) {
  return query_world(parts_->catalogue, std::move(call), show_creature, query);
}

Task<std::string> Host::path(Call call, PathQuery query) {
  return query_world(parts_->catalogue, std::move(call), show_path, std::move(query));
}

Task<std::string> Host::events(Call call, EventQuery query) {
  return query_world(parts_->catalogue, std::move(call), list_events, std::move(query));
}

Task<std::string> Host::series(Call call, SeriesQuery query) {
  return query_world(parts_->catalogue, std::move(call), list_series, std::move(query));
}

Task<std::string> Host::scenario(Call call, std::optional<Tick> tick) {
  return query_world(parts_->catalogue, std::move(call), export_scenario, tick);
}

Task<std::string> Host::marks(Call call) {
  auto world = parts_->catalogue.find(call.world);
  return run_query(std::move(world), std::move(call), list_marks);
}

Task<std::string> Host::recording(Call call) {
  auto world = parts_->catalogue.find(call.world);
  return run_query(std::move(world), std::move(call), export_recording);
}

Task<std::unique_ptr<Stream>> Host::watch(Call call, StreamQuery query) {
  Subscribe wanted{
      .region = query.region, .fps = query.fps, .form = query.form, .bytes_per_second = query.bytes_per_second};
  if (query.events) wanted.events = or_throw(read_event_types(*query.events, "events"));
  const std::shared_ptr<WorldHandle> world = parts_->catalogue.find(call.world);
  const Work work = world->work_for(call);
  const auto viewer = std::make_shared<Viewer>(call.role, work.memory);
  viewer->seat = work.guests;
  auto admit = [world, viewer, wanted](LiveWorld& live, Completion<void> done) {
    if (viewer->role >= Role::play) viewer->presence = live.player_presence();
    done(world->subscribe(live, viewer, wanted));
    live.settle();
  };
  co_await world->ask<void>(admit);
  co_return std::make_unique<Stream>(world, viewer);
}

Task<std::vector<ScenarioEntry>> Host::saved_scenarios() {
  Work work = work_for({});
  auto read = [this] { return parts_->services.store->scenarios(); };
  co_return co_await work.run(read);
}

Task<std::optional<std::string>> Host::saved_scenario(std::string name) {
  Work work = work_for({});
  auto read = [&] { return parts_->services.store->scenario(name); };
  co_return co_await work.run(read);
}

Task<bool> Host::save_scenario(ScenarioEntry entry, std::string document, Store::Precondition precondition) {
  auto write = [&](Completion<bool> done) {
    parts_->services.store->save_scenario(std::move(entry), std::move(document), std::move(precondition),
                                          std::move(done));
  };
  co_return co_await completion_of<bool>(write);
}

Task<bool> Host::erase_scenario(std::string name, Store::Precondition precondition) {
  auto write = [&](Completion<bool> done) {
    parts_->services.store->erase_scenario(name, std::move(precondition), std::move(done));
  };
  co_return co_await completion_of<bool>(write);
}

HostStats Host::stats() const {
  const Services& services = parts_->services;
  HostStats stats{.viewers = services.counters.viewers,
                  .memory_bytes = services.memory.used_bytes(),
                  .disk_bytes = services.store->size_bytes(),
                  .ticks = services.counters.ticks,
                  .replayed_ticks = services.counters.replayed_ticks,
                  .commands = services.counters.commands,
                  .frames = services.counters.frames,
                  .dropped_frames = services.counters.dropped_frames,
                  .commits = services.store->commits(),
                  .faults = services.counters.faults};
  for (const auto& world : parts_->catalogue.all()) {
    ++stats.worlds;
    stats.loaded_worlds += world->is_loaded() ? 1 : 0;
    stats.running_worlds += world->is_running() ? 1 : 0;
  }
  return stats;
}

}  // namespace undercroft
