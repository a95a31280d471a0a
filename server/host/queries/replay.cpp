#include "server/host/queries/replay.hpp"

#include <utility>

#include <fmt/format.h>

#include "core/base/check.hpp"
#include "proto/json/write.hpp"
#include "proto/messages/answers.hpp"

namespace undercroft::hosting {
namespace {

// What a replay came to: an answer, or the keyframe from which it could not start.
using ReplayResult = std::variant<std::string, DamagedKeyframe>;

// Leaves bookmarks at distances before `base` that grow eightfold. The nearest makes the next page or tick cheap, and
// the others a walk backwards. One is left only where it saves more than it costs.
class BookmarkTrail {
 public:
  BookmarkTrail(const Timeline& timeline, const ReplayJob& job) : base_(job.base) {
    const Simulation& present = timeline.simulation();
    nearest_ticks_ = 1 + (keyframe_cost_of(present) / (1 + (work_of(present) / (1 + present.tick()))));
    if (!job.plan.is_other_engines) bookmarks_ = timeline.history().bookmarks();
  }

  void pass(const Replay& replay) {
    constexpr i64 actions_per_command = 50;
    Tick distance = nearest_ticks_;
    while (distance < base_ - replay.tick()) distance *= 8;
    const bool is_place = replay.tick() == base_ || replay.tick() == base_ - distance;
    const i64 work = work_of(replay.simulation()) + (actions_per_command * replay.commands());
    marked_work_ = marked_work_.value_or(work);
    if (!is_place || !bookmarks_ || work - *marked_work_ <= 2 * keyframe_cost_of(replay.simulation())) return;
    marked_work_ = work;
    bookmarks_->add(pack_keyframe(replay.simulation(), replay.commands()));
  }

 private:
  std::shared_ptr<Bookmarks> bookmarks_;
  Tick base_;
  Tick nearest_ticks_;
  std::optional<i64> marked_work_;  // As of the last bookmark, or the replay's start.
};

Task<ReplayResult> run_replay(Work& work, ReplayJob& job, BookmarkTrail& trail) {
  std::optional<ReplayResult> result;
  auto slice = [&, replay = std::optional<Replay>(), changes = Changes()]() mutable {
    try {
      for (const Clock::time_point deadline = Clock::now() + slice_time; !result && Clock::now() < deadline;) {
        if (replay) {
          replay->step();
          work.services.counters.replayed_ticks.fetch_add(1, std::memory_order_relaxed);
        } else {
          replay.emplace(std::move(job.plan), job.listening);
        }
        trail.pass(*replay);
        if (job.listening.spill) {
          replay->simulation().take_changes(changes);
          job.listening.spill(changes.events);
        }
        if (std::optional<std::string> answer = job.visitor(*replay)) result.emplace(std::move(*answer));
      }
    } catch (const DamagedKeyframe& damage) {
      result.emplace(damage);
    } catch (const Damaged& damage) {
      throw ProblemError(world_damaged(damage.what()));
    } catch (const BrokenInvariant& fault) {
      ++work.services.counters.faults;
      throw ProblemError(
          problem(Problem::Kind::fault, "world_fault", fmt::format("a fault stopped the replay: {}", fault.what())));
    }
    return !result;
  };
  co_await work.run_in_slices(std::move(slice));
  co_return std::move(result).value();
}

}  // namespace

Task<std::string> run_query(std::shared_ptr<WorldHandle> world, Call call, Question question) {
  Work work = world->work_for(call);
  std::optional<BookmarkTrail> trail;
  auto ask = [&](const LiveWorld& live) {
    QueryPlan planned = question(live.timeline());
    if (const auto* replay = std::get_if<ReplayJob>(&planned)) trail.emplace(live.timeline(), *replay);
    return planned;
  };
  QueryPlan plan = co_await world->read(work, ask);
  if (auto* answer = std::get_if<std::string>(&plan)) co_return std::move(*answer);

  auto& job = std::get<ReplayJob>(plan);
  const GuestShare::Seat seat = work.guests ? work.guests->admit_replay() : nullptr;
  const i64 commands = job.plan.start.commands + std::ssize(job.plan.log);
  while (true) {
    const PackedKeyframe start{.tick = job.plan.start.tick, .engine = job.plan.start.engine};
    ReplayResult result = co_await run_replay(work, job, trail.value());
    if (auto* answer = std::get_if<std::string>(&result)) co_return std::move(*answer);

    // Start again from further back, if that gives the very same world.
    const DamagedKeyframe& damage = std::get<DamagedKeyframe>(result);
    auto plan_longer = [&](const LiveWorld& live) { return live.timeline().plan_around(start, commands); };
    std::optional<ReplayPlan> longer = co_await world->read(work, plan_longer);
    if (!longer) throw ProblemError(world_damaged(damage.what()));
    warn_of_lost_keyframe(work.services, call.world)(damage);
    job.plan = std::move(*longer);
  }
}

Tick end_of_page(const Timeline& timeline, Tick base, Tick first, Tick last) {
  // A plan holds a copy of its commands.
  constexpr std::size_t most_commands = 10'000;
  const auto log = timeline.history().log_until(last);
  const std::size_t beyond = timeline.history().log_until(first).size() + most_commands;
  return timeline.last_tick_reachable_from(base, beyond < log.size() ? log[beyond].tick : last);
}

Tick tick_so_far(const Timeline& timeline, std::optional<Tick> asked) {
  const Tick tick = asked.value_or(timeline.tick());
  if (tick >= 0 && tick <= timeline.tick()) return tick;
  throw ProblemError(
      problem(Problem::Kind::bad_input, "no_such_tick",
              fmt::format("the world has run from tick 0 to {}, so it has no tick {}", timeline.tick(), tick)));
}

std::string finish_page(const JsonWriter& items, std::optional<std::string> next_cursor) {
  return to_json(ListPage<Json>{{items.text()}, std::move(next_cursor)});
}

std::optional<i64> read_cursor_number(std::string_view digits) { return parse_number(digits, 0, limits::safe_integer); }

std::unexpected<Problem> bad_cursor() { return bad_parameter("cursor", "expected the next_cursor of an earlier page"); }

}  // namespace undercroft::hosting
