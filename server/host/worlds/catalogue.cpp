#include "server/host/worlds/catalogue.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include <fmt/format.h>

#include "server/host/base/tokens.hpp"

namespace undercroft::hosting {
namespace {

constexpr std::size_t picked_id_digits = 12;

std::unexpected<Problem> no_such_world(std::string_view id) {
  return problem(Problem::Kind::not_found, "no_such_world", fmt::format("there is no world \"{:.64}\"", id));
}

// Answers once the world is on disk.
void announce(const std::shared_ptr<WorldHandle>& world, bool existed, Done<MadeWorld> done) {
  Done<std::string> summarised = [id = world->identity().id, existed,
                                  done = std::move(done)](OrProblem<std::string> summary) mutable {
    if (!summary) return done(std::unexpected(std::move(summary.error())));
    done(MadeWorld{.id = id, .summary = std::move(*summary), .existed = existed});
  };
  world->ask(Effort::quick, std::move(summarised), [world](LiveWorld& live, Reply<std::string> reply) {
    live.reply_when_durable(world->summary(live), std::move(reply));
  });
}

WorldRecord record_of(Catalogue::NewEntry entry, const Simulation& simulation) {
  const Blueprint& blueprint = *simulation.blueprint();
  return {.identity = {.id = std::move(entry.id),
                       .name = blueprint.scenario.name,
                       .seed = blueprint.scenario.seed,
                       .width = blueprint.width,
                       .height = blueprint.height,
                       .digest = std::move(entry.digest),
                       .play_token = new_token(),
                       .watch_token = new_token()}};
}

}  // namespace

Catalogue::Catalogue(Services& services) : services_(services) {
  services.make_room = [this](Job then) {
    const std::shared_ptr<void> all_tried(nullptr, [&workers = services_.workers, then = std::move(then)](
                                                       void*) mutable { workers.post(std::move(then)); });
    for (const auto& world : all()) world->evict_if_unused_since(Clock::time_point::max(), all_tried);
  };
}

void Catalogue::add_stored_worlds() {
  const std::scoped_lock lock(mutex_);
  for (WorldRecord& record : services_.store->worlds()) {
    auto world = std::make_shared<WorldHandle>(services_, std::move(record), false);
    worlds_.emplace(world->identity().id, world);
    world->resume();
  }
}

OrProblem<std::shared_ptr<WorldHandle>> Catalogue::find(std::string_view id) const {
  if (services_.stopping.stop_requested()) return std::unexpected(server_stopping());
  return find_even_if_stopping(id);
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

OrProblem<std::shared_ptr<WorldHandle>> Catalogue::vacancy(const NewEntry& entry) const {
  if (services_.stopping.stop_requested()) return std::unexpected(server_stopping());
  if (const OrProblem<void> checked = check_id(entry.id); !checked && !entry.id.empty()) {
    return std::unexpected(checked.error());
  }
  if (const auto taken = worlds_.find(entry.id); taken != worlds_.end()) {
    const WorldHandle& world = *taken->second;
    if (world.identity().digest == entry.digest && world.is_ephemeral() == entry.ephemeral) return taken->second;
    return problem(Problem::Kind::conflict, "world_exists",
                   fmt::format("the world \"{}\" exists, and was made from something else", entry.id));
  }
  if (worlds_.size() >= services_.options.max_worlds) {
    return problem(Problem::Kind::unavailable, "too_many_worlds",
                   fmt::format("the server is at its limit of {} worlds (--max-worlds); delete one",
                               services_.options.max_worlds));
  }
  return nullptr;
}

bool Catalogue::answers(const NewEntry& entry, Done<MadeWorld>& done) const {
  std::shared_lock lock(mutex_);
  auto existing = vacancy(entry);
  lock.unlock();
  if (!existing) {
    done(std::unexpected(std::move(existing.error())));
    return true;
  }
  if (*existing) announce(*existing, true, std::move(done));
  return *existing != nullptr;
}

void Catalogue::create(NewEntry entry, LoadedWorld loaded, Done<MadeWorld> done) {
  if (entry.id.empty()) entry.id = new_token().substr(0, picked_id_digits);
  const auto world =
      std::make_shared<WorldHandle>(services_, record_of(entry, loaded.timeline->simulation()), entry.ephemeral);
  world->adopt(std::move(loaded));

  std::unique_lock lock(mutex_);
  auto existing = vacancy(entry);
  if (existing && !*existing) worlds_.emplace(entry.id, world);
  lock.unlock();
  if (!existing) return done(std::unexpected(std::move(existing.error())));
  if (*existing) return announce(*existing, true, std::move(done));

  announce(world, false, [this, world, done = std::move(done)](OrProblem<MadeWorld> made) mutable {
    if (!made) {
      forget(*world);
      world->end(made.error(), StreamEnd::world_stopped, nullptr);
    }
    done(std::move(made));
  });
}

void Catalogue::forget(const WorldHandle& world) {
  const std::scoped_lock lock(mutex_);
  const auto entry = worlds_.find(world.identity().id);
  if (entry != worlds_.end() && entry->second.get() == &world) worlds_.erase(entry);
}

// The id stays taken until the disk has let go of it.
void Catalogue::erase(const std::shared_ptr<WorldHandle>& world, Done<void> done) {
  world->end(world_deleted(), StreamEnd::world_deleted, [this, world, done = std::move(done)](bool had_ended) mutable {
    if (had_ended) return done(no_such_world(world->identity().id));
    if (world->is_ephemeral()) {
      forget(*world);
      return done({});
    }
    services_.store->erase_world(world->identity().id, [this, world, done = std::move(done)](auto erased) mutable {
      if (erased) {
        forget(*world);
      } else {
        const std::scoped_lock lock(mutex_);
        worlds_[world->identity().id] =
            std::make_shared<WorldHandle>(services_, WorldRecord{world->identity(), world->progress()}, false);
      }
      done(std::move(erased));
    });
  });
}

void Catalogue::evict_idle() const {
  const Clock::time_point cutoff = Clock::now() - services_.options.idle_time;
  for (const auto& world : all()) world->evict_if_unused_since(cutoff, nullptr);
}

}  // namespace undercroft::hosting
