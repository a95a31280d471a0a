#include "server/host/queries/replay.hpp"

#include <charconv>
#include <exception>
#include <utility>

#include <fmt/format.h>

#include "proto/json/write.hpp"

namespace undercroft::hosting {
namespace {

class ReplayJob {
 public:
  ReplayJob(QueryContext& context, ReplayPlan plan, Listening listening, ReplayVisitor visitor)
      : services_(context.world.services()),
        world_(context.world.shared_from_this()),
        abandoned_(context.abandoned),
        plan_(std::move(plan)),
        last_command_(plan_.start.commands + std::ssize(plan_.log)),
        listening_(listening),
        visitor_(std::move(visitor)) {}

  void hold(MemoryLease memory) { memory_.emplace(std::move(memory)); }

  std::optional<OrProblem<std::string>> advance() {
    if (services_.stopping.stop_requested()) return std::unexpected(server_stopping());
    if (world_->ended().stop_requested()) return std::unexpected(world_deleted());
    if (abandoned_.stop_requested()) return std::unexpected(caller_gone());
    try {
      return replay_a_slice();
    } catch (const DamagedKeyframe& damage) {
      damaged_start_ = damage;
      return std::unexpected(world_damaged(damage.what()));
    } catch (const Damaged& damage) {
      return std::unexpected(world_damaged(damage.what()));
    } catch (const std::exception& error) {
      ++services_.counters.faults;
      return problem(Problem::Kind::fault, "world_fault", fmt::format("a fault stopped the replay: {}", error.what()));
    }
  }

  [[nodiscard]] WorldHandle& world() const { return *world_; }
  [[nodiscard]] bool has_damaged_start() const { return damaged_start_.has_value(); }

  // On the world's turn. False if the damaged keyframe cannot be done without.
  bool start_earlier(const Timeline& timeline) {
    std::optional<ReplayPlan> plan = timeline.plan_around(start_, last_command_);
    if (!plan || !damaged_start_) return false;
    warn_of_lost_keyframe(services_, world_->identity().id)(*damaged_start_);
    damaged_start_.reset();
    plan_ = std::move(*plan);
    return true;
  }

 private:
  std::optional<OrProblem<std::string>> replay_a_slice() {
    const Clock::time_point deadline = Clock::now() + slice_time;
    do {
      if (replay_) {
        replay_->step();
      } else {
        start_ = {.tick = plan_.start.tick, .engine = plan_.start.engine};
        replay_.emplace(std::move(plan_), listening_);
      }
      if (auto answer = visitor_(*replay_)) return answer;
    } while (Clock::now() < deadline);
    return std::nullopt;
  }

  Services& services_;
  std::shared_ptr<WorldHandle> world_;
  std::stop_token abandoned_;
  std::optional<MemoryLease> memory_;
  ReplayPlan plan_;
  i64 last_command_;  // The length of the log as far as the question goes.
  PackedKeyframe start_;
  std::optional<DamagedKeyframe> damaged_start_;
  Listening listening_;
  ReplayVisitor visitor_;
  std::optional<Replay> replay_;
};

void pursue(std::unique_ptr<ReplayJob> work, Reply<std::string> reply);

// Fails with `damage` if there is no exact way round it.
void pursue_from_earlier(std::unique_ptr<ReplayJob> work, Reply<std::string> reply, Problem damage) {
  WorldHandle& world = work->world();
  world.visit(Effort::slow, [work = std::move(work), reply = std::move(reply),
                             damage = std::move(damage)](OrProblem<LiveWorld*> live) mutable {
    if (live && work->start_earlier((*live)->timeline())) return pursue(std::move(work), std::move(reply));
    work.reset();
    reply.fail(live ? std::move(damage) : std::move(live.error()));
  });
}

void pursue(std::unique_ptr<ReplayJob> work, Reply<std::string> reply) {
  Workers& workers = work->world().services().workers;
  workers.post_slices([work = std::move(work), reply = std::move(reply)]() mutable {
    std::optional<OrProblem<std::string>> answer = work->advance();
    if (!answer) return true;
    if (work->has_damaged_start()) {
      pursue_from_earlier(std::move(work), std::move(reply), std::move(answer->error()));
    } else {
      work.reset();
      reply(std::move(*answer));
    }
    return false;
  });
}

}  // namespace

void run_replay(QueryContext context, ReplayPlan plan, Listening listening, ReplayVisitor visitor) {
  auto work = std::make_unique<ReplayJob>(context, std::move(plan), listening, std::move(visitor));
  Services& services = context.world.services();
  auto begin = [work = std::move(work), reply = std::move(context.reply)](OrProblem<MemoryLease> memory) mutable {
    if (!memory) return reply.fail(std::move(memory.error()));
    work->hold(std::move(*memory));
    pursue(std::move(work), std::move(reply));
  };
  services.reserve(context.timeline.simulation().memory_bytes(), std::move(begin));
}

void replay_page(QueryContext context, Tick base, Tick until, Listening listening, ReplayVisitor visitor) {
  ReplayPlan plan = context.timeline.plan(base, until);
  if (plan.is_other_engines) return run_replay(std::move(context), std::move(plan), listening, std::move(visitor));
  auto marking = [bookmark = context.timeline.history().bookmark(), base, first_work = std::optional<i64>(),
                  visitor = std::move(visitor)](Replay& replay) mutable {
    constexpr i64 actions_per_command = 50;
    const i64 work = work_of(replay.simulation()) + (actions_per_command * replay.commands());
    first_work = first_work.value_or(work);
    if (replay.tick() == base && work - *first_work > keyframe_cost_of(replay.simulation())) {
      bookmark->set(pack_keyframe(replay.simulation(), replay.commands()));
    }
    return visitor(replay);
  };
  run_replay(std::move(context), std::move(plan), listening, std::move(marking));
}

Tick end_of_page(const Timeline& timeline, Tick base, Tick first, Tick last) {
  // A plan holds a copy of its commands.
  constexpr std::size_t most_commands = 10'000;
  const auto log = timeline.history().log_until(last);
  const std::size_t beyond = timeline.history().log_until(first).size() + most_commands;
  return timeline.last_tick_reachable_from(base, beyond < log.size() ? log[beyond].tick : last);
}

OrProblem<Tick> tick_so_far(const Timeline& timeline, std::optional<Tick> asked) {
  const Tick tick = asked.value_or(timeline.tick());
  if (tick >= 0 && tick <= timeline.tick()) return tick;
  return problem(Problem::Kind::bad_input, "no_such_tick",
                 fmt::format("the world has run from tick 0 to {}, so it has no tick {}", timeline.tick(), tick));
}

std::string finish_page(JsonWriter& out, const std::optional<std::string>& next_cursor) {
  out.end_array();
  write_member(out, "next_cursor", next_cursor);
  out.end_object();
  return out.take();
}

std::optional<i64> read_cursor_number(std::string_view digits) {
  i64 number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  const bool is_good = error == std::errc() && end == digits.data() + digits.size();
  return is_good && number >= 0 && number <= limits::safe_integer ? std::optional(number) : std::nullopt;
}

std::unexpected<Problem> bad_cursor() { return bad_parameter("cursor", "expected the next_cursor of an earlier page"); }

}  // namespace undercroft::hosting
