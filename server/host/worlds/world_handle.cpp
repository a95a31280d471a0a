#include "server/host/worlds/world_handle.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include <fmt/format.h>

namespace undercroft::hosting {

namespace {

Effort effort_of(const std::vector<Command>& commands) {
  constexpr std::size_t few_commands = 16;
  constexpr i64 few_creatures = 1000;
  const auto sets_rules = [](const Command& command) { return std::holds_alternative<SetRules>(command); };
  const bool is_quick = commands.size() <= few_commands && creatures_spawned_by(commands) <= few_creatures &&
                        std::ranges::none_of(commands, sets_rules);
  return is_quick ? Effort::quick : Effort::slow;
}

}  // namespace

void WorldExecutor::soon(Job job) const {
  if (const std::shared_ptr<WorldHandle> world = world_.lock()) {
    world->strand_->post([world, stay = stay_, job = std::move(job)]() mutable {
      if (world->stay_ == stay) world->guarded(std::move(job));
    });
  }
}

void WorldExecutor::at(Clock::time_point time, Job job) const {
  auto due = [weak = world_, stay = stay_, job = std::move(job)]() mutable {
    if (const std::shared_ptr<WorldHandle> world = weak.lock()) {
      world->strand_->dispatch([world, stay, job = std::move(job)]() mutable {
        if (world->stay_ == stay) world->guarded(std::move(job));
      });
    }
  };
  world_.lock()->services_.workers.post_at(time, std::move(due));
}

WorldHandle::WorldHandle(Services& services, WorldRecord record, bool is_ephemeral)
    : services_(services),
      identity_(std::move(record.identity)),
      is_ephemeral_(is_ephemeral),
      strand_(std::make_shared<Strand>(services.workers)),
      progress_(std::move(record.progress)) {}

void WorldHandle::adopt(LoadedWorld loaded) {
  strand_->dispatch([self = shared_from_this(), loaded = std::move(loaded)]() mutable {
    self->move_in(std::move(loaded), std::nullopt);
  });
}

void WorldHandle::resume() {
  if (progress().running) visit(Effort::slow, [](const OrProblem<LiveWorld*>&) {});
}

void WorldHandle::visit(Effort effort, Visit visit, Overdraft overdraft) {
  Job job = [self = shared_from_this(), visit = std::move(visit), overdraft]() mutable {
    self->enter(std::move(visit), overdraft);
  };
  if (effort == Effort::quick && is_small_) {
    strand_->dispatch(std::move(job));
  } else {
    strand_->post(std::move(job));
  }
}

void WorldHandle::submit(Role role, StepJob job) {
  if (auto allowed = check_request(job.request, role, services_.options); !allowed) {
    return job.reply.fail(std::move(allowed.error()));
  }
  const Effort effort = effort_of(job.request.commands);
  const Overdraft overdraft = only_removes(job.request) ? Overdraft::allowed : Overdraft::refused;
  Visit hand_over = [job = std::move(job)](OrProblem<LiveWorld*> live) mutable {
    if (!live) return job.reply.fail(std::move(live.error()));
    (*live)->submit(std::move(job));
  };
  visit(effort, std::move(hand_over), overdraft);
}

void WorldHandle::visit_if_loaded(std::move_only_function<void(LiveWorld&)> visit) {
  strand_->post([self = shared_from_this(), visit = std::move(visit)]() mutable {
    if (!self->live_) return;
    self->visited_ = Clock::now();
    self->guarded([&] { visit(*self->live_); });
  });
}

void WorldHandle::enter(Visit visit, Overdraft overdraft) {
  if (refusal_) return visit(std::unexpected(*refusal_));
  if (live_) {
    visited_ = Clock::now();
    return guarded([&] { visit(live_.get()); });
  }
  waiting_.push_back(std::move(visit));
  if (is_loading_) {
    awaits_overdraft_ = awaits_overdraft_ || overdraft == Overdraft::allowed;
  } else {
    load_from_store(overdraft);
  }
}

void WorldHandle::guarded(Job job) {
  try {
    job();
  } catch (const std::exception& error) {
    recover_from_fault(error.what());
  }
}

void WorldHandle::load_from_store(Overdraft overdraft) {
  load([&services = services_, id = identity_.id, overdraft] {
    StoredWorld stored = services.store->world(id);
    return LoadSource{.recording = std::move(stored.recording),
                      .reader = keyframe_reader(*services.store, id),
                      .answers = std::move(stored.answers),
                      .lost = warn_of_lost_keyframe(services, id),
                      .overdraft = overdraft};
  });
}

void WorldHandle::load(std::move_only_function<LoadSource()> fetch) {
  is_loading_ = true;
  load_history(services_, std::move(fetch), world_damaged, ended(),
               [self = shared_from_this()](OrProblem<LoadedWorld> loaded) {
                 self->strand_->dispatch(
                     [self, loaded = std::move(loaded)]() mutable { self->finish_loading(std::move(loaded)); });
               });
}

void WorldHandle::finish_loading(OrProblem<LoadedWorld> loaded) {
  is_loading_ = false;
  if (refusal_) return;
  if (std::exchange(awaits_overdraft_, false) && !loaded && !is_ephemeral_) return load_from_store(Overdraft::allowed);
  std::vector<Visit> waiting = std::exchange(waiting_, {});
  if (loaded) {
    move_in(std::move(*loaded), progress());
    for (Visit& visit : waiting) {
      enter(std::move(visit));
    }
    return;
  }
  const Problem& why = loaded.error();
  if (why.kind == Problem::Kind::fault || is_ephemeral_) refusal_ = why;
  if (!services_.stopping.stop_requested() && (refusal_ || progress().running)) note_stop(why);
  for (Visit& visit : waiting) {
    visit(std::unexpected(why));
  }
}

void WorldHandle::move_in(LoadedWorld loaded, std::optional<WorldProgress> stored) {
  const WorldExecutor executor(weak_from_this(), stay_);
  std::optional<HistoryWriter> writer;
  if (!is_ephemeral_) {
    auto failed = [this](Problem why, WorldProgress kept) {
      recover_from_failed_write(std::move(why), std::move(kept));
    };
    writer.emplace(*services_.store, identity_, std::move(stored), executor, std::move(failed));
  }
  // Only the turn writes the listing, so here it can be read without the lock.
  Pace pace{.running = progress_.running && !stopped_, .speed = progress_.speed, .stopped = stopped_};
  live_ = std::make_unique<LiveWorld>(services_, std::move(loaded), std::move(pace), std::move(writer), executor,
                                      [this](const LiveWorld& live) { note(live); });
  is_loaded_ = true;
  visited_ = Clock::now();
  guarded([this] { live_->start(); });
}

std::unique_ptr<LiveWorld> WorldHandle::move_out() {
  ++stay_;
  is_loaded_ = false;
  is_small_ = false;
  return std::move(live_);
}

void WorldHandle::evict_if_unused_since(Clock::time_point time, std::shared_ptr<void> held) {
  if (is_ephemeral_ || !is_loaded_) return;
  strand_->post([this, self = shared_from_this(), time, held = std::move(held)] {
    if (!live_ || refusal_ || visited_ > time || !live_->is_unused()) return;
    Job leave = [this, held, visited = visited_] {
      if (visited_ == visited) move_out();
    };
    guarded([&] {
      live_->save_keyframe(
          [executor = WorldExecutor(self, stay_), leave = std::move(leave)](const OrProblem<void>& saved) mutable {
            if (saved) executor.soon(std::move(leave));
          });
    });
  });
}

// The simulation cannot be trusted, but its history can: the world comes back, paused, as of its last whole tick.
void WorldHandle::recover_from_fault(const char* what) {
  if (!live_) return;
  ++services_.counters.faults;
  std::unique_ptr<LiveWorld> broken = move_out();
  const Tick tick = broken->timeline().tick();
  const Problem why{.code = "world_fault",
                    .detail = fmt::format("a fault stopped this world after tick {}: {}", tick, what)};
  note_stop(why);
  broken->close(why, StreamEnd::world_stopped);
  if (is_ephemeral_) {
    return load([broken = std::move(broken), tick]() mutable {
      return LoadSource{.recording = std::exchange(broken, nullptr)->timeline().recording(tick)};
    });
  }
  is_loading_ = true;
  broken->save_stopped(why, [self = shared_from_this()](const OrProblem<void>&) {
    self->strand_->post([self] {
      self->is_loading_ = false;
      if (!self->waiting_.empty()) self->load_from_store();
    });
  });
}

// Memory is ahead of the disk. Nothing that is lost by going back was ever acknowledged.
void WorldHandle::recover_from_failed_write(Problem why, WorldProgress stored) {
  move_out()->close(why, StreamEnd::world_stopped);
  {
    const std::scoped_lock lock(listing_mutex_);
    progress_ = std::move(stored);
  }
  note_stop(std::move(why));
}

void WorldHandle::wind_down() {
  strand_->post([this, self = shared_from_this()] {
    refusal_ = server_stopping();
    if (live_) guarded([this] { live_->wind_down(*refusal_); });
    ++stay_;
  });
}

void WorldHandle::end(Problem why, StreamEnd stream_end, std::move_only_function<void(bool)> then) {
  strand_->post([this, self = shared_from_this(), why = std::move(why), stream_end, then = std::move(then)]() mutable {
    const bool had_ended = !ended_.request_stop();
    refusal_ = why;
    if (live_) move_out()->close(why, stream_end);
    for (Visit& visit : std::exchange(waiting_, {})) {
      visit(std::unexpected(why));
    }
    if (then) then(had_ended);
  });
}

void WorldHandle::note(const LiveWorld& live) {
  is_small_ = live.is_small();
  const std::scoped_lock lock(listing_mutex_);
  progress_ = live.progress();
  stopped_ = live.pace().stopped;
}

void WorldHandle::note_stop(Problem why) {
  services_.warn(identity_.id, why.detail);
  const std::scoped_lock lock(listing_mutex_);
  stopped_ = std::move(why);
}

WorldProgress WorldHandle::progress() const {
  const std::scoped_lock lock(listing_mutex_);
  return progress_;
}

WorldSummary WorldHandle::describe(const WorldProgress& progress, std::optional<Problem> stopped) const {
  return {.id = identity_.id,
          .name = identity_.name,
          .seed = identity_.seed,
          .width = identity_.width,
          .height = identity_.height,
          .ephemeral = is_ephemeral_,
          .seq = progress.tick + progress.commands,
          .tick = progress.tick,
          .outcome = progress.outcome,
          .pace = {.running = progress.running && !stopped, .speed = progress.speed, .stopped = std::move(stopped)}};
}

void WorldHandle::write_listing(JsonWriter& out) const {
  const std::scoped_lock lock(listing_mutex_);
  write_summary(out, describe(progress_, stopped_));
}

std::string WorldHandle::summary(const LiveWorld& live) const {
  const WorldProgress now = live.progress();
  WorldSummary summary = describe(now, live.pace().stopped);
  summary.engine_changed_tick = live.timeline().chronicle().engine_changed_tick;
  summary.metrics = &live.timeline().simulation();
  JsonWriter out;
  write_summary(out, summary);
  return out.take();
}

}  // namespace undercroft::hosting
