#include "server/host/worlds/live_world.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace undercroft::hosting {
namespace {

// Worlds wake on shared beats, so that a thousand of them need no more wake-ups than five.
constexpr Clock::duration beat = std::chrono::milliseconds(10);

// Long enough for a page to reload.
constexpr Clock::duration patience_for_player = std::chrono::seconds(3);

Problem world_too_large(std::uint64_t limit_bytes) {
  return {
      .kind = Problem::Kind::no_space,
      .code = "world_too_large",
      .detail = fmt::format("this world's history has reached its limit of {} bytes (--max-world-disk)", limit_bytes)};
}

}  // namespace

LiveWorld::LiveWorld(Services& services, LoadedWorld loaded, Pace pace, bool awaits_memory,
                     std::optional<HistoryWriter> writer, WorldExecutor executor, Report report)
    : services_(services),
      timeline_(std::move(loaded.timeline)),
      memory_(loaded.memory),
      pace_(std::move(pace)),
      audience_(*timeline_, pace_, services.counters),
      writer_(std::move(writer)),
      answers_(std::move(loaded.answers)),
      executor_(std::move(executor)),
      report_(std::move(report)),
      outcome_(timeline_->simulation().outcome()),
      awaits_memory_(awaits_memory) {
  ++services_.memory.loaded_worlds;
}

LiveWorld::~LiveWorld() {
  --services_.memory.loaded_worlds;
  services_.memory.world_bytes -= reported_bytes_;
}

void LiveWorld::start() {
  pacer_.start(pace_.speed, Clock::now());
  after_change();
  settle();
}

// This is what is stored, so `running` says whether the world should run after a restart.
WorldProgress LiveWorld::progress() const {
  return {.tick = timeline_->tick(),
          .commands = timeline_->present().commands(),
          .engine = engine_revision,
          .running = (pace_.running && !player_seen_at_) || awaits_memory_,
          .speed = pace_.speed,
          .outcome = std::string(name_of(outcome_))};
}

void LiveWorld::set_pace(const PacePatch& patch) {
  const bool running = patch.running.value_or(pace_.running);
  const double speed = patch.speed ? patch.speed->multiple : pace_.speed;
  if (patch.running) awaits_memory_ = false;
  if (patch.running || patch.wait_for_player) player_seen_at_.reset();
  if (running && patch.wait_for_player.value_or(false)) player_seen_at_ = Clock::now();
  if (running == pace_.running && speed == pace_.speed) return;
  pace_ = {.running = running, .speed = speed, .stopped = running ? std::nullopt : std::move(pace_.stopped)};
  pacer_.start(speed, Clock::now());
  audience_.send_status();
  report_(*this);
}

void LiveWorld::pause(std::optional<Problem> why) {
  if (!pace_.running) return;
  const bool is_to_go_on = why && why->code == memory_full().code && !player_seen_at_;
  pace_.stopped = std::move(why);
  set_pace({.running = false});
  awaits_memory_ = is_to_go_on;
}

void LiveWorld::look_for_player(Clock::time_point now) {
  if (player_presence_.use_count() > 1) {
    player_seen_at_ = now;
  } else if (now - player_seen_at_.value_or(now) > patience_for_player) {
    pause(Problem{.kind = Problem::Kind::conflict, .code = "no_player", .detail = "the game waits for its player"});
  }
}

void LiveWorld::work() {
  wake_time_ = Clock::time_point::max();
  const Clock::time_point deadline = Clock::now() + slice_time;
  if (player_seen_at_) look_for_player(deadline);
  run_jobs(deadline);
  if (jobs_.empty() && pace_.running) run_due_ticks(deadline);
  settle();
}

void LiveWorld::run_due_ticks(Clock::time_point deadline) {
  const Tick before = timeline_->tick();
  const auto may_go_on = [&] { return timeline_->simulation().outcome() == outcome_; };
  for (Clock::time_point now = Clock::now(); may_go_on() && pacer_.take_tick(now); now = Clock::now()) {
    const MemoryScope refusable(memory_, Priority::world);
    timeline_->step();
    if (now >= deadline) break;
  }
  if (timeline_->tick() == before) return;
  services_.counters.ticks += timeline_->tick() - before;
  after_change();
}

// Follows every change to the simulation.
void LiveWorld::after_change() {
  audience_.gather();
  report_memory();
  if (services_.memory.world_bytes > services_.memory.limit_bytes) {
    timeline_->free_change_buffers();
    report_memory();
  }
  const Outcome outcome = timeline_->simulation().outcome();
  const bool is_decided = std::exchange(outcome_, outcome) != outcome;
  if (!pace_.running) return;
  if (std::optional<Problem> why = exceeded_limit(); why || is_decided)
    pause(is_decided ? std::nullopt : std::move(why));
}

