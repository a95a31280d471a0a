// The running totals of one run, by family, kept at up to a few thousand moments however long it goes on.
#pragma once

#include <array>
#include <vector>

#include "server/lab/subject.hpp"
#include "server/lab/wave_log.hpp"

namespace undercroft::lab {

// All but the population count from the start of the run.
struct Account {
  i64 population = 0;
  i64 lived_ticks = 0;  // Summed over its members.
  i64 meals = 0;
  std::array<i64, count_of<BirthCause>> births{};
  std::array<i64, count_of<DeathCause>> deaths{};
  std::array<i64, count_of<Obstacle>> blocked{};
  std::vector<i64> eaten_by;  // By family.

  // The counts since an earlier account. Its population is the change.
  [[nodiscard]] Account since(const Account& earlier) const;
  [[nodiscard]] i64 all_births() const;
  // The births that were not dug, spawned or raised.
  [[nodiscard]] i64 offspring() const;
  [[nodiscard]] i64 all_deaths() const;
  [[nodiscard]] i64 starved() const { return died(DeathCause::starved); }
  [[nodiscard]] i64 eaten() const { return died(DeathCause::eaten); }
  // Slain, poked or removed.
  [[nodiscard]] i64 killed() const;
  [[nodiscard]] i64 died(DeathCause cause) const { return deaths[std::to_underlying(cause)]; }
};

// How much of a resource has left the world, other than by `set_cell`.
struct Leak {
  i64 lost = 0;
  i64 total = 0;  // All that the world has had.

  [[nodiscard]] bool is_serious() const { return lost > 0 && 4 * lost >= total; }
};

struct Snapshot {
  Tick tick = 0;
  std::vector<Account> accounts;  // By family.
  std::array<Leak, count_of<Resource>> leaks{};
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
  i64 seed = 0;
  std::vector<Family> families;
  // In order of time: evenly spaced, closer up to each family's last extinction, and at that and the end.
  std::vector<Snapshot> snapshots;
  std::vector<Stock> stocks;  // At the start, the first extinction and the end.
  std::vector<WaveReport> waves;
  std::string hash;
  Outcome outcome = Outcome::undecided;
  i64 actions = 0;
  std::shared_ptr<const Rules> rules;  // Those in force at the end.

  // Under those rules.
  [[nodiscard]] SpeciesSet members(std::size_t family) const;
  [[nodiscard]] std::size_t index_of(std::string_view family) const;
  [[nodiscard]] const Account& at(std::size_t snapshot, std::size_t family) const {
    return snapshots[snapshot].accounts[family];
  }
};

// The stage that a family's rules are about: the one that breeds, or else its namesake. Null if it has no members.
const Kind* adult_of(const Rules& rules, std::string_view family);

Census take_census(const Variant& variant, i64 seed, const std::function<void(const Trial&)>& on_the_way = {});

}  // namespace undercroft::lab
