// A ruleset checked and compiled: names resolved to numbers, and brains flattened. It never changes afterwards.
#pragma once

#include <expected>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/mistake.hpp"
#include "core/rules/metric.hpp"
#include "core/rules/ruleset.hpp"

namespace undercroft {

using StateId = u8;

struct Test {
  Sense sense;
  i32 value;  // 1 or 0 for a condition that is true or false.
};

// Conditions on a creature's own numbers, folded so that they are tested with no branch.
struct Bounds {
  i32 least_hp = -limits::hp;
  i32 most_hp = limits::hp;
  i32 least_nutrient = 0;
  i32 least_mana = 0;
  Ticks after_ticks = 0;
};

// A transition, compiled.
struct Exit : Bounds {
  StateId to = 0;
  bool needs_ending = false;  // It can hold only when the behaviour has just finished or failed.
  std::vector<Test> tests;    // The other conditions, cheapest first.
  std::string reason;         // All of them in words.
};

struct CompiledState {
  std::optional<Bounds> watched;  // The loosest of the exits that can hold while the behaviour runs.
  u32 index = 0;                  // Among the states of all species.
  bool fights = false;            // It is armed, and fights before anything else.
  bool heals = false;             // So it may have a use for its skills with no enemy about.
  bool is_order = false;          // It comes from the ruleset's orders, not from the brain.
  SpeciesId product = 0;          // The species that the behaviour names, if it names one.
  std::vector<Exit> exits;
  Conduct conduct;
  std::string name;
};

// A species, compiled. Its `max_hp`, `decay_hp` and `family` hold the values in effect.
struct Kind : Species {
  SpeciesId id = 0;
  StateId start = 0;
  SpeciesId child = 0;
  SpeciesId remains_species = 0;
  SpeciesId risen_species = 0;
  i32 hungry_below_hp = 0;
  i32 hurt_below_hp = 0;
  i32 most_nutrient = limits::load;  // A predator that carries more scatters down to its breeding load.
  i32 most_mana = limits::load;
  std::vector<CompiledState> states;
  SpeciesSet prey, predators, enemies, allies, kin, rivals;
  SpeciesSet products;  // What it can turn into, bear or leave behind.
  std::string name;

  [[nodiscard]] std::optional<StateId> find_state(std::string_view state) const;
  [[nodiscard]] std::optional<StateId> find_state(std::string_view state, const Place& place) const;
};

struct Rules {
  Ruleset source;
  std::vector<Kind> kinds;  // By SpeciesId.
  Named<SpeciesSet> families;
  std::vector<Metric> metrics;
  SpeciesSet heroes, monsters;
  i32 phases = 1;
  u32 states = 0;  // Of all species.

  // The forms with a place report an unknown name there, with the nearest known one.
  [[nodiscard]] const Kind* find_species(std::string_view name) const;
  [[nodiscard]] const Kind* find_species(std::string_view name, const Place& place) const;
  [[nodiscard]] SpeciesSet find_family(std::string_view name, const Place& place) const;
  [[nodiscard]] SpeciesSet find_group(std::string_view name,
                                      const Place& place) const;  // A species, family.F or side.S.
  [[nodiscard]] const Metric* find_metric(std::string_view name) const;
  [[nodiscard]] const Metric* find_metric(std::string_view name, const Place& place) const;

  // What digging a block with these amounts releases, if anything.
  [[nodiscard]] const Kind* released_by(i32 nutrient, i32 mana) const;
};

// Pointers in the mistakes start with /rules, as they do in a scenario and in `set_rules`.
std::expected<std::shared_ptr<const Rules>, Mistakes> compile_rules(Ruleset ruleset);

}  // namespace undercroft
