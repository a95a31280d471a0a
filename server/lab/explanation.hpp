// What became of each family in one run, and why.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/lab/census.hpp"

namespace undercroft::lab {

enum class Fate : u8 { extinct, dwindled, survived };
constexpr auto names_of(Fate /*tag*/) { return names("extinct", "dwindled", "survived"); }

enum class Cause : u8 { overshoot, food_lost, underfed, barren, no_births, eaten, killed, withered };
constexpr auto names_of(Cause /*tag*/) {
  return names("overshoot", "food_lost", "underfed", "barren", "no_births", "eaten", "killed", "withered");
}

struct Diagnosis {
  Cause cause = Cause::killed;
  std::string words;
  std::vector<std::string> levers;

  static constexpr auto fields() {
    return field_table(
        field("cause", &Diagnosis::cause), field("words", &Diagnosis::words),
        field("levers", &Diagnosis::levers, "Settings that bear on it, as PATH=VALUE with today's value"));
  }
};

// The counts cover its decline, or for a survivor the whole run.
struct FamilyReport {
  std::string family;
  Fate fate = Fate::survived;
  Tick from_tick = 0;
  Tick to_tick = 0;
  i64 from_population = 0;
  i64 to_population = 0;
  i64 peak = 0;
  Tick peak_tick = 0;
  i64 births = 0;
  Named<i64> deaths;
  Named<i64> eaten_by;
  Named<i64> blocked;
  std::optional<double> meals_a_minute;
  Named<double> food;
  std::optional<Diagnosis> diagnosis;
  std::vector<i64> populations;

  static constexpr auto fields() {
    using R = FamilyReport;
    return field_table(field("family", &R::family), field("fate", &R::fate), field("from_tick", &R::from_tick),
                       field("to_tick", &R::to_tick), field("from_population", &R::from_population),
                       field("to_population", &R::to_population), field("peak", &R::peak),
                       field("peak_tick", &R::peak_tick), field("births", &R::births),
                       field("deaths", &R::deaths, "By cause"), field("eaten_by", &R::eaten_by, "By family"),
                       field("blocked", &R::blocked, "Tries at breeding, by the first thing that stood in the way"),
                       field("meals_a_minute", &R::meals_a_minute, "For each member, if it eats others"),
                       field("food", &R::food, "The mean population of each family that it eats"),
                       field("diagnosis", &R::diagnosis),
                       field("populations", &R::populations, "The highest in each of some equal spans of the run"));
  }
};

struct Explanation {
  i64 seed = 0;
  Tick tick = 0;
  Outcome outcome = Outcome::undecided;
  std::string hash;
  std::vector<FamilyReport> families;  // Those that collapsed come first, in the order in which they did.
  std::vector<Stock> stocks;

  static constexpr auto fields() {
    using E = Explanation;
    return field_table(field("seed", &E::seed), field("tick", &E::tick), field("outcome", &E::outcome),
                       field("hash", &E::hash), field("families", &E::families), field("stocks", &E::stocks));
  }
};

Explanation explain(const Census& census, i64 seed);
// For a family that collapsed, once its counts are in the report.
Diagnosis diagnose(const Census& census, std::size_t family, const FamilyReport& report);
std::string explanation_text(const Explanation& explanation, std::string_view title);

// What an obstacle to breeding means, as in "carrying too little".
std::string_view obstacle_text(Obstacle obstacle);

}  // namespace undercroft::lab
