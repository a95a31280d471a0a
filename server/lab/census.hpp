// The running totals of one run, by family, kept at up to a few thousand moments however long it goes on.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "server/lab/subject.hpp"

namespace undercroft::lab {

// All but the population count from the start of the run.
struct Account {
  i64 population = 0;
  i64 lived_ticks = 0;  // Summed over its members.
  i64 births = 0;
  i64 offspring = 0;  // The births that were not dug, spawned or raised.
  i64 meals = 0;
  std::array<i64, count_of<DeathCause>> deaths{};
  std::array<i64, count_of<Obstacle>> blocked{};
  std::vector<i64> eaten_by;  // By family.
};

struct Snapshot {
  Tick tick = 0;
  std::vector<Account> accounts;  // By family.
};

// Where a resource is.
struct Stock {
  std::string resource;
  Tick tick = 0;
  i64 soil = 0;
  i64 carried = 0;
  i64 lost = 0;
  double empty_blocks = 0;
  double richest_tenth = 0;
  Named<i64> carriers;

  static constexpr auto fields() {
    return field_table(
        field("resource", &Stock::resource), field("tick", &Stock::tick), field("soil", &Stock::soil),
        field("carried", &Stock::carried), field("lost", &Stock::lost),
        field("empty_blocks", &Stock::empty_blocks, "The share of the blocks that hold none"),
        field("richest_tenth", &Stock::richest_tenth, "The share of the soil's in a tenth of the blocks"),
        field("carriers", &Stock::carriers, "What each family carries"));
  }
};

struct Census {
  std::vector<Family> families;
  std::vector<Snapshot>
      snapshots;              // In order of time: evenly spaced, and at each family's last extinction and the end.
  std::vector<Stock> stocks;  // At the start, the first extinction and the end.
  std::string hash;
  Outcome outcome = Outcome::undecided;
  std::shared_ptr<const Rules> rules;  // Those in force at the end.

  // Under those rules.
  [[nodiscard]] SpeciesSet members(std::size_t family) const;
};

Census take_census(const Variant& variant, i64 seed, const std::function<void(const Trial&)>& on_the_way);

}  // namespace undercroft::lab
