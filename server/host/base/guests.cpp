#include "server/host/base/guests.hpp"

#include <algorithm>
#include <ctime>

#include <fmt/format.h>

#include "server/host/threads/await.hpp"

namespace undercroft::hosting {
namespace {

constexpr Clock::duration allowance_capacity = std::chrono::seconds(10);

Clock::duration thread_time() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

}  // namespace

Problem too_many_requests(std::string_view what, Clock::duration wait) {
  return {.kind = Problem::Kind::too_many_requests,
          .code = "too_many_requests",
          .detail = fmt::format("this world's guests have used up their share of {}; try again shortly", what),
          .retry_after_s = static_cast<int>(std::chrono::ceil<std::chrono::seconds>(wait).count())};
}

OrProblem<void> Allowance::check(std::string_view what) const {
  const std::scoped_lock lock(mutex_);
  const Clock::duration debt = full_at_ - Clock::now() - allowance_capacity;
  if (debt > Clock::duration::zero()) return std::unexpected(too_many_requests(what, debt));
  return {};
}

void Allowance::spend(Clock::duration time) {
  const std::scoped_lock lock(mutex_);
  full_at_ = std::max(full_at_, Clock::now()) + time;
}

WorkMeter::WorkMeter(Allowance* allowance)
    : allowance_(allowance), start_(allowance != nullptr ? thread_time() : Clock::duration()) {}

WorkMeter::~WorkMeter() {
  if (allowance_ != nullptr) allowance_->spend(2 * (thread_time() - start_));
}

GuestShare::GuestShare(Services& services)
    : memory(services.memory.open_account()),
      strand(services.request_workers),
      most_connections_(services.options.max_guest_connections) {}

GuestShare::Seat GuestShare::admit_connection() { return take_seat(connections_, most_connections_, "connections"); }

GuestShare::Seat GuestShare::admit_replay() { return take_seat(replays_, max_guest_replays, "replays"); }

GuestShare::Seat GuestShare::take_seat(std::atomic<std::size_t>& taken, std::size_t most, std::string_view what) {
  Seat seat(this, [kept = shared_from_this(), &taken](GuestShare* /*share*/) { --taken; });
  if (++taken > most) throw ProblemError(too_many_requests(fmt::format("{} {} at once", most, what)));
  return seat;
}

}  // namespace undercroft::hosting
