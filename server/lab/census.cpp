#include "server/lab/census.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>
#include <set>
#include <utility>

namespace undercroft::lab {
namespace {

constexpr Tick most_snapshots = 2048;
constexpr Tick snapshots_to_an_extinction = 256;

Stock take_stock(const Simulation& simulation, Resource resource) {
  const Rules& rules = *simulation.rules();
  Stock stock{.resource = std::string(name_of(resource)), .tick = simulation.tick()};
  stock.soil = read_book(simulation, resource, "soil");
  stock.carried = read_book(simulation, resource, "carried");
  stock.lost = read_book(simulation, resource, "lost");

  const Grid& grid = simulation.grid();
  std::vector<u16> blocks;
  for (std::size_t i = 0; i < grid.size(); ++i) {
    if (grid.terrain[i] == Terrain::soil) blocks.push_back(grid.layer(resource)[i]);
  }
  const auto tenth = blocks.begin() + (std::ssize(blocks) + 9) / 10;
  std::ranges::nth_element(blocks, tenth, std::greater{});
  const auto share = [](i64 part, i64 whole) {
    return static_cast<double>(part) / static_cast<double>(std::max<i64>(whole, 1));
  };
  stock.empty_blocks = share(std::ranges::count(blocks, 0), std::ssize(blocks));
  stock.richest_tenth = share(std::accumulate(blocks.begin(), tenth, i64{0}), stock.soil);

  for (const CreatureView& creature : simulation.creatures()) {
    const i32 load = resource == Resource::nutrient ? creature.nutrient : creature.mana;
    if (load > 0) stock.carriers[rules.find_species(creature.species)->family] += load;
  }
  return stock;
}

void add_metric(Account& account, const Metric& metric, i64 value) {
  if (metric.measure == Measure::births_by) account.births[metric.detail] += value;
  if (metric.measure == Measure::meals) account.meals += value;
  if (metric.measure == Measure::deaths_by) account.deaths[metric.detail] += value;
  if (metric.measure == Measure::blocked_by) account.blocked[metric.detail] += value;
}

class CensusBuilder {
 public:
  explicit CensusBuilder(const Blueprint& blueprint) : census_{.families = families_of(blueprint)} {
    for (const Family& family : census_.families) {
      for (const std::string& species : family.species) family_of_[species] = gauges_.size();
      gauges_.emplace_back(family.metric());
    }
    running_.assign(gauges_.size(), {.eaten_by = std::vector<i64>(gauges_.size())});
    extinctions_.resize(gauges_.size());
    for (const TimedCommand& timed : blueprint.scenario.commands) {
      if (std::holds_alternative<SetCell>(timed.command)) set_cell_ticks_.insert(timed.at);
    }
  }

  void observe(const Simulation& simulation, std::span<const Event> events) {
    for (const Event& event : events) note_meal(event);
    waves_.observe(simulation, events);
    note_emptied_cells(simulation);
    std::vector<std::size_t> gone;
    for (std::size_t i = 0; i < running_.size(); ++i) {
      const i64 before = std::exchange(running_[i].population, std::get<i64>(gauges_[i].read(simulation)));
      running_[i].lived_ticks += before;
      if (before > 0 && running_[i].population == 0) gone.push_back(i);
    }
    const bool is_first_extinction = !gone.empty() && !std::exchange(has_seen_extinction_, true);
    if (simulation.tick() == 0 || is_first_extinction) take_stocks(simulation);
    for (const std::size_t family : gone) extinctions_[family] = snapshot(simulation);
    if (simulation.tick() % stride_ticks_ == 0) census_.snapshots.push_back(snapshot(simulation));
    if (simulation.tick() >= most_snapshots * stride_ticks_) {
      stride_ticks_ *= 2;
      std::erase_if(census_.snapshots, [&](const Snapshot& each) { return !is_kept(each.tick); });
    }
  }

  Census finish(const Simulation& simulation) {
    std::vector<Snapshot>& snapshots = census_.snapshots;
    snapshots.push_back(snapshot(simulation));
    std::ranges::copy_if(extinctions_, std::back_inserter(snapshots), &Snapshot::tick);
    std::ranges::sort(snapshots, {}, &Snapshot::tick);
    snapshots.erase(std::ranges::unique(snapshots, {}, &Snapshot::tick).begin(), snapshots.end());
    // A stock from just before the end would say the same again.
    std::erase_if(census_.stocks, [&](const Stock& stock) { return 20 * stock.tick >= 19 * simulation.tick(); });
    take_stocks(simulation);
    census_.waves = waves_.finish(simulation);
    census_.actions = simulation.actions();
    census_.hash = simulation.hash();
    census_.outcome = simulation.outcome();
    census_.rules = simulation.rules();
    return std::move(census_);
  }

