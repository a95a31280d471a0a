#include "core/space/metrics.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/check.hpp"

namespace undercroft {
namespace {

i64 read_tally(const Tally& tally, const Metric& metric) {
  switch (metric.measure) {
    case Measure::population:
      return tally.population;
    case Measure::placed:
      return tally.placed;
    case Measure::births:
      return std::reduce(tally.births.begin(), tally.births.end());
    case Measure::births_by:
      return tally.births[metric.detail];
    case Measure::deaths:
      return std::reduce(tally.deaths.begin(), tally.deaths.end());
    case Measure::deaths_by:
      return tally.deaths[metric.detail];
    case Measure::transforms_in:
      return tally.transforms_in;
    case Measure::transforms_out:
      return tally.transforms_out;
    case Measure::departures:
      return tally.departures;
    case Measure::meals:
      return tally.meals;
    case Measure::damage_dealt:
      return tally.dealt_hp;
    case Measure::damage_taken:
      return tally.taken_hp;
    case Measure::blocked_by:
      return tally.blocked[metric.detail];
    default:
      fail_invariant("a metric that is read is a number");
  }
}

}  // namespace

i64 read_metric(const World& world, const Metric& metric) {
  const auto resource = static_cast<Resource>(metric.detail);
  switch (metric.measure) {
    case Measure::tick:
      return world.tick;
    case Measure::actions:
      return world.actions;
    case Measure::dig_power:
      return world.dig_power;
    case Measure::wave:
      return world.wave;
    case Measure::soil:
      return world.book(resource).soil;
    case Measure::carried:
      return world.book(resource).carried;
    case Measure::lost:
      return world.book(resource).lost;
    case Measure::initial:
      return world.book(resource).initial;
    case Measure::brought:
      return world.book(resource).brought;
    case Measure::granted:
      return world.book(resource).granted;
    case Measure::richest:
      return std::ranges::max(world.grid.layer(resource));
    case Measure::counter:
      return world.holdings.counters[metric.detail];
    case Measure::events:
      return world.events[metric.detail];
    default:
      break;
  }
  ensure(!metric.is_text(), "a metric that is read is a number");
  i64 sum = 0;
  for (const SpeciesId species : metric.species) sum += read_tally(world.tallies[species], metric);
  return sum;
}

}  // namespace undercroft
