#include "core/game/simulation.hpp"

#include <algorithm>

#include "core/brains/controller.hpp"
#include "core/game/audit.hpp"
#include "core/game/commands.hpp"
#include "core/game/hash.hpp"
#include "core/game/observe.hpp"
#include "core/game/reactor.hpp"
#include "core/game/saving.hpp"
#include "core/game/setup.hpp"
#include "core/game/waves.hpp"
#include "core/space/metrics.hpp"
#include "core/space/paths.hpp"

namespace undercroft {

struct Simulation::Engine {
  std::shared_ptr<const Blueprint> blueprint;
  World world;
  std::size_t next_scripted = 0;
  Controller controller;
  Reactor reactor;

  [[nodiscard]] const Scenario& scenario() const { return blueprint->scenario; }

  void react() {
    if (!world.news.empty()) reactor.react(world, scenario().waves);
  }

  // Each command has fresh budgets, so that it does the same from a file as it does live.
  Verdict give(const Command& command) {
    world.renew_budgets();
    Verdict verdict = carry_out(world, scenario().waves, command);
    react();
    controller.reap(world);
    return verdict;
  }

  // Nobody is there to be told of a refusal, so it is an event.
  void give_scripted() {
    for (; next_scripted < blueprint->script.size(); ++next_scripted) {
      const auto& [at, command] = scenario().commands[blueprint->script[next_scripted]];
      if (at > world.tick) return;
      const Verdict verdict = give(command);
      if (verdict) continue;
      report_refusal(world, command, verdict.error().code, creature_of(command).value_or(nobody),
                     cell_of(command).value_or(nowhere));
      react();
    }
  }

