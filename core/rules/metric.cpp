#include "core/rules/metric.hpp"

#include <utility>

#include "core/rules/rules.hpp"

namespace undercroft {
namespace {

std::string dotted(std::string_view head, std::string_view tail) { return std::string(head).append(".").append(tail); }

template <class Detail>
void add_each(std::vector<Metric>& metrics, std::string_view prefix, Measure measure, Listing listing,
              SpeciesSet species) {
  u8 detail = 0;
  for (const std::string_view name : enum_names<Detail>) {
    metrics.push_back({dotted(prefix, name), measure, listing, detail++, species});
  }
}

void add_books(std::vector<Metric>& metrics) {
  for (const Resource resource : resources) {
    const auto add = [&](std::string_view name, Measure measure, Listing listing = Listing::always) {
      metrics.push_back({dotted(name_of(resource), name), measure, listing, std::to_underlying(resource)});
    };
    add("soil", Measure::soil);
    add("carried", Measure::carried);
    add("lost", Measure::lost);
    add("initial", Measure::initial);
    add("brought", Measure::brought);
    add("granted", Measure::granted);
    add("richest", Measure::richest, Listing::on_request);
  }
}

void add_species(std::vector<Metric>& metrics, const Kind& kind) {
  const SpeciesSet species = SpeciesSet::of(kind.id);
  const auto add = [&](std::string_view name, Measure measure, Listing listing) {
    metrics.push_back({dotted(name, kind.name), measure, listing, 0, species});
  };
  add("population", Measure::population, Listing::always);
  add("births", Measure::births, Listing::always);
  add_each<BirthCause>(metrics, dotted("births", kind.name), Measure::births_by, Listing::if_not_zero, species);
  add("deaths", Measure::deaths, Listing::always);
  add_each<DeathCause>(metrics, dotted("deaths", kind.name), Measure::deaths_by, Listing::once_seen, species);
  add("placed", Measure::placed, Listing::if_not_zero);
  add("transforms_in", Measure::transforms_in, Listing::if_not_zero);
  add("transforms_out", Measure::transforms_out, Listing::if_not_zero);
  add("departures", Measure::departures, Listing::if_not_zero);
  add("meals", Measure::meals, Listing::if_not_zero);
  add("damage_dealt", Measure::damage_dealt, Listing::if_not_zero);
  add("damage_taken", Measure::damage_taken, Listing::if_not_zero);
  if (kind.breeding) {
    add_each<Obstacle>(metrics, dotted("blocked", kind.name), Measure::blocked_by, Listing::if_not_zero, species);
  }
}

}  // namespace

std::vector<Metric> list_metrics(const Rules& rules) {
  std::vector<Metric> metrics{{"tick", Measure::tick},           {"outcome", Measure::outcome},
                              {"hash", Measure::hash},           {"actions", Measure::actions},
                              {"dig_power", Measure::dig_power}, {"wave", Measure::wave}};
  add_books(metrics);
  for (const auto& [name, members] : rules.families) {
    metrics.push_back({dotted("family", name), Measure::population, Listing::always, 0, members});
  }
  for (const auto& [prefix, groups] : {std::pair{"side", &rules.sides}, std::pair{"tag", &rules.tagged}}) {
    for (const auto& [name, members] : *groups) {
      metrics.push_back({dotted(prefix, name), Measure::population, Listing::on_request, 0, members});
    }
  }
  u8 counter = 0;
  for (const auto& [name, start] : rules.source.counters) {
    metrics.push_back({dotted("counter", name), Measure::counter, Listing::always, counter++});
  }
  for (const Kind& kind : rules.kinds) add_species(metrics, kind);
  add_each<EventType>(metrics, "events", Measure::events, Listing::always, {});
  return metrics;
}

}  // namespace undercroft