 private:
  // An early collapse keeps its detail, however long the run goes on after it.
  [[nodiscard]] bool is_kept(Tick tick) const {
    return tick % stride_ticks_ == 0 || std::ranges::any_of(extinctions_, [&](const Snapshot& end) {
             const auto stride = std::bit_ceil(static_cast<u64>(end.tick / snapshots_to_an_extinction));
             return tick <= end.tick && static_cast<u64>(tick) % stride == 0;
           });
  }

  // What the scenario itself takes out of the soil is on the books as lost, but is no leak.
  void note_emptied_cells(const Simulation& simulation) {
    const bool is_now = set_cell_ticks_.contains(simulation.tick());
    if (!is_now && !set_cell_ticks_.contains(simulation.tick() + 1)) return;
    for (std::size_t i = 0; const Resource resource : resources) {
      const i64 lost = read_book(simulation, resource, "lost");
      if (is_now) emptied_[i] += lost - lost_before_[i];
      lost_before_[i++] = lost;
    }
  }

  void note_meal(const Event& event) {
    if (event.type != EventType::eat) return;
    const auto eater = family_of_.find(event.species);
    const auto prey = family_of_.find(event.target_species);
    if (eater != family_of_.end() && prey != family_of_.end()) ++running_[prey->second].eaten_by[eater->second];
  }

  void take_stocks(const Simulation& simulation) {
    for (const Resource resource : resources) census_.stocks.push_back(take_stock(simulation, resource));
  }

  [[nodiscard]] Snapshot snapshot(const Simulation& simulation) const {
    Snapshot taken{simulation.tick(), running_};
    for (const auto& [metric, value] : simulation.readings()) {
      if (metric->species.empty()) continue;
      const auto family = family_of_.find(simulation.rules()->kinds[*metric->species.begin()].name);
      if (family != family_of_.end()) add_metric(taken.accounts[family->second], *metric, value);
    }
    for (std::size_t i = 0; const Resource resource : resources) {
      const auto read = [&](std::string_view part) { return read_book(simulation, resource, part); };
      taken.leaks[i] = {read("lost") - emptied_[i], read("soil") + read("carried") + read("lost")};
      ++i;
    }
    return taken;
  }

  Census census_;
  Named<std::size_t> family_of_;  // By species.
  std::vector<Gauge> gauges_;
  std::vector<Account> running_;       // What no metric counts.
  std::vector<Snapshot> extinctions_;  // At tick 0 for a family that has had none.
  WaveLog waves_;
  std::set<Tick> set_cell_ticks_;
  std::array<i64, count_of<Resource>> lost_before_{};
  std::array<i64, count_of<Resource>> emptied_{};
  bool has_seen_extinction_ = false;
  Tick stride_ticks_ = 1;
};

}  // namespace

Account Account::since(const Account& earlier) const {
  Account change = *this;
  change.population -= earlier.population;
  change.lived_ticks -= earlier.lived_ticks;
  change.meals -= earlier.meals;
  std::ranges::transform(births, earlier.births, change.births.begin(), std::minus{});
  std::ranges::transform(deaths, earlier.deaths, change.deaths.begin(), std::minus{});
  std::ranges::transform(blocked, earlier.blocked, change.blocked.begin(), std::minus{});
  std::ranges::transform(eaten_by, earlier.eaten_by, change.eaten_by.begin(), std::minus{});
  return change;
}

i64 Account::all_births() const { return std::reduce(births.begin(), births.end()); }

i64 Account::offspring() const {
  return births[std::to_underlying(BirthCause::bred)] + births[std::to_underlying(BirthCause::seeded)];
}

i64 Account::all_deaths() const { return std::reduce(deaths.begin(), deaths.end()); }

i64 Account::killed() const { return all_deaths() - starved() - eaten() - died(DeathCause::withered); }

std::size_t Census::index_of(std::string_view family) const {
  return static_cast<std::size_t>(std::ranges::find(families, family, &Family::name) - families.begin());
}

const Kind* adult_of(const Rules& rules, std::string_view family) {
  const Kind* adult = nullptr;
  for (const Kind& kind : rules.kinds) {
    if (!same_name(kind.family, family)) continue;
    if (adult == nullptr || kind.breeding || (!adult->breeding && same_name(kind.name, family))) adult = &kind;
  }
  return adult;
}

SpeciesSet Census::members(std::size_t family) const {
  const auto found = rules->families.find(families[family].name);
  return found == rules->families.end() ? SpeciesSet() : found->second;
}

Census take_census(const Variant& variant, i64 seed, const std::function<void(const Trial&)>& on_the_way) {
  constexpr auto slice = std::chrono::milliseconds(200);
  CensusBuilder builder(*variant.blueprint);
  Trial trial = variant.start({.seed = seed,
                               .observer = std::bind_front(&CensusBuilder::observe, &builder),
                               .events = bit_of(EventType::eat) | WaveLog::events});
  while (trial.advance(on_the_way ? Deadline::clock::now() + slice : Deadline::max())) on_the_way(trial);
  Census census = builder.finish(trial.simulation());
  census.seed = seed;
  return census;
}

}  // namespace undercroft::lab
