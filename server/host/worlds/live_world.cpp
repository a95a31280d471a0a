#include "server/host/worlds/live_world.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace undercroft::hosting {
namespace {

// Worlds wake on shared beats, so that a thousand of them need no more wake-ups than five.
constexpr Clock::duration beat = std::chrono::milliseconds(10);

// Nothing quick takes as much as a millisecond in a world below these.
constexpr std::size_t small_cells = 20'000;
constexpr i64 small_population = 3000;

Problem world_too_large(std::uint64_t limit_bytes) {
  return {
      .kind = Problem::Kind::no_space,
      .code = "world_too_large",
      .detail = fmt::format("this world's history has reached its limit of {} bytes (--max-world-disk)", limit_bytes)};
}

}  // namespace

LiveWorld::LiveWorld(Services& services, LoadedWorld loaded, Pace pace, std::optional<HistoryWriter> writer,
                     WorldExecutor executor, Report report)
    : services_(services),
      timeline_(std::move(loaded.timeline)),
      memory_(std::move(loaded.memory)),
      pace_(std::move(pace)),
      audience_(*timeline_, pace_, services.counters),
      writer_(std::move(writer)),
      answers_(std::move(loaded.answers)),
      executor_(std::move(executor)),
      report_(std::move(report)),
      outcome_(timeline_->simulation().outcome()) {}

void LiveWorld::start() {
  pacer_.start(pace_.speed, Clock::now());
  take_stock();
  settle();
}

WorldProgress LiveWorld::progress() const {
  return {.tick = timeline_->tick(),
          .commands = timeline_->present().commands(),
          .engine = engine_revision,
          .running = pace_.running,
          .speed = pace_.speed,
          .outcome = std::string(name_of(outcome_))};
}

void LiveWorld::set_pace(const PacePatch& patch) {
  const bool running = patch.running.value_or(pace_.running);
  const double speed = patch.speed.value_or(pace_.speed);
  if (running == pace_.running && speed == pace_.speed) return;
  pace_ = {.running = running, .speed = speed, .stopped = running ? std::nullopt : std::move(pace_.stopped)};
  pacer_.start(speed, Clock::now());
  audience_.send_status();
  report_(*this);
}

void LiveWorld::pause(std::optional<Problem> why) {
  if (!pace_.running) return;
  pace_.stopped = std::move(why);
  set_pace({.running = false});
}

void LiveWorld::work() {
  wake_time_ = Clock::time_point::max();
  const Clock::time_point deadline = Clock::now() + slice_time;
  run_jobs(deadline);
  if (jobs_.empty() && pace_.running) run_due_ticks(deadline);
  settle();
}

void LiveWorld::run_due_ticks(Clock::time_point deadline) {
  const Tick before = timeline_->tick();
  const auto may_go_on = [&] { return timeline_->simulation().outcome() == outcome_; };
  for (Clock::time_point now = Clock::now(); may_go_on() && pacer_.take_tick(now); now = Clock::now()) {
    timeline_->step();
    if (now >= deadline) break;
  }
  if (timeline_->tick() == before) return;
  services_.counters.ticks += timeline_->tick() - before;
  take_stock();
}

// Follows every change to the simulation.
void LiveWorld::take_stock() {
  audience_.gather();
  const Simulation& simulation = timeline_->simulation();
  is_small_ = simulation.grid().size() < small_cells && simulation.population() < small_population;
  if (services_.memory.has_room_for(0)) is_short_of_memory_ = false;
  if (!memory_.resize(timeline_->memory_bytes() + answers_.size_bytes())) seek_memory();
  const bool is_decided = std::exchange(outcome_, simulation.outcome()) != simulation.outcome();
  if (std::optional<Problem> why = overgrowth(); why || is_decided) pause(std::move(why));
}

void LiveWorld::seek_memory() {
  if (std::exchange(is_seeking_memory_, true)) return;
  services_.make_room([this, executor = executor_] {
    executor.soon([this] {
      is_seeking_memory_ = false;
      is_short_of_memory_ = !services_.memory.has_room_for(0);
      if (!is_short_of_memory_ || !pace_.running) return;
      pause(memory_full());
      settle();
    });
  });
}

std::optional<Problem> LiveWorld::overgrowth() const {
  if (is_short_of_memory_ && !services_.memory.has_room_for(0)) return memory_full();
  return overlong_history();
}

std::optional<Problem> LiveWorld::overgrowth_for(const StepRequest& request) const {
  return only_removes(request) ? overlong_history() : overgrowth();
}

std::optional<Problem> LiveWorld::overlong_history() const {
  if (timeline_->history().size_bytes() + answers_.size_bytes() > services_.options.max_world_disk_bytes) {
    return world_too_large(services_.options.max_world_disk_bytes);
  }
  return std::nullopt;
}

std::optional<Problem> LiveWorld::lack_of_room(const StepRequest& request) const {
  if (std::optional<Problem> why = overgrowth_for(request)) return why;
  const i64 newcomers = creatures_spawned_by(request.commands);
  if (newcomers > 0 && !services_.memory.has_room_for(newcomers * estimated_creature_bytes)) return memory_full();
  return std::nullopt;
}

void LiveWorld::settle() {
  const Clock::time_point now = Clock::now();
  Clock::time_point next = audience_.send_due(now);
  if (writer_) next = std::min(next, writer_->save_in_time(*timeline_, progress(), now));
  if (pace_.running) next = std::min(next, pacer_.next_tick());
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

void LiveWorld::save(Done<void> saved) {
  report_(*this);
  if (writer_) {
    writer_->save(*timeline_, progress(), std::move(saved));
  } else {
    saved({});
  }
}

void LiveWorld::reply_when_durable(OrProblem<std::string> answer, Reply<std::string> reply) {
  save([answer = std::move(answer), reply = std::move(reply)](OrProblem<void> saved) mutable {
    reply(saved ? std::move(answer) : std::unexpected(std::move(saved.error())));
  });
}

void LiveWorld::save_keyframe(Done<void> saved) {
  if (writer_) timeline_->keep_keyframe();
  save(std::move(saved));
}

void LiveWorld::save_stopped(Problem why, Done<void> saved) {
  pace_.running = false;
  pace_.stopped = std::move(why);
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
    underway.job.reply.fail(why);
  }
}

}  // namespace undercroft::hosting
