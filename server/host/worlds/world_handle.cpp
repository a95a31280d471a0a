#include "server/host/worlds/world_handle.hpp"

#include <algorithm>
#include <exception>

#include <fmt/format.h>

namespace undercroft::hosting {

void WorldExecutor::soon(Job job) const {
  if (const std::shared_ptr<WorldHandle> world = world_.lock()) {
    world->strand_.post([world, generation = generation_, job = std::move(job)]() mutable {
      if (world->generation_ == generation) world->guarded(std::move(job));
    });
  }
}

void WorldExecutor::at(Clock::time_point time, Job job) const {
  world_.lock()->strand_.post_at(time, [weak = world_, generation = generation_, job = std::move(job)]() mutable {
    const std::shared_ptr<WorldHandle> world = weak.lock();
    if (world && world->generation_ == generation) world->guarded(std::move(job));
  });
}

WorldHandle::WorldHandle(Services& services, WorldRecord record, bool is_ephemeral)
    : services_(services),
      identity_(std::move(record.identity)),
      is_ephemeral_(is_ephemeral),
      strand_(services.world_workers),
      guests_(std::make_shared<GuestShare>(services)),
      progress_(std::move(record.progress)),
      pace_{.running = progress_.running, .speed = progress_.speed} {}

void WorldHandle::adopt(LoadedWorld loaded) {
  strand_.post([self = shared_from_this(), loaded = std::move(loaded)]() mutable {
    self->move_in(std::move(loaded), std::nullopt);
  });
}

void WorldHandle::resume() {
  if (progress().running) visit([](const OrProblem<LiveWorld*>&) {});
}

void WorldHandle::quarantine(Activity activity) {
  const bool is_unloadable = activity == Activity::loading;
  const Problem why =
      is_unloadable
          ? world_damaged("the server crashed while it was loading")
          : Problem{.code = "world_fault",
                    .detail = fmt::format("the server crashed while this world ran on from tick {}", progress_.tick)};
  if (is_unloadable) refusal_ = why;
  note_stop(why);
}

void WorldHandle::visit(Visitor visitor, Overdraft overdraft) {
  strand_.post([self = shared_from_this(), visitor = std::move(visitor), overdraft]() mutable {
    self->enter(std::move(visitor), overdraft);
  });
}

void WorldHandle::visit_if_loaded(std::move_only_function<void(LiveWorld&)> visitor) {
  strand_.post([self = shared_from_this(), visitor = std::move(visitor)]() mutable {
    if (!self->live_) return;
    self->visited_ = Clock::now();
    self->guarded([&] { visitor(*self->live_); });
  });
}

void WorldHandle::submit(Role role, StepJob job) {
  if (auto allowed = check_request(job.request, role, services_.options); !allowed) {
    return job.reply(std::unexpected(std::move(allowed.error())));
  }
  if (role == Role::play) job.allowance = &guests_->keeper_commands;
  if (role == Role::hero) job.allowance = &guests_->hero_commands;
  const Overdraft overdraft = only_removes(job.request) ? Overdraft::allowed : Overdraft::refused;
  Visitor hand_over = [job = std::move(job)](OrProblem<LiveWorld*> live) mutable {
    if (!live) return job.reply(std::unexpected(std::move(live.error())));
    (*live)->submit(std::move(job));
  };
  visit(std::move(hand_over), overdraft);
}

OrProblem<void> WorldHandle::subscribe(LiveWorld& live, const std::shared_ptr<Viewer>& viewer,
                                       const Subscribe& change) {
  Allowance* const allowance = viewer->role == Role::owner ? nullptr : &guests_->queries;
  if (allowance != nullptr) {
    if (OrProblem<void> allowed = allowance->check("processor time"); !allowed) return allowed;
  }
  const WorkMeter meter(allowance);
  return live.audience().subscribe(viewer, change);
}

GuestShare::Seat WorldHandle::seat_for(Role role) const {
  return role == Role::owner ? nullptr : guests_->admit_connection();
}

Work WorldHandle::work_for(const Call& call) const {
  return {.services = services_,
          .abandoned = call.abandoned,
          .world_ended = ended_.get_token(),
          .guests = seat_for(call.role)};
}

void WorldHandle::enter(Visitor visitor, Overdraft overdraft) {
  if (refusal_) return visitor(std::unexpected(*refusal_));
  if (live_) {
    visited_ = Clock::now();
    return guarded([&] { visitor(live_.get()); });
  }
  waiting_.push_back(std::move(visitor));
  if (is_loading_) {
    awaits_overdraft_ = awaits_overdraft_ || overdraft == Overdraft::allowed;
  } else {
    load(overdraft);
  }
}

// Runs a job on the world in memory. What it allocates is the world's, and if it throws, the world is loaded afresh.
void WorldHandle::guarded(Job job) {
  is_unused_ = false;
  const MemoryAccount memory = live_->memory();
  const std::uint64_t bytes_before = memory.bytes();
  try {
    const CrashNote::Suspect suspect(services_.crash_note, identity_.id, Activity::running);
    const MemoryScope scope(memory, Priority::essential);
    job();
  } catch (const std::bad_alloc& error) {
    const auto* refusal = dynamic_cast<const MemoryRefused*>(&error);
    lacking_bytes_ = refusal != nullptr ? refusal->wanted_bytes - std::min(refusal->wanted_bytes, bytes_before) : 0;
    recover(memory_full());
  } catch (const std::exception& error) {
    ++services_.counters.faults;
    const Tick tick = live_ ? live_->timeline().tick() : progress_.tick;
    recover({.code = "world_fault",
             .detail = fmt::format("a fault stopped this world after tick {}: {}", tick, error.what())});
  }
  is_unused_ = live_ && live_->is_unused();
  services_.memory.trim();
}

std::move_only_function<LoadSource()> WorldHandle::source() const {
  if (is_ephemeral_) {
    return [remains = remains_] {
      return LoadSource{.recording = decode_recording(remains->recording, SIZE_MAX),
                        .blueprint = remains->blueprint,
                        .answers = remains->answers};
    };
  }
  return [&services = services_, id = identity_.id] {
    StoredWorld stored = services.store->world(id);
    return LoadSource{.recording = std::move(stored.recording),
                      .reader = keyframe_reader(*services.store, id),
                      .answers = std::move(stored.answers),
                      .lost = warn_of_lost_keyframe(services, id)};
  };
}

// A load belongs to no request, since any number may be waiting for it.
void WorldHandle::load(Overdraft overdraft) {
  struct Load {
    Work work;
    std::optional<LoadedWorld> world;
  };
  if (is_ephemeral_) overdraft = Overdraft::allowed;  // It has nowhere else to be.
  is_loading_ = true;
  auto owned = std::make_unique<Load>(
      Load{.work = {.services = services_, .world_ended = ended_.get_token(), .priority = Priority::world}});
  Work& work = owned->work;
  auto slice = [this, load = load_history(work, source(), world_damaged, overdraft, owned->world)]() mutable {
    const CrashNote::Suspect suspect(services_.crash_note, identity_.id, Activity::loading);
    return load();
  };
  work.start_slices(std::move(slice), [self = shared_from_this(), owned = std::move(owned)](OrProblem<void> result) {
    auto loaded = result ? OrProblem<LoadedWorld>(std::move(owned->world).value()) : std::unexpected(result.error());
    self->strand_.post([self, loaded = std::move(loaded)]() mutable { self->finish_loading(std::move(loaded)); });
  });
}

void WorldHandle::finish_loading(OrProblem<LoadedWorld> loaded) {
  is_loading_ = false;
  if (refusal_) return;
  if (std::exchange(awaits_overdraft_, false) && !loaded && !is_ephemeral_) return load(Overdraft::allowed);
  std::vector<Visitor> waiting = std::exchange(waiting_, {});
  if (loaded) {
    remains_.reset();
    move_in(std::move(*loaded), progress_);
    for (Visitor& visitor : waiting) enter(std::move(visitor));
    return;
  }
  const Problem& why = loaded.error();
  if (why.kind == Problem::Kind::fault) refusal_ = why;
  if (!services_.stopping.stop_requested() && (refusal_ || pace_.running)) note_stop(why);
  for (Visitor& visitor : waiting) visitor(std::unexpected(why));
}

void WorldHandle::move_in(LoadedWorld loaded, std::optional<WorldProgress> stored) {
  const WorldExecutor executor(weak_from_this(), generation_);
  std::optional<HistoryWriter> writer;
  if (!is_ephemeral_) {
    auto failed = [this](Problem why, WorldProgress kept) {
      recover_from_failed_write(std::move(why), std::move(kept));
    };
    writer.emplace(*services_.store, identity_, std::move(stored), executor, std::move(failed));
  }
  live_ = std::make_unique<LiveWorld>(services_, std::move(loaded), pace_, awaits_memory(), std::move(writer), executor,
                                      [this](const LiveWorld& live) { note(live); });
  is_loaded_ = true;
  visited_ = Clock::now();
  guarded([this] { live_->start(); });
}

// Jobs that the world planned since it was loaded are dropped from here on.
std::unique_ptr<LiveWorld> WorldHandle::move_out() {
  ++generation_;
  is_loaded_ = false;
  return std::move(live_);
}

void WorldHandle::unload_if_unused_since(Clock::time_point time, std::shared_ptr<void> held) {
  if (is_ephemeral_ || !is_unused_) return;
  strand_.post([this, self = shared_from_this(), time, held = std::move(held)] {
    if (!live_ || refusal_ || visited_ > time || !live_->is_unused()) return;
    Job leave = [this, held, visited = visited_] {
      if (visited_ == visited) move_out();
    };
    guarded([&] {
      live_->save_keyframe([executor = WorldExecutor(self, generation_),
                            leave = std::move(leave)](const OrProblem<void>& saved) mutable {
        if (saved) executor.soon(std::move(leave));
      });
    });
  });
}

void WorldHandle::shed_memory() {
  if (is_loaded_ && !is_unused_) {
    visit_if_loaded([](LiveWorld& live) {
      if (live.audience().drop_stalled()) live.settle();
    });
  }
  const std::scoped_lock lock(listing_mutex_);
  if (const std::shared_ptr<Bookmarks> bookmarks = bookmarks_.lock()) bookmarks->clear();
}

bool WorldHandle::awaits_memory() const {
  const std::scoped_lock lock(listing_mutex_);
  return progress_.running && pace_.stopped && pace_.stopped->code == memory_full().code;
}

void WorldHandle::resume_if_room(Clock::time_point now) {
  using namespace std::chrono_literals;
  const MemoryBudget& budget = services_.memory;
  if (!awaits_memory() || budget.world_bytes + lacking_bytes_ > budget.limit_bytes) return;
  // An attempt may cost a load, so one that keeps failing is made less and less often.
  if (now < resumed_at_ + resume_interval_) return;
  const bool failed_lately = now < resumed_at_ + resume_interval_ + 5s;
  resume_interval_ = failed_lately ? std::min<Clock::duration>(2 * resume_interval_, 60s) : 1s;
  resumed_at_ = now;
  visit([this](const OrProblem<LiveWorld*>& live) {
    if (!live || !awaits_memory()) return;
    lacking_bytes_ = 0;
    (*live)->set_pace({.running = true});
    (*live)->settle();
  });
}

// The simulation cannot be trusted, but its history can: the world comes back, paused, as of its last whole tick.
void WorldHandle::recover(const Problem& why) {
  if (!live_) return;
  std::unique_ptr<LiveWorld> broken = move_out();
  services_.warn(identity_.id, why.detail);
  is_loading_ = true;
  broken->save_stopped(why, [self = shared_from_this()](const OrProblem<void>&) {
    if (self->is_ephemeral_) return;
    self->strand_.post([self] {
      self->is_loading_ = false;
      if (!self->waiting_.empty()) self->load();
    });
  });
  broken->close(why, StreamEnd::world_stopped);
  if (!is_ephemeral_) return;
  keep_remains(*broken);
  broken.reset();
  load();
}

// The history is packed, so that it takes little room beside the world that is loaded from it.
void WorldHandle::keep_remains(const LiveWorld& broken) {
  const MemoryScope scope(services_.memory.open_account(), Priority::essential);
  const Timeline& timeline = broken.timeline();
  remains_ = std::make_shared<const Remains>(Remains{.recording = encode_recording(timeline.recording(timeline.tick())),
                                                     .blueprint = timeline.history().blueprint(),
                                                     .answers = broken.answers().all()});
}

// Memory is ahead of the disk. Nothing that is lost by going back was ever acknowledged.
void WorldHandle::recover_from_failed_write(Problem why, WorldProgress stored) {
  move_out()->close(why, StreamEnd::world_stopped);
  {
    const std::scoped_lock lock(listing_mutex_);
    progress_ = std::move(stored);
    pace_.speed = progress_.speed;
  }
  note_stop(std::move(why));
}

void WorldHandle::wind_down() {
  strand_.post([this, self = shared_from_this()] {
    refusal_ = server_stopping();
    if (live_) guarded([this] { live_->wind_down(*refusal_); });
    ++generation_;
  });
}

void WorldHandle::end(Problem why, StreamEnd stream_end, Completion<bool> then) {
  strand_.post([this, self = shared_from_this(), why = std::move(why), stream_end, then = std::move(then)]() mutable {
    const bool had_ended = !ended_.request_stop();
    refusal_ = why;
    if (live_) move_out()->close(why, stream_end);
    remains_.reset();
    for (Visitor& visitor : std::exchange(waiting_, {})) visitor(std::unexpected(why));
    services_.memory.trim();
    if (then) then(had_ended);
  });
}

void WorldHandle::note(const LiveWorld& live) {
  // Opening one replay takes a few times the world's own size, and guests must be able to do that.
  guests_->memory.limit_to(std::max({services_.memory.limit_bytes / 4, 4 * live.memory().bytes(), 16 * mebibyte}));
  const std::scoped_lock lock(listing_mutex_);
  progress_ = live.progress();
  pace_ = live.pace();
  bookmarks_ = live.timeline().history().bookmarks();
}

void WorldHandle::note_stop(Problem why) {
  services_.warn(identity_.id, why.detail);
  const std::scoped_lock lock(listing_mutex_);
  pace_.running = false;
  pace_.stopped = std::move(why);
}

bool WorldHandle::is_running() const {
  const std::scoped_lock lock(listing_mutex_);
  return is_loaded_ && pace_.running;
}

WorldProgress WorldHandle::progress() const {
  const std::scoped_lock lock(listing_mutex_);
  return progress_;
}

Task<void> WorldHandle::rename(std::string name) {
  auto store = [&](Completion<void> done) { services_.store->rename_world(identity_.id, name, std::move(done)); };
  if (!is_ephemeral_) co_await completion_of<void>(store);
  const std::scoped_lock lock(name_mutex_);
  name_ = std::move(name);
}

std::string WorldHandle::name() const {
  const std::scoped_lock lock(name_mutex_);
  return name_;
}

WorldSummary WorldHandle::describe(const WorldProgress& progress, Pace pace) const {
  return {.id = identity_.id,
          .name = name(),
          .seed = identity_.seed,
          .width = identity_.width,
          .height = identity_.height,
          .ephemeral = is_ephemeral_,
          .seq = progress.tick + progress.commands,
          .tick = progress.tick,
          .outcome = progress.outcome,
          .pace = std::move(pace),
          .created = identity_.created,
          .parent = identity_.parent};
}

void WorldHandle::write_listing(JsonWriter& out) const {
  const std::scoped_lock lock(listing_mutex_);
  write_summary(out, describe(progress_, pace_));
}

std::string WorldHandle::summary(const LiveWorld& live, Mistakes warnings) const {
  const WorldProgress now = live.progress();
  WorldSummary summary = describe(now, live.pace());
  summary.engine_changed_tick = live.timeline().chronicle().engine_changed_tick;
  summary.warnings = std::move(warnings);
  summary.metrics = &live.timeline().simulation();
  JsonWriter out;
  write_summary(out, summary);
  return out.take();
}

}  // namespace undercroft::hosting