void LiveWorld::report_memory() {
  const std::uint64_t bytes = memory_.bytes();
  services_.memory.world_bytes += bytes - std::exchange(reported_bytes_, bytes);
}

// When the worlds together are past the limit, those that hold more than an even share are the ones to stop.
bool LiveWorld::lacks_memory() const {
  MemoryBudget& budget = services_.memory;
  const auto fits = [&] {
    return budget.world_bytes <= budget.limit_bytes || reported_bytes_ * budget.loaded_worlds <= budget.limit_bytes;
  };
  return !fits() && !budget.make_room(Priority::request, fits);
}

std::optional<Problem> LiveWorld::exceeded_limit() const {
  if (lacks_memory()) return memory_full();
  return exceeded_disk_limit();
}

std::optional<Problem> LiveWorld::exceeded_limit_for(const StepRequest& request) const {
  return only_removes(request) ? exceeded_disk_limit() : exceeded_limit();
}

std::optional<Problem> LiveWorld::exceeded_disk_limit() const {
  if (timeline_->history().size_bytes() + answers_.size_bytes() > services_.options.max_world_disk_bytes) {
    return world_too_large(services_.options.max_world_disk_bytes);
  }
  return std::nullopt;
}

std::optional<Problem> LiveWorld::lack_of_room(const StepRequest& request) const {
  if (std::optional<Problem> why = exceeded_limit_for(request)) return why;
  // A refused allocation would cost the world a reload, so a spawn that plainly cannot fit is not begun.
  constexpr std::uint64_t least_creature_bytes = 128;
  std::uint64_t bytes = 0;
  for (const Command& command : request.commands) {
    if (const auto* spawn = std::get_if<Spawn>(&command)) bytes += least_creature_bytes * spawn->count;
  }
  MemoryBudget& budget = services_.memory;
  const auto fits = [&] { return bytes == 0 || budget.world_bytes + bytes <= budget.limit_bytes; };
  if (!fits() && (bytes > budget.limit_bytes || !budget.make_room(Priority::request, fits))) return memory_full();
  return std::nullopt;
}

void LiveWorld::settle() {
  const Clock::time_point now = Clock::now();
  Clock::time_point next = audience_.send_due(now);
  if (writer_) next = std::min(next, writer_->save_in_time(*timeline_, progress(), now));
  if (pace_.running) next = std::min(next, pacer_.next_tick());
  if (player_seen_at_) next = std::min(next, now + (patience_for_player / 6));
  report_memory();
  wake_by(jobs_.empty() ? next : now, now);
  report_(*this);
}

void LiveWorld::wake_by(Clock::time_point time, Clock::time_point now) {
  if (time == Clock::time_point::max()) return;
  if (time > now) time += beat - (time.time_since_epoch() % beat);
  if (time >= wake_time_) return;
  wake_time_ = time;
  Job wake = [this, time] {
    if (time == wake_time_) work();
  };
  if (time > now) {
    executor_.at(time, std::move(wake));
  } else {
    executor_.soon(std::move(wake));
  }
}

void LiveWorld::save(Completion<void> saved) {
  report_(*this);
  if (writer_) {
    writer_->save(*timeline_, progress(), std::move(saved));
  } else {
    saved({});
  }
}

void LiveWorld::reply_when_durable(OrProblem<std::string> answer, Completion<std::string> reply) {
  save([answer = std::move(answer), reply = std::move(reply)](OrProblem<void> saved) mutable {
    reply(saved ? std::move(answer) : std::unexpected(std::move(saved.error())));
  });
}

void LiveWorld::save_keyframe(Completion<void> saved) {
  try {
    const MemoryScope refusable(memory_, Priority::optional);
    if (writer_) timeline_->keep_keyframe();
  } catch (const std::bad_alloc&) {
    // Without it the next load replays from an earlier one.
  }
  save(std::move(saved));
}

void LiveWorld::save_stopped(Problem why, Completion<void> saved) {
  awaits_memory_ = progress().running && why.code == memory_full().code;
  pace_.running = false;
  pace_.stopped = std::move(why);
  remember_interrupted_jobs();
  save(std::move(saved));
}

void LiveWorld::wind_down(const Problem& why) {
  fail_jobs(why);
  save_keyframe([](const OrProblem<void>&) {});
}

void LiveWorld::close(const Problem& why, StreamEnd end) {
  fail_jobs(why);
  audience_.dismiss(end);
}

void LiveWorld::fail_jobs(const Problem& why) {
  for (Underway& underway : std::exchange(jobs_, {})) {
    if (underway.job.reply) underway.job.reply(std::unexpected(why));
  }
}

}  // namespace undercroft::hosting
