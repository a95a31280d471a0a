// How a live world carries out commands and steps.
#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "server/host/live_world.hpp"

namespace undercroft::hosting {

OrProblem<void> check_request(const StepRequest& request, Role role, const HostOptions& limits) {
  if (role == Role::watch)
    return problem(Problem::Kind::forbidden, "forbidden", "a watch token cannot change the world");
  if (role == Role::play && (request.ticks > 0 || !std::ranges::all_of(request.commands, is_keepers))) {
    return problem(Problem::Kind::forbidden, "forbidden",
                   "a play token allows only the keeper's commands: dig, poke, place_king, start_wave and upgrade");
  }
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
void LiveWorld::submit(Errand errand) {
  const auto is_own = [&](const Underway& other) { return errand.viewer && other.errand.viewer == errand.viewer; };
  const bool goes_first = errands_.empty() || (errand.request.ticks == 0 && std::ranges::none_of(errands_, is_own));
  errands_.insert(goes_first ? errands_.begin() : errands_.end(), Underway{.errand = std::move(errand)});
  if (goes_first) {
    run_errands(Clock::now() + slice_time);
    settle();
  }
}

void LiveWorld::run_errands(Clock::time_point deadline) {
  while (!errands_.empty()) {
    std::optional<OrProblem<std::string>> answer = advance(errands_.front(), deadline);
    if (!answer) return;
    vouch(std::move(*answer), std::move(errands_.front().errand.reply));
    errands_.pop_front();
    if (errands_.empty() || Clock::now() >= deadline) return;
  }
}

// There is an answer already if the errand is turned down, or is a retry.
std::optional<OrProblem<std::string>> LiveWorld::begin(Underway& underway) {
  const Errand& errand = underway.errand;
  const StepRequest& request = errand.request;
  if (!errand.idempotency_key.empty()) {
    if (auto earlier = answers_.recall(errand.idempotency_key, errand.digest)) return earlier;
  }
  if (request.expected_tick && *request.expected_tick != timeline_->tick()) {
    return problem(Problem::Kind::conflict, "stale_tick",
                   fmt::format("the world is at tick {}, not {}", timeline_->tick(), *request.expected_tick));
  }
  if (std::optional<Problem> lack = lack_of_room(request)) return std::unexpected(std::move(*lack));

  underway.has_begun = true;
  underway.ticks_left = request.ticks;
  return std::nullopt;
}

// Whether it is through.
bool LiveWorld::carry_on(Underway& underway, Clock::time_point deadline) {
  const std::vector<Command>& commands = underway.errand.request.commands;
  const auto is_through = [&] { return underway.given.size() == commands.size() && underway.ticks_left == 0; };
  const Tick ticks_before = timeline_->tick();
  const i64 commands_before = timeline_->present().commands();
  while (!is_through()) {
    if (underway.given.size() < commands.size()) {
      underway.given.push_back(
          {timeline_->apply(commands[underway.given.size()]), timeline_->seq(), timeline_->tick()});
    } else {
      timeline_->step();
      --underway.ticks_left;
    }
    if (!is_through() && Clock::now() >= deadline) break;
  }
  services_.counters.ticks += timeline_->tick() - ticks_before;
  services_.counters.commands += timeline_->present().commands() - commands_before;
  take_stock();
  return is_through();
}

// No answer yet means that the time is up.
std::optional<OrProblem<std::string>> LiveWorld::advance(Underway& underway, Clock::time_point deadline) {
  Errand& errand = underway.errand;
  if (errand.request.ticks > 0 && errand.abandoned.stop_requested()) return std::unexpected(caller_gone());
  const bool is_first_slice = !underway.has_begun;
  if (is_first_slice) {
    if (auto answer = begin(underway)) return answer;
  }
  if (!carry_on(underway, deadline)) {
    if (is_first_slice) remember(errand, "");
    if (std::optional<Problem> why = overgrowth_for(errand.request)) return std::unexpected(std::move(*why));
    return std::nullopt;
  }
  if (only_removes(errand.request) && !services_.memory.has_room_for(0)) {
    timeline_->compact();
    take_stock();
  }
  if (errand.viewer) audience_.send_now(*errand.viewer);
  const Performed performed{.seq = timeline_->seq(), .tick = timeline_->tick(), .commands = underway.given};
  OrProblem<std::string> answer = errand.describe(performed, timeline_->simulation());
  if (answer) remember(errand, *answer);
  return answer;
}

void LiveWorld::remember(const Errand& errand, std::string_view answer) {
  if (errand.idempotency_key.empty()) return;
  const RememberedAnswer& entry = answers_.remember(errand.idempotency_key, errand.digest, std::string(answer));
  if (scribe_) scribe_->remember(entry);
}

}  // namespace undercroft::hosting
