#include "server/host/worlds/catalogue.hpp"

#include <ctime>
#include <mutex>
#include <utility>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "server/host/base/tokens.hpp"

namespace undercroft::hosting {
namespace {

std::unexpected<Problem> no_such_world(std::string_view id) {
  return problem(Problem::Kind::not_found, "no_such_world", fmt::format("there is no world \"{:.64}\"", id));
}

// A world is listed before its strand has taken it in, so its progress must be right from the start.
WorldRecord record_of(Catalogue::NewEntry entry, const Timeline& timeline) {
  const Simulation& simulation = timeline.simulation();
  const Blueprint& blueprint = *simulation.blueprint();
  return {.identity = {.id = std::move(entry.id),
                       .name = blueprint.scenario.name,
                       .seed = blueprint.scenario.seed,
                       .width = blueprint.width,
                       .height = blueprint.height,
                       .digest = std::move(entry.digest),
                       .play_token = new_token(),
                       .hero_token = new_token(),
                       .watch_token = new_token(),
                       .created = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))),
                       .parent = std::move(entry.parent)},
          .progress = {.tick = timeline.tick(),
                       .commands = timeline.present().commands(),
                       .outcome = std::string(name_of(simulation.outcome()))}};
}

}  // namespace

Task<MadeWorld> announce(std::shared_ptr<WorldHandle> world, bool existed, Mistakes warnings) {
  auto save = [world, warnings](LiveWorld& live, Completion<std::string> done) {
    live.reply_when_durable(world->summary(live, warnings), std::move(done));
  };
  std::string summary = co_await world->ask<std::string>(save);
  co_return MadeWorld{.id = world->identity().id, .summary = std::move(summary), .existed = existed};
}

void Catalogue::add_stored_worlds() {
  const std::optional<Crash> crash = services_.crash_note.read();
  const std::scoped_lock lock(mutex_);
  for (WorldRecord& record : services_.store->worlds()) {
    const bool has_crashed = crash && crash->world == record.identity.id;
    if (has_crashed) record.progress.running = false;
    auto world = std::make_shared<WorldHandle>(services_, std::move(record), false);
    worlds_.emplace(world->identity().id, world);
    if (!has_crashed) continue;
    world->quarantine(crash->activity);
    // The note is needed until the store, too, says that the world is paused.
    services_.store->update_world(std::make_shared<UpdateChain>(UpdateChain{.world = crash->world}),
                                  {.progress = world->progress()}, Store::Urgency::awaited,
                                  [&note = services_.crash_note](const OrProblem<void>& saved) {
                                    if (saved) note.erase();
                                  });
    services_.store->flush();
  }
  if (crash && !worlds_.contains(crash->world)) services_.crash_note.erase();
  for (const auto& [id, world] : worlds_) world->resume();
}

std::shared_ptr<WorldHandle> Catalogue::find(std::string_view id) const {
  if (services_.stopping.stop_requested()) throw ProblemError(server_stopping());
  return or_throw(find_even_if_stopping(id));
}

OrProblem<std::shared_ptr<WorldHandle>> Catalogue::find_even_if_stopping(std::string_view id) const {
  const std::shared_lock lock(mutex_);
  const auto entry = worlds_.find(id);
  if (entry == worlds_.end()) return no_such_world(id);
  return entry->second;
}

std::vector<std::shared_ptr<WorldHandle>> Catalogue::after(std::string_view id, std::size_t limit) const {
  std::vector<std::shared_ptr<WorldHandle>> page;
  const std::shared_lock lock(mutex_);
  for (auto entry = worlds_.upper_bound(id); entry != worlds_.end() && page.size() < limit; ++entry) {
    page.push_back(entry->second);
  }
  return page;
}

std::shared_ptr<WorldHandle> Catalogue::made_earlier(const NewEntry& entry) const {
  const std::shared_lock lock(mutex_);
  return made_earlier_locked(entry);
}

std::shared_ptr<WorldHandle> Catalogue::made_earlier_locked(const NewEntry& entry) const {
  if (services_.stopping.stop_requested()) throw ProblemError(server_stopping());
  or_throw(check_id(entry.id));
  if (const auto taken = worlds_.find(entry.id); taken != worlds_.end()) {
    const WorldHandle& world = *taken->second;
    if (world.identity().digest == entry.digest && world.is_ephemeral() == entry.ephemeral) return taken->second;
    if (entry.is_keyed) throw ProblemError(idempotency_key_reused());
    throw ProblemError(problem(Problem::Kind::conflict, "world_exists",
                               fmt::format("the world \"{}\" exists, and was made from something else", entry.id)));
  }
  if (worlds_.size() >= services_.options.max_worlds) {
    throw ProblemError(problem(Problem::Kind::unavailable, "too_many_worlds",
                               fmt::format("the server is at its limit of {} worlds (--max-worlds); delete one",
                                           services_.options.max_worlds)));
  }
  return nullptr;
}

Task<MadeWorld> Catalogue::create(NewEntry entry, LoadedWorld loaded) {
  const auto world = std::make_shared<WorldHandle>(services_, record_of(entry, *loaded.timeline), entry.ephemeral);
  Mistakes warnings = std::move(loaded.warnings);
  world->adopt(std::move(loaded));

  std::unique_lock lock(mutex_);
  const std::shared_ptr<WorldHandle> earlier = made_earlier_locked(entry);
  if (!earlier) worlds_.emplace(entry.id, world);
  lock.unlock();
  if (earlier) co_return co_await announce(earlier, true);

  try {
    co_return co_await announce(world, false, std::move(warnings));
  } catch (const ProblemError& unsaved) {
    forget(*world);
    world->end(unsaved.problem, StreamEnd::world_stopped, nullptr);
    throw;
  }
}

void Catalogue::forget(const WorldHandle& world) {
  const std::scoped_lock lock(mutex_);
  const auto entry = worlds_.find(world.identity().id);
  if (entry != worlds_.end() && entry->second.get() == &world) worlds_.erase(entry);
}

// The id stays taken until the disk has let go of it.
Task<void> Catalogue::erase(std::shared_ptr<WorldHandle> world) {
  const std::string& id = world->identity().id;
  auto end = [world](Completion<bool> done) { world->end(world_deleted(), StreamEnd::world_deleted, std::move(done)); };
  const bool had_ended = co_await completion_of<bool>(end);
  if (had_ended) throw ProblemError(no_such_world(id));
  try {
    auto erase_stored = [&](Completion<void> done) { services_.store->erase_world(id, std::move(done)); };
    if (!world->is_ephemeral()) co_await completion_of<void>(erase_stored);
  } catch (const ProblemError&) {
    // It is still on disk, so it comes back, under a handle that has not ended.
    WorldRecord record{world->identity(), world->progress()};
    record.identity.name = world->name();
    const std::scoped_lock lock(mutex_);
    worlds_[id] = std::make_shared<WorldHandle>(services_, std::move(record), false);
    throw;
  }
  forget(*world);
}

}  // namespace undercroft::hosting
