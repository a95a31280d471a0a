#include "tests/core/dungeon.hpp"

#include <algorithm>
#include <iterator>
#include <stdexcept>

#include "core/game/keyframe.hpp"
#include "proto/json/read.hpp"
#include "proto/scenario/load.hpp"

namespace undercroft {
namespace {

template <class T>
T value_of(std::expected<T, Mistakes> result) {
  if (!result) throw std::runtime_error(result.error().front().pointer + ": " + result.error().front().message);
  return std::move(*result);
}

std::string scenario_of(const Rows& rows, const std::string& rest) {
  std::string text = R"({"map": {"rows": [)";
  for (const std::string& row : rows) text += '"' + row + (&row == &rows.back() ? "\"" : "\",");
  return text + "]}" + (rest.empty() ? "" : ",") + rest + "}";
}

const Listening everything{.events = all_events, .changes = true};

}  // namespace

Dungeon::Dungeon(const std::string& scenario, i64 seed)
    : simulation(value_of(Simulation::start(value_of(load_scenario(scenario)), seed, everything))) {
  collect();
}

Dungeon::Dungeon(const Rows& rows, const std::string& rest, i64 seed) : Dungeon(scenario_of(rows, rest), seed) {}

void Dungeon::collect() {
  simulation.take_changes(changes);
  events.insert(events.end(), changes.events.begin(), changes.events.end());
  for (const auto& rules : changes.rules) {
    if (rules_.empty() || rules_.back() != rules) rules_.push_back(rules);
  }
}

void Dungeon::run(Tick ticks) {
  for (Tick i = 0; i < ticks; ++i) {
    simulation.step();
    collect();
  }
}

void Dungeon::run_to_outcome(Tick most_ticks) {
  for (Tick i = 0; i < most_ticks && simulation.outcome() == Outcome::undecided; ++i) simulation.step();
  collect();
}

void Dungeon::reload() {
  simulation = value_of(Simulation::restore(simulation.blueprint(), simulation.save()));
  simulation.listen(everything);
}

std::string Dungeon::give(const std::string& command) { return give(value_of(read_json<Command>(command))); }

std::string Dungeon::give(const Command& command) {
  const auto result = simulation.apply(command);
  collect();
  return result ? "ok" : std::string(name_of(result.error().code));
}

i64 Dungeon::metric(std::string_view name) const {
  const Metric* found = simulation.rules()->find_metric(name);
  if (found == nullptr) throw std::runtime_error("no metric " + std::string(name));
  return simulation.read(*found);
}

CreatureView Dungeon::creature(CreatureId id) const { return simulation.inspect(id).value().creature; }

std::vector<Cell> Dungeon::hero_cells() const {
  std::vector<Cell> cells;
  for (const CreatureView& hero : simulation.heroes()) cells.push_back(hero.cell());
  return cells;
}

std::vector<Event> Dungeon::events_of(EventType type) const {
  std::vector<Event> found;
  std::ranges::copy_if(events, std::back_inserter(found), [&](const Event& event) { return event.type == type; });
  return found;
}

std::string party_of(i32 heroes) {
  std::string text = R"("waves": [{"at": 0, "party": ["swordsman")";
  for (i32 i = 1; i < heroes; ++i) text += R"(, "swordsman")";
  return text + "]}]";
}

std::vector<std::string> complaints_about(const std::string& scenario) {
  const Loaded loaded = load_scenario(scenario);
  const auto tried = loaded ? try_scenario(*loaded) : std::unexpected(loaded.error());
  std::vector<std::string> lines;
  for (const Mistake& mistake : tried ? *tried : tried.error())
    lines.push_back(mistake.pointer + ": " + mistake.message);
  return lines;
}

void PrintTo(Cell cell, std::ostream* out) { *out << '(' << cell.x << ", " << cell.y << ')'; }
void PrintTo(const Mistake& mistake, std::ostream* out) { *out << mistake.pointer << ": " << mistake.message; }

}  // namespace undercroft
