// The one list of metric names, for files, the command line, REST and reports.
#pragma once

#include <string>
#include <vector>

#include "core/rules/species_set.hpp"

namespace undercroft {

enum class Measure : u8 {
  tick,
  outcome,  // Text.
  hash,     // Text.
  actions,
  dig_power,
  wave,
  soil,
  carried,
  lost,
  initial,
  brought,
  granted,
  richest,
  events,
  population,
  placed,
  births,
  births_by,
  deaths,
  deaths_by,
  transforms_in,
  transforms_out,
  departures,
  meals,
  blocked_by,
  damage_dealt,
  damage_taken,
  counter,
};

// When a list of a world's metrics includes one. Any metric can be asked for by name.
enum class Listing : u8 {
  always,
  once_seen,  // Once its species has been in the world.
  if_not_zero,
  on_request,  // It costs a scan of the map, or is a sum of others.
};

struct Metric {
  std::string name;
  Measure measure = Measure::tick;
  Listing listing = Listing::always;
  u8 detail = 0;       // The resource, event type, cause, obstacle or counter.
  SpeciesSet species;  // Whom it sums over. Empty for a metric of the whole world.

  [[nodiscard]] bool is_text() const { return measure == Measure::outcome || measure == Measure::hash; }
};

struct Rules;
std::vector<Metric> list_metrics(const Rules& rules);

}  // namespace undercroft
