// Questions about a world at one tick.
#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "proto/messages/state.hpp"
#include "server/host/queries/replay.hpp"

namespace undercroft::hosting {
namespace {

constexpr Tick transitions_lookback_ticks = 1200;
constexpr std::size_t listed_transitions = 12;
// Past this, a creature's earlier transitions are not worth the wait, and only its last is given.
constexpr i64 lookback_budget_actions = 3'000'000;

std::string describe_creature(const Simulation& simulation, CreatureId id, std::vector<StateChange> changes) {
  const std::optional<Inspection> found = simulation.inspect(id);
  if (!found) {
    throw ProblemError(problem(Problem::Kind::not_found, "no_such_creature",
                               fmt::format("no creature has the id {} at tick {}", id, simulation.tick())));
  }
  if (changes.empty() && !found->previous_state.empty()) {
    changes.push_back({.tick = found->since_tick,
                       .from = std::string(found->previous_state),
                       .to = std::string(found->creature.state),
                       .reason = std::string(found->reason)});
  }
  return inspection_json(simulation.tick(), *found, changes);
}

// Where a replay must start to see the recent transitions, if that is affordable.
std::optional<Tick> lookback_base(const Timeline& timeline, Tick tick) {
  const Tick changed = timeline.chronicle().engine_changed_tick.value_or(-1);
  const Tick base = std::max(tick - transitions_lookback_ticks, tick >= changed ? changed : tick);
  const i64 actions_per_tick = timeline.simulation().actions() / std::max<Tick>(timeline.tick(), 1);
  const i64 cost = ((tick - timeline.history().start_tick(base)) * actions_per_tick) +
                   (std::ssize(timeline.simulation().grid()) / 4);
  return cost <= lookback_budget_actions ? std::optional(base) : std::nullopt;
}

// Where the replay must go on past the tick to learn whether it is exact, the state is kept meanwhile.
struct PastState {
  Tick tick = 0;
  std::optional<Rect> region;
  Exactness exactness;
  std::optional<Simulation> kept;
  i64 seq = 0;

  std::optional<std::string> operator()(const Replay& replay) {
    if (replay.tick() < tick) return std::nullopt;
    if (replay.tick() == tick) seq = replay.seq();
    if (const std::optional<bool> exact = exactness.judge(replay)) {
      return state_json(kept ? *kept : replay.simulation(), seq, region, *exact);
    }
    if (!kept) kept = replay.simulation();
    return std::nullopt;
  }
};

}  // namespace

QueryPlan show_state(const Timeline& timeline, const StateQuery& query) {
  const Tick tick = tick_so_far(timeline, query.tick);
  if (tick == timeline.tick()) return state_json(timeline.simulation(), timeline.seq(), query.region);

  auto [plan, exactness] = timeline.seek(tick);
  return ReplayJob{.plan = std::move(plan),
                   .base = tick,
                   .visitor = PastState{.tick = tick, .region = query.region, .exactness = std::move(exactness)}};
}

QueryPlan show_rules(const Timeline& timeline, const std::optional<Tick>& asked) {
  const Tick tick = tick_so_far(timeline, asked);
  if (tick == timeline.tick()) return rules_json(timeline.simulation().rules()->source);
  auto visitor = [tick](Replay& replay) -> std::optional<std::string> {
    if (replay.tick() < tick) return std::nullopt;
    return rules_json(replay.simulation().rules()->source);
  };
  return ReplayJob{.plan = timeline.plan(tick, tick), .base = tick, .visitor = visitor};
}

QueryPlan show_creature(const Timeline& timeline, const CreatureQuery& query) {
  const Tick tick = tick_so_far(timeline, query.tick);
  const std::optional<Tick> base = lookback_base(timeline, tick);
  if (tick == timeline.tick()) {
    std::string present = describe_creature(timeline.simulation(), query.id, {});
    if (!base) return present;
  }
  const auto recent = std::make_shared<std::vector<StateChange>>();
  auto note = [recent, id = query.id](std::span<const Event> events) {
    for (const Event& event : events) {
      if (event.id != id) continue;
      if (recent->size() == listed_transitions) recent->erase(recent->begin());
      recent->push_back({event.tick, std::string(event.from), std::string(event.to), std::string(event.reason)});
    }
  };
  auto visitor = [recent, tick, id = query.id](Replay& replay) -> std::optional<std::string> {
    if (replay.tick() < tick) return std::nullopt;
    return describe_creature(replay.simulation(), id, std::move(*recent));
  };
  return ReplayJob{.plan = timeline.plan(base.value_or(tick), tick),
                   .base = base.value_or(tick),
                   .listening = {.events = bit_of(EventType::state), .spill = note},
                   .visitor = visitor};
}

QueryPlan show_path(const Timeline& timeline, const PathQuery& query) {
  const Simulation& simulation = timeline.simulation();
  const Grid& grid = simulation.grid();
  const auto is_off_the_map = [&](Cell cell) { return !grid.bounds().contains(cell); };
  if (const bool bad_start = is_off_the_map(query.from); bad_start || is_off_the_map(query.to)) {
    throw ProblemError(bad_parameter(bad_start ? "from" : "to",
                                     fmt::format("outside the map, which is {} x {}", grid.width, grid.height)));
  }
  i32 height = hero_height;
  if (!query.species.empty()) {
    Mistakes mistakes;
    const Kind* kind = simulation.rules()->find_species(query.species, JsonPath(mistakes));
    if (kind == nullptr) throw ProblemError(bad_parameter("species", mistakes.front().message));
    height = kind->height;
  }
  return path_json(simulation.path(query.from, query.to, height));
}

}  // namespace undercroft::hosting
