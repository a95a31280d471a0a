// The host's own life, its saved scenarios, and the calls that go straight to one world.
#include "server/host/host.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "proto/json/write.hpp"
#include "proto/messages/state.hpp"
#include "server/host/base/tokens.hpp"
#include "server/host/parts.hpp"
#include "server/host/queries/replay.hpp"

namespace undercroft {

using namespace hosting;

namespace {

std::unexpected<Problem> no_such_scenario(std::string_view name) {
  return problem(Problem::Kind::not_found, "no_such_scenario", fmt::format("there is no scenario \"{:.64}\"", name));
}

template <class Question>
auto inquiring(const Call& call, Question question) {
  return [abandoned = call.abandoned, question = std::move(question)](WorldHandle& world, LiveWorld& live, auto reply) {
    question(QueryContext{world, live.timeline(), abandoned, std::move(reply)});
  };
}

template <class Query>
auto inquiring(const Call& call, void (*question)(QueryContext, const Query&), Query query) {
  return inquiring(call,
                   [question, query = std::move(query)](QueryContext context) { question(std::move(context), query); });
}

void submit(Catalogue& catalogue, Call call, std::string_view body, bool is_step, StepJob job) {
  const auto world = catalogue.find(call.world);
  if (!world) return job.reply.fail(world.error());
  job.abandoned = std::move(call.abandoned);
  job.idempotency_key = std::move(call.idempotency_key);
  if (!job.idempotency_key.empty()) job.digest = digest_of(body, is_step ? 1 : 0);
  (*world)->submit(call.role, std::move(job));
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
  host->parts_->sweep_in_time();
  return host;
}

Host::Host(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Host::~Host() { shut_down(); }

void Host::Parts::sweep_in_time() {
  using namespace std::chrono_literals;
  const Clock::duration interval = std::clamp<Clock::duration>(services.options.idle_time / 2, 10ms, 5s);
  services.workers.post_at(Clock::now() + interval, [this] {
    catalogue.evict_idle();
    sweep_in_time();
  });
}

void Host::shut_down() {
  Services& services = parts_->services;
  if (!services.stopping.request_stop()) return;
  for (const auto& world : parts_->catalogue.all()) world->wind_down();
  finish_work();
  for (const auto& world : parts_->catalogue.all()) world->end(server_stopping(), StreamEnd::server_stopping, nullptr);
  finish_work();
  services.workers.stop();
}

void Host::finish_work() {
  Services& services = parts_->services;
  services.workers.drain();
  services.store->flush();
  services.workers.drain();
}

void Host::erase(Call call, Done<void> done) {
  const auto world = parts_->catalogue.find(call.world);
  if (!world) return done(std::unexpected(world.error()));
  parts_->catalogue.erase(*world, std::move(done));
}

std::string Host::list(const PageQuery& page) const {
  auto worlds = parts_->catalogue.after(page.cursor, page.limit + 1);
  const bool has_more = page.limit > 0 && worlds.size() > page.limit;
  worlds.resize(std::min(worlds.size(), page.limit));
  JsonWriter out;
  out.begin_object();
  out.key("items").begin_array();
  for (const auto& world : worlds) world->write_listing(out);
  return finish_page(out, has_more ? std::optional(worlds.back()->identity().id) : std::nullopt);
}

std::optional<Role> Host::role_of(std::string_view world, std::string_view token) const {
  const OrProblem<WorldTokens> own = tokens(world);
  if (own && same_token(token, own->play)) return Role::play;
  if (own && same_token(token, own->watch)) return Role::watch;
  return std::nullopt;
}

OrProblem<WorldTokens> Host::tokens(std::string_view world) const {
  const auto found = parts_->catalogue.find_even_if_stopping(world);
  if (!found) return std::unexpected(found.error());
  return WorldTokens{.play = (*found)->identity().play_token, .watch = (*found)->identity().watch_token};
}

void Host::patch(Call call, std::string_view body, Done<std::string> done) {
  parts_->ask(call, Effort::quick, std::move(done),
              [patch = read_pace_patch(body)](WorldHandle& world, LiveWorld& live, auto reply) {
                if (!patch) return reply.fail(patch.error());
                live.set_pace(*patch);
                live.reply_when_durable(world.summary(live), std::move(reply));
                live.settle();
              });
}

void Host::step(Call call, std::string_view body, Done<std::string> done) {
  OrProblem<StepRequest> request = read_step_request(body);
  if (!request) return done(std::unexpected(std::move(request.error())));
  submit(parts_->catalogue, std::move(call), body, true,
         {.request = std::move(*request), .describe = &step_result_json, .reply = Reply<std::string>(std::move(done))});
}

void Host::command(Call call, std::string_view body, Done<std::string> done) {
  OrProblem<Command> command = read_command_request(body);
  if (!command) return done(std::unexpected(std::move(command.error())));
  submit(parts_->catalogue, std::move(call), body, false,
         {.request = {.ticks = 0, .commands = {std::move(*command)}},
          .describe = [](const Performed& performed, const Simulation&) { return command_result_json(performed); },
          .reply = Reply<std::string>(std::move(done))});
}

void Host::summary(Call call, Done<std::string> done) {
  parts_->ask(call, Effort::quick, std::move(done),
              [](WorldHandle& world, LiveWorld& live, auto reply) { reply(world.summary(live)); });
}

void Host::rules(Call call, Done<std::string> done) {
  parts_->ask(call, Effort::quick, std::move(done), [](WorldHandle&, LiveWorld& live, auto reply) {
    reply(rules_json(live.timeline().simulation().rules()->source));
  });
}

void Host::state(Call call, StateQuery query, Done<std::string> done) {
  parts_->ask(call, query.tick ? Effort::slow : Effort::quick, std::move(done), inquiring(call, show_state, query));
}

void Host::creature(Call call, CreatureQuery query, Done<std::string> done) {
  parts_->ask(call, Effort::slow, std::move(done), inquiring(call, show_creature, query));
}

void Host::path(Call call, PathQuery query, Done<std::string> done) {
  parts_->ask(call, Effort::quick, std::move(done), inquiring(call, show_path, std::move(query)));
}

void Host::events(Call call, EventQuery query, Done<std::string> done) {
  parts_->ask(call, Effort::slow, std::move(done), inquiring(call, list_events, std::move(query)));
}

void Host::series(Call call, SeriesQuery query, Done<std::string> done) {
  parts_->ask(call, Effort::slow, std::move(done), inquiring(call, list_series, std::move(query)));
}

void Host::marks(Call call, Done<std::string> done) {
  parts_->ask(call, Effort::quick, std::move(done), inquiring(call, list_marks));
}

void Host::scenario(Call call, std::optional<std::int64_t> tick, Done<std::string> done) {
  parts_->ask(call, Effort::slow, std::move(done), inquiring(call, export_scenario, tick));
}

void Host::recording(Call call, Done<std::string> done) {
  parts_->ask(call, Effort::slow, std::move(done), inquiring(call, export_recording));
}

void Host::watch(Call call, StreamQuery query, Done<std::unique_ptr<Stream>> done) {
  Subscribe wanted{.region = query.region, .fps = query.fps};
  if (query.events) {
    const OrProblem<EventTypes> types = read_event_types(*query.events, "events");
    if (!types) return done(std::unexpected(types.error()));
    wanted.events = *types;
  }
  parts_->ask(call, Effort::quick, std::move(done),
              [viewer = std::make_shared<Viewer>(call.role), wanted](WorldHandle& world, LiveWorld& live, auto reply) {
                if (auto admitted = live.audience().subscribe(viewer, wanted); !admitted)
                  return reply.fail(admitted.error());
                reply(std::make_unique<Stream>(world.shared_from_this(), viewer));
              });
}

void Host::saved_scenarios(Done<std::vector<SavedScenario>> done) {
  parts_->in_background(std::move(done), [&store = *parts_->services.store] {
    std::vector<SavedScenario> saved;
    for (ScenarioEntry& entry : store.scenarios()) saved.push_back({std::move(entry.name), std::move(entry.blurb)});
    return saved;
  });
}

void Host::saved_scenario(std::string name, Done<std::string> done) {
  parts_->in_background(std::move(done), [&store = *parts_->services.store, name]() -> OrProblem<std::string> {
    std::optional<std::string> document = store.scenario(name);
    if (!document) return no_such_scenario(name);
    return std::move(*document);
  });
}

void Host::save_scenario(SavedScenario entry, std::string document, Done<bool> done) {
  parts_->services.store->save_scenario({std::move(entry.name), std::move(entry.blurb)}, std::move(document),
                                        std::move(done));
}

void Host::erase_scenario(std::string name, Done<void> done) {
  parts_->services.store->erase_scenario(name, [name, done = std::move(done)](const OrProblem<bool>& existed) mutable {
    if (!existed) return done(std::unexpected(existed.error()));
    done(*existed ? OrProblem<void>() : no_such_scenario(name));
  });
}

OrProblem<Host::Reservation> Host::reserve(const Blueprint& blueprint) {
  auto lease = std::make_shared<MemoryLease>(parts_->services.memory);
  if (!lease->resize(estimated_bytes(blueprint))) return std::unexpected(memory_full());
  return lease;
}

void Host::run_in_slices(std::move_only_function<bool()> slice) {
  parts_->services.workers.post_slices(
      [stopping = parts_->services.stopping.get_token(), slice = std::move(slice)]() mutable {
        return !stopping.stop_requested() && slice();
      });
}

HostStats Host::stats() const {
  const Services& services = parts_->services;
  HostStats stats{.viewers = services.counters.viewers,
                  .memory_bytes = services.memory.used_bytes,
                  .disk_bytes = services.store->size_bytes(),
                  .ticks = services.counters.ticks,
                  .commands = services.counters.commands,
                  .frames = services.counters.frames,
                  .dropped_frames = services.counters.dropped_frames,
                  .commits = services.store->commits(),
                  .faults = services.counters.faults};
  for (const auto& world : parts_->catalogue.all()) {
    ++stats.worlds;
    stats.loaded_worlds += world->is_loaded() ? 1 : 0;
    stats.running_worlds += world->is_loaded() && world->progress().running ? 1 : 0;
  }
  return stats;
}

}  // namespace undercroft