  void end_tick() {
    advance_waves(world, scenario().waves, [this] { react(); });
    react();
    controller.reap(world);
    give_scripted();
  }
};

Simulation::Simulation(std::unique_ptr<Engine> engine) : engine_(std::move(engine)) {}

Simulation::Simulation(const Simulation& other) : engine_(std::make_unique<Engine>()) {
  engine_->blueprint = other.engine_->blueprint;
  engine_->next_scripted = other.engine_->next_scripted;
  World& world = engine_->world = other.engine_->world;
  for (const Journal::Touched& touched : world.journal.creatures) world.roster[touched.slot].is_noted = false;
  world.journal = {};
  world.listen_for(0);
}

Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(const Simulation& other) { return *this = Simulation(other); }
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

std::expected<Simulation, Mistakes> Simulation::start(std::shared_ptr<const Blueprint> blueprint, i64 seed,
                                                      Listening listening) {
  Simulation simulation(std::make_unique<Engine>());
  Engine& engine = *simulation.engine_;
  engine.blueprint = std::move(blueprint);
  simulation.listen(std::move(listening));
  if (Mistakes mistakes = set_up(engine.world, *engine.blueprint, seed); !mistakes.empty())
    return std::unexpected(std::move(mistakes));
  engine.world.renew_budgets();
  engine.react();
  engine.end_tick();
  return simulation;
}

std::expected<Simulation, Mistakes> Simulation::restore(std::shared_ptr<const Blueprint> blueprint, Keyframe keyframe) {
  auto engine = std::make_unique<Engine>();
  if (Mistakes mistakes = restore_world(engine->world, *blueprint, std::move(keyframe)); !mistakes.empty()) {
    return std::unexpected(std::move(mistakes));
  }
  const auto next = std::ranges::upper_bound(blueprint->script, engine->world.tick, {},
                                             [&](u32 i) { return blueprint->scenario.commands[i].at; });
  engine->next_scripted = static_cast<std::size_t>(next - blueprint->script.begin());
  engine->blueprint = std::move(blueprint);
  return Simulation(std::move(engine));
}

void Simulation::step() {
  ++engine_->world.tick;
  engine_->controller.run_turns(engine_->world, [this] { engine_->react(); });
  engine_->reactor.ring_alarms(engine_->world, engine_->scenario().waves);
  engine_->end_tick();
}

std::expected<Applied, Refused> Simulation::apply(const Command& command) {
  Verdict verdict = engine_->give(command);
  if (!verdict) return std::unexpected(std::move(verdict.error()));
  return Applied{*verdict};
}

Keyframe Simulation::save() const { return save_world(engine_->world, *engine_->blueprint); }

void Simulation::compact() {
  constexpr std::size_t few_slots = 256;
  const std::size_t slots = engine_->world.roster.slots();
  if (slots - static_cast<std::size_t>(population()) < std::max(few_slots, slots / 8)) return;
  // The frames are kept by slot, so they go too.
  auto packed =
      std::make_unique<Engine>(std::move(engine_->blueprint), std::move(engine_->world), engine_->next_scripted);
  engine_ = std::move(packed);
  pack_creatures(engine_->world);
}

void Simulation::listen(Listening listening) {
  engine_->world.journal.wants_changes = listening.changes;
  engine_->world.listen_for(listening.events);
  engine_->world.journal.spill = std::move(listening.spill);
}

void Simulation::take_changes(Changes& changes) { drain_journal(engine_->world, changes); }
void Simulation::take_changes(BriefChanges& changes) { drain_journal(engine_->world, changes); }

Tick Simulation::tick() const { return engine_->world.tick; }
i64 Simulation::actions() const { return engine_->world.actions; }
i64 Simulation::population() const { return engine_->world.population; }
Outcome Simulation::outcome() const { return engine_->world.outcome; }
Status Simulation::status() const { return status_of(engine_->world, engine_->scenario().waves); }
std::vector<BriefCreature> Simulation::bodies() const { return view_bodies(engine_->world); }
std::optional<NextWave> Simulation::next_wave() const {
  return view_next_wave(engine_->world, engine_->scenario().waves);
}
std::vector<UpgradeView> Simulation::upgrades() const { return view_upgrades(engine_->world); }
const std::shared_ptr<const Blueprint>& Simulation::blueprint() const { return engine_->blueprint; }
const std::shared_ptr<const Rules>& Simulation::rules() const { return engine_->world.rules; }

std::string Simulation::hash() const {
  u64 bits = hash_of(engine_->world);
  std::string text(16, '0');
  for (auto digit = text.rbegin(); digit != text.rend(); ++digit, bits >>= 4U) *digit = "0123456789abcdef"[bits % 16];
  return text;
}

i64 Simulation::read(const Metric& metric) const { return read_metric(engine_->world, metric); }

bool Simulation::holds(std::span<const Test> tests, CreatureId id, Cell cell) const {
  const World& world = engine_->world;
  const Slot slot = id == nobody ? no_slot : world.roster.find(id);
  if (id != nobody && slot == no_slot) return false;
  world.renew_looks();
  return all_hold({.world = world, .self = slot == no_slot ? nullptr : &world.roster[slot], .event_cell = cell}, tests);
}

std::vector<Reading> Simulation::readings() const {
  const World& world = engine_->world;
  SpeciesSet seen;
  for (const Kind& kind : world.rules->kinds) {
    if (world.tallies[kind.id] != Tally{}) seen.add(kind.id);
  }
  std::vector<Reading> readings;
  readings.reserve(world.rules->metrics.size());
  for (const Metric& metric : world.rules->metrics) {
    if (metric.is_text() || metric.listing == Listing::on_request) continue;
    if (metric.listing != Listing::always && (metric.species & seen).empty()) continue;
    const i64 value = read(metric);
    if (value != 0 || metric.listing != Listing::if_not_zero) readings.push_back({&metric, value});
  }
  return readings;
}

const Grid& Simulation::grid() const { return engine_->world.grid; }
CellView Simulation::cell(Cell cell) const {
  return grid().contains(cell) ? view_of(grid(), cell) : CellView{cell.x, cell.y};
}
std::vector<CreatureView> Simulation::creatures(std::optional<Rect> region) const {
  return view_creatures(engine_->world, region);
}

std::vector<CreatureView> Simulation::heroes() const {
  const World& world = engine_->world;
  std::vector<CreatureView> views;
  views.reserve(world.heroes.size());
  for (const Slot slot : world.heroes) views.push_back(view_of(world, world.roster[slot]));
  return views;
}

std::optional<Inspection> Simulation::inspect(CreatureId id) const {
  const World& world = engine_->world;
  const Slot slot = world.roster.find(id);
  return slot == no_slot ? std::nullopt : std::optional(inspect_creature(world, world.roster[slot]));
}

std::optional<std::vector<Cell>> Simulation::path(Cell from, Cell to, i32 height) const {
  std::vector<Cell> cells;
  if (!grid().contains(from) || !grid().fits(from, height) ||
      !find_path(grid(), from, to, {.height = height}, cells).found) {
    return std::nullopt;
  }
  cells.push_back(from);
  std::ranges::reverse(cells);
  return cells;
}

void Simulation::find_legal(const Command& command, std::span<u8> legal) const {
  undercroft::find_legal(engine_->world, engine_->scenario().waves, command, legal);
}

std::optional<Refusal> Simulation::obstacle_to(const Act& act) const {
  return undercroft::obstacle_to(engine_->world, act);
}

bool Simulation::is_first_hero_ready() const {
  const World& world = engine_->world;
  return !world.heroes.empty() && is_ready_to_act(world, world.roster[world.heroes.front()]);
}

Mistakes Simulation::warnings() const { return find_warnings(engine_->world, engine_->scenario()); }
Mistakes Simulation::audit() const { return audit_world(engine_->world, *engine_->blueprint); }

}  // namespace undercroft
