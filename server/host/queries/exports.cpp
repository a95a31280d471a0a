// A world as a file: a regression scenario, or a recording.
#include <algorithm>
#include <utility>

#include "proto/recording/as_scenario.hpp"
#include "proto/scenario/load.hpp"
#include "proto/scenario/save.hpp"
#include "server/host/queries/replay.hpp"

namespace undercroft::hosting {
namespace {

// Hashes are pinned along the way, so that a failure can name the stretch in which a run parts. The replay and the
// hashes are each held to about a second's work, so a very large world has few, towards its end.
struct PinPlan {
  Tick from = 0;
  Tick every_ticks = 10 * Tick{ticks_per_second};

  PinPlan(const Simulation& present, Tick until) {
    constexpr i64 most_actions = 20'000'000;
    constexpr i64 most_hashed = 200'000'000;
    constexpr i64 most_pins = 100;
    from = until - (until / (1 + ((present.actions() + present.tick()) / most_actions)));
    const i64 pins =
        std::clamp<i64>(most_hashed / (std::ssize(present.grid()) + (20 * present.population())), 1, most_pins);
    while ((until - from) / every_ticks >= pins) every_ticks *= 2;
  }

  [[nodiscard]] bool is_due(Tick tick) const { return tick > from && tick % every_ticks == 0; }
};

// A blow of another strength may leave no lasting trace in the hash, so the totals of damage are pinned as they change.
// They are whole only in a replay from the start, since the keyframes of 0.1.0 lack them.
class PinsOnTheWay {
 public:
  explicit PinsOnTheWay(PinPlan plan) : plan_(plan) {}

  void look(const Simulation& simulation) {
    has_seen_start_ |= simulation.tick() == 0;
    if (!plan_.is_due(simulation.tick())) return;
    pins_.push_back(pin_of_hash(simulation));
    for (const auto& [metric, value] : simulation.readings()) {
      if (metric->measure != Measure::damage_dealt || !has_seen_start_ || pins_.size() >= limits::expectations / 2)
        continue;
      if (std::exchange(damage_[metric->name], value) == value) continue;
      pins_.push_back({.at = simulation.tick(), .metric = metric->name, .equals = value});
    }
  }

  [[nodiscard]] std::span<const Expectation> pins() const { return pins_; }

 private:
  PinPlan plan_;
  bool has_seen_start_ = false;
  Named<i64> damage_;
  std::vector<Expectation> pins_;
};

void pin_the_end(std::vector<Expectation>& pins, const Simulation& simulation) {
  const auto pin = [&](std::string metric, std::variant<i64, std::string> value) {
    pins.push_back({.at = simulation.tick(), .metric = std::move(metric), .equals = std::move(value)});
  };
  pin("outcome", std::string(name_of(simulation.outcome())));
  for (const auto& [metric, value] : simulation.readings()) {
    if (metric->name.starts_with("population.")) pin(metric->name, value);
  }
  pins.push_back(pin_of_hash(simulation));
}

std::string regression_scenario(const Simulation& simulation, std::span<const LoggedCommand> log,
                                std::span<const Expectation> pins) {
  Scenario scenario = with_log(*simulation.blueprint(), log, simulation.tick());
  scenario.expect.clear();
  pin_the_end(scenario.expect, simulation);
  scenario.expect.insert(scenario.expect.end() - 1, pins.begin(), pins.end());
  std::string text = write_exported_scenario(std::move(scenario));
  // A file is held to limits and checks that a live world's commands are not.
  if (auto loaded = load_scenario(text); !loaded) {
    throw ProblemError(Problem{Problem::Kind::conflict, "not_exportable",
                               "a scenario file cannot hold this world's commands; download its recording instead",
                               std::move(loaded.error())});
  }
  return text;
}

}  // namespace

// A batch run stops at the outcome, so the scenario does too. It starts from tick 0 under this engine, so that is how
// the pins are found if another engine ran any of the world.
QueryPlan export_scenario(const Timeline& timeline, const std::optional<Tick>& asked) {
  const Chronicle& chronicle = timeline.chronicle();
  const Tick tick = std::min(tick_so_far(timeline, asked), chronicle.outcome_tick.value_or(never));
  const auto log = timeline.history().log_until(tick);
  const PinPlan plan(timeline.simulation(), tick);
  auto visitor = [tick, log = std::vector(log.begin(), log.end()),
                  way = PinsOnTheWay(plan)](Replay& replay) mutable -> std::optional<std::string> {
    const Simulation& simulation = replay.simulation();
    if (replay.tick() >= tick || simulation.outcome() != Outcome::undecided)
      return regression_scenario(simulation, log, way.pins());
    way.look(simulation);
    return std::nullopt;
  };
  return ReplayJob{.plan = timeline.plan(chronicle.engine_changed_tick ? -1 : plan.from, tick),
                   .base = plan.from,
                   .visitor = std::move(visitor)};
}

QueryPlan export_recording(const Timeline& timeline) {
  Recording recording = timeline.sealed_recording();
  std::erase_if(recording.keyframes, [](const PackedKeyframe& keyframe) { return keyframe.bytes->empty(); });
  return encode_recording(recording);
}

}  // namespace undercroft::hosting
