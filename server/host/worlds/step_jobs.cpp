// How a live world carries out commands and steps.
#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "proto/messages/answers.hpp"
#include "proto/scenario/warnings.hpp"
#include "server/host/worlds/live_world.hpp"

namespace undercroft::hosting {

OrProblem<void> check_request(const StepRequest& request, Role role, const HostOptions& limits) {
  if (role == Role::watch)
    return problem(Problem::Kind::forbidden, "forbidden", "a watch token cannot change the world");
  if (role == Role::play && (request.ticks > 0 || !std::ranges::all_of(request.commands, is_keepers))) {
    return problem(Problem::Kind::forbidden, "forbidden",
                   "a play token allows only the keeper's commands: dig, poke, place_king, start_wave and upgrade");
  }
  const auto is_act = [](const Command& command) { return std::holds_alternative<Act>(command); };
  if (role == Role::hero && (request.ticks > 0 || !std::ranges::all_of(request.commands, is_act)))
    return problem(Problem::Kind::forbidden, "forbidden", "a hero token allows only the command act");
  if (request.ticks > limits.max_ticks_per_request) {
    return bad_input(
        "too_many_ticks",
        {{"/ticks", fmt::format("past the limit of {} ticks a request (--max-ticks)", limits.max_ticks_per_request)}});
  }
  return {};
}

bool only_removes(const StepRequest& request) {
  const auto is_removal = [](const Command& command) { return std::holds_alternative<Remove>(command); };
  return request.ticks == 0 && !request.commands.empty() && std::ranges::all_of(request.commands, is_removal);
}

// Steps take their turns. A command goes ahead of them, unless its own stream has sent something that is still waiting.
void LiveWorld::submit(StepJob job) {
  const auto is_own = [&](const Underway& other) { return job.viewer && other.job.viewer == job.viewer; };
  const bool goes_first = jobs_.empty() || (job.request.ticks == 0 && std::ranges::none_of(jobs_, is_own));
  jobs_.insert(goes_first ? jobs_.begin() : jobs_.end(), Underway{.job = std::move(job)});
  if (goes_first) {
    run_jobs(Clock::now() + slice_time);
    settle();
  }
}

void LiveWorld::run_jobs(Clock::time_point deadline) {
  while (!jobs_.empty()) {
    std::optional<OrProblem<std::string>> answer = advance(jobs_.front(), deadline);
    if (!answer) return;
    // It is added here so that it is not remembered, since a thousand states would be too much to keep.
    if (*answer && jobs_.front().job.extra) *answer = with_extra(jobs_.front(), **answer);
    reply_when_durable(std::move(*answer), std::exchange(jobs_.front().job.reply, nullptr));
    jobs_.pop_front();
    if (jobs_.empty() || Clock::now() >= deadline) return;
  }
}

// There is an answer already if the job is turned down, or is a retry.
std::optional<OrProblem<std::string>> LiveWorld::begin(Underway& underway) {
  const StepJob& job = underway.job;
  const StepRequest& request = job.request;
  if (!job.idempotency_key.empty()) {
    if (auto earlier = answers_.recall(job.idempotency_key, job.digest)) return earlier;
  }
  if (request.expected_tick && *request.expected_tick != timeline_->tick()) {
    return problem(Problem::Kind::conflict, "stale_tick",
                   fmt::format("the world is at tick {}, not {}", timeline_->tick(), *request.expected_tick));
  }
  if (job.allowance != nullptr) {
    if (OrProblem<void> allowed = job.allowance->check("commands"); !allowed) return std::unexpected(allowed.error());
  }
  if (std::optional<Problem> lack = lack_of_room(request)) return std::unexpected(std::move(*lack));

  if (job.extra == StepExtra::changes) underway.changes = audience_.follow_step(job.region, job.events);
  underway.begun_at_seq = timeline_->seq();
  underway.ticks_left = request.ticks;
  return std::nullopt;
}

GivenCommand LiveWorld::give(const Command& command) {
  const std::shared_ptr<const Rules> before = timeline_->simulation().rules();
  GivenCommand given{timeline_->apply(command), timeline_->seq(), timeline_->tick()};
  if (const auto* change = std::get_if<SetRules>(&command); change != nullptr && given.outcome) {
    given.warnings = find_patch_warnings(*before, *timeline_->simulation().rules(), change->rules);
  }
  return given;
}

// This is the request's memory, not the world's, since the client may be slow to read it.
OrProblem<std::string> LiveWorld::with_extra(const Underway& underway, std::string_view result) const {
  const Simulation& simulation = timeline_->simulation();
  std::string answer;
  const auto write = [&] {
    if (underway.changes) {
      const StepView view{.changes = underway.changes->finish(simulation, timeline_->seq()),
                          .changes_from_seq = underway.changes->from_seq};
      if (view.changes) return step_answer_json(result, view);
    }
    return step_answer_json(result, {.state = {{state_json(simulation, timeline_->seq(), underway.job.region)}}});
  };
  const Work work{.services = services_};
  OrProblem<void> written = work.attempt([&] { answer = write(); });
  if (written) return answer;
  written.error().detail =
      fmt::format("the step was taken, to tick {}, but cannot be shown: {}", timeline_->tick(), written.error().detail);
  return std::unexpected(std::move(written.error()));
}

// Says whether the job is finished.
bool LiveWorld::run_slice(Underway& underway, Clock::time_point deadline) {
  const std::vector<Command>& commands = underway.job.request.commands;
  const auto is_through = [&] { return underway.given.size() == commands.size() && underway.ticks_left == 0; };
  const Tick ticks_before = timeline_->tick();
  const i64 commands_before = timeline_->present().commands();
  while (!is_through()) {
    const WorkMeter meter(underway.job.allowance);
    const MemoryScope refusable(memory_, Priority::world);
    if (underway.given.size() < commands.size()) {
      underway.given.push_back(give(commands[underway.given.size()]));
    } else {
      timeline_->step();
      --underway.ticks_left;
    }
    if (!is_through() && Clock::now() >= deadline) break;
  }
  services_.counters.ticks += timeline_->tick() - ticks_before;
  services_.counters.commands += timeline_->present().commands() - commands_before;
  after_change();
  return is_through();
}

// No answer yet means that the time is up.
std::optional<OrProblem<std::string>> LiveWorld::advance(Underway& underway, Clock::time_point deadline) {
  StepJob& job = underway.job;
  const bool is_first_slice = !underway.begun_at_seq;
  // A client may send a command and leave, but long work stops when it does.
  if ((job.request.ticks > 0 || !is_first_slice) && job.abandoned.stop_requested())
    return std::unexpected(caller_gone());
  if (is_first_slice) {
    if (auto answer = begin(underway)) return answer;
  }
  if (!run_slice(underway, deadline)) {
    if (is_first_slice) remember(job, "");
    if (std::optional<Problem> why = exceeded_limit_for(job.request)) return std::unexpected(std::move(*why));
    const OrProblem<void> allowed = job.allowance != nullptr ? job.allowance->check("commands") : OrProblem<void>();
    if (!allowed) return std::unexpected(allowed.error());
    return std::nullopt;
  }
  constexpr Clock::duration command_time = Clock::duration(std::chrono::seconds(1)) / guest_commands_per_second;
  if (job.allowance != nullptr) job.allowance->spend(command_time * std::max<i64>(1, std::ssize(underway.given)));
  if (only_removes(job.request)) {
    timeline_->compact();
    after_change();
  }
  if (job.viewer) audience_.send_now(*job.viewer);
  const Performed performed{.seq = timeline_->seq(), .tick = timeline_->tick(), .commands = underway.given};
  OrProblem<std::string> answer = job.describe(performed, timeline_->simulation());
  if (answer) remember(job, *answer);
  return answer;
}

void LiveWorld::remember(const StepJob& job, std::string_view answer) {
  if (job.idempotency_key.empty()) return;
  const RememberedAnswer& entry = answers_.remember(job.idempotency_key, job.digest, std::string(answer));
  if (writer_) writer_->remember(entry);
}

// What a job did before a fault stays in the history, so a retry must not do it again.
void LiveWorld::remember_interrupted_jobs() {
  for (const Underway& underway : jobs_) {
    const StepJob& job = underway.job;
    const bool took_effect = underway.begun_at_seq && underway.begun_at_seq != timeline_->seq();
    if (took_effect && !answers_.recall(job.idempotency_key, job.digest)) remember(job, "");
  }
}

}  // namespace undercroft::hosting
