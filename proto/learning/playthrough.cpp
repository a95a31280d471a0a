#include "proto/learning/playthrough.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/check.hpp"
#include "proto/json/write.hpp"
#include "proto/messages/state.hpp"
#include "proto/recording/chronicle.hpp"
#include "proto/recording/replay.hpp"

namespace undercroft {

std::expected<Playthrough, Mistakes> Playthrough::start(std::shared_ptr<const Blueprint> blueprint, i64 seed,
                                                        std::optional<std::vector<std::string>> planes) {
  auto simulation = Simulation::start(std::move(blueprint), seed);
  if (!simulation) return std::unexpected(std::move(simulation.error()));
  if (!planes) planes = default_planes(*simulation);
  Mistakes mistakes;
  find_planes(*simulation->rules(), *planes, JsonPath(mistakes) / "planes");
  if (planes->empty()) (JsonPath(mistakes) / "planes").report("name at least one");
  if (!mistakes.empty()) return std::unexpected(std::move(mistakes));
  Playthrough playthrough(std::move(*simulation), seed);
  playthrough.plane_names_ = std::make_shared<const std::vector<std::string>>(std::move(*planes));
  return playthrough;
}

Playthrough Playthrough::copy() const {
  Playthrough other(simulation_, seed_);
  other.log_ = log_;
  other.plane_names_ = plane_names_;
  other.events_taken_ = events_taken_;
  return other;
}

Tick Playthrough::run_some(Tick ticks, Until until) {
  constexpr i64 slice_actions = 500'000;
  const auto work = [&] { return simulation_.tick() + simulation_.actions(); };
  for (const i64 enough = work() + slice_actions; ticks > 0 && work() < enough && !has_reached(until); --ticks) {
    simulation_.step();
  }
  update_planes();
  return ticks;
}

bool Playthrough::has_reached(Until until) const {
  if (until == Until::last_tick) return false;
  return simulation_.outcome() != Outcome::undecided ||
         (until == Until::first_hero_ready && simulation_.is_first_hero_ready());
}

std::expected<Applied, Refused> Playthrough::apply(const Command& command) {
  auto outcome = simulation_.apply(command);
  if (outcome) log_.push_back(std::make_shared<const TimedCommand>(TimedCommand{simulation_.tick(), command}));
  return outcome;
}

void Playthrough::update_planes() {
  if (!planes_) return;
  simulation_.take_changes(changes_);
  if (!planes_->follow(simulation_, changes_)) planes_.emplace(simulation_, *plane_names_);
}

void Playthrough::observe(Rect region, std::span<i32> out) {
  update_planes();
  if (!planes_) {
    planes_.emplace(simulation_, *plane_names_);
    simulation_.listen({.changes = true});
  }
  planes_->copy(simulation_, region, out);
}

Playthrough::Rerun Playthrough::start_again(EventTypes types) const {
  return {Simulation::start(simulation_.blueprint(), seed_, {.events = types}).value()};
}

template <class Visit>
void Playthrough::catch_up(Rerun& rerun, Visit visit) const {
  Simulation& behind = rerun.simulation;
  for (Changes changes;; behind.step()) {
    for (; rerun.commands < log_.size() && log_[rerun.commands]->at == behind.tick(); ++rerun.commands) {
      ensure(behind.apply(log_[rerun.commands]->command).has_value(), "a logged command is accepted again");
    }
    behind.take_changes(changes);
    visit(changes.events);
    if (behind.tick() == simulation_.tick()) return;
  }
}

std::string Playthrough::take_events(EventTypes types, std::optional<Tick> from_tick) {
  const bool can_go_on = events_taken_ && (!from_tick || *from_tick > events_taken_->simulation.tick());
  Rerun rerun = can_go_on ? *events_taken_ : start_again(types);
  rerun.simulation.listen({.events = types});
  JsonWriter out;
  out.begin_array();
  catch_up(rerun, [&](std::span<const Event> events) {
    for (const Event& event : events) {
      if (event.tick >= from_tick.value_or(0)) write_event(out, event);
    }
  });
  out.end_array();
  events_taken_ = std::make_shared<const Rerun>(std::move(rerun));
  return out.take();
}

std::string Playthrough::commands_json() const {
  return to_json<Defaults::omitted>(log_ | std::views::transform([](const auto& given) { return *given; }));
}

std::expected<std::string, Mistakes> Playthrough::record() const {
  Scenario scenario = simulation_.blueprint()->scenario;
  scenario.seed = seed_;
  auto packed = pack_scenario(scenario);
  if (!packed) return std::unexpected(std::move(packed.error()));
  const Tick end = simulation_.tick();
  Recording recording{
      .engine = engine_revision, .tick = end, .hash = simulation_.hash(), .scenario = std::move(*packed)};
  for (const auto& given : log_) recording.log.push_back(pack_command(given->at, given->command));

  // The length is known, so the keyframes are spread evenly over it, some three minutes apart at the least.
  constexpr Tick most_keyframes = 16;
  const Tick spacing = std::max<Tick>(180 * ticks_per_second, (end / most_keyframes) + 1);
  Chronicle chronicle;
  Rerun rerun = start_again(mark_types);
  catch_up(rerun, [&](std::span<const Event> events) {
    const Tick tick = rerun.simulation.tick();
    for (const Event& event : events) chronicle.note(event);
    chronicle.leave(rerun.simulation, tick);
    if (tick == end || (tick > 0 && tick % spacing == 0)) {
      recording.keyframes.push_back(pack_keyframe(rerun.simulation, static_cast<i64>(rerun.commands)));
    }
  });
  recording.chronicle = chronicle.pack();
  return encode_recording(recording);
}

}  // namespace undercroft
