// A ruleset checked and compiled: names resolved to numbers, and brains flattened. It never changes afterwards.
#pragma once

#include <expected>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/mistake.hpp"
#include "core/rules/compiled.hpp"
#include "core/rules/metric.hpp"
#include "core/rules/ruleset.hpp"

namespace undercroft {

using StateId = u8;

// Conditions on a creature's own numbers, folded so that they are tested with no branch.
struct Bounds {
  i32 least_hp = -limits::hp;
  i32 most_hp = limits::hp;
  i32 least_nutrient = 0;
  i32 least_mana = 0;
  Ticks after_ticks = 0;
};

struct CompiledTransition : Bounds {
  StateId to = 0;
  bool goes_back = false;
  bool needs_ending = false;  // It can hold only when the behaviour has just finished or failed.
  bool heeds_ending = false;  // It asks about that somewhere, so it is tested then.
  std::vector<Test> tests;    // The other conditions, cheapest first.
  std::string reason;         // All of them in words.
};

// What a behaviour's settings name.
struct CompiledStep {
  SpeciesId product = 0;
  SpeciesSet heeded;  // Whom it goes for, or flees.
};

struct CompiledState {
  std::optional<Bounds> watched;    // The loosest of the transitions that can hold while the behaviour runs.
  u32 index = 0;                    // Among the states of all species.
  bool fights = false;              // It is armed, and fights before anything else.
  bool heals = false;               // So it may have a use for its skills with no enemy about.
  bool is_order = false;            // It comes from the ruleset's orders, not from the brain.
  bool has_upkeep = false;          // It has commands or timers to see to when a creature enters or leaves.
  std::vector<CompiledStep> steps;  // One, unless it is a sequence.
  std::vector<CompiledTransition> transitions;
  BehaviourSettings behaviour;
  CompiledReaction enter, exit;
  Reactions reactions;
  std::string_view unsuited;  // Why this species can never carry out this order, or nothing.
  std::string name;
};

// A species, compiled. Its `max_hp`, `decay_hp` and `family` hold the values in effect.
struct Kind : Species {
  SpeciesId id = 0;
  Side side = Side::monster;
  bool has_upkeep = false;  // It has variables, timers, a state with upkeep, or blocks others.
  bool is_dormant = false;  // A thing that takes no turns until it is given an order.
  bool is_unusual = false;  // One of those, or a hero: there is more to its coming and going.
  u8 ground = 0;            // 0, or 1 more than its place in `Rules::blockers`.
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
  SpeciesSet blocked;
  std::vector<VarId> var_ids;  // In the order of `vars`.
  Reactions own_reactions;
  std::vector<CompiledReaction> after_skills;     // In the order of `skills`.
  std::array<u8, count_of<EventType>> earshot{};  // The furthest that any of its reactions could hear each type.
  EventTypes hears = 0;                           // By any reaction that it could have.
  std::string name;

  [[nodiscard]] SpeciesSet members(const CompiledGroup& group) const {
    return group.relations == 0 ? group.fixed : group.fixed | related(group.relations);
  }
  [[nodiscard]] SpeciesSet related(u8 relations) const;
  // Its place among `vars`.
  [[nodiscard]] std::optional<std::size_t> find_var(VarId var) const {
    for (std::size_t i = 0; i < var_ids.size(); ++i) {
      if (var_ids[i] == var) return i;
    }
    return std::nullopt;
  }
  [[nodiscard]] std::optional<StateId> find_state(std::string_view state) const;
  [[nodiscard]] std::optional<StateId> find_state(std::string_view state, const JsonPath& place) const;
};

struct Rules {
  Ruleset source;
  std::vector<Kind> kinds;  // By SpeciesId.
  Named<SpeciesSet> families;
  std::vector<Metric> metrics;
  Named<SpeciesSet> sides, tagged;
  std::vector<std::string> side_names;  // By Side.
  std::vector<std::string> var_names;   // By VarId.
  std::vector<std::string> counter_names;
  std::vector<CompiledStatus> statuses;  // By StatusId.
  Reactions reactions;                   // The world's.
  std::vector<const CompiledReaction*> all_reactions;
  std::array<Audience, count_of<EventType>> audiences;
  EventTypes heard_events = 0;
  std::vector<SpeciesSet> blockers;  // Each different set of things that keeps some species out.
  SpeciesSet dug;                    // What can come out of a block.
  SpeciesSet products;               // What statuses and the world's reactions can bring in.
  bool has_feuds = false;            // Some have enemies other than across the line between heroes and the rest.
  SpeciesSet heroes, monsters;
  i32 phases = 1;
  u32 states = 0;  // Of all species.

  // The forms with a place report an unknown name there, with the nearest known one.
  [[nodiscard]] const Kind* find_species(std::string_view name) const;
  [[nodiscard]] const Kind* find_species(std::string_view name, const JsonPath& place) const;
  [[nodiscard]] SpeciesSet find_family(std::string_view name, const JsonPath& place) const;
  [[nodiscard]] const Metric* find_metric(std::string_view name) const;
  [[nodiscard]] const Metric* find_metric(std::string_view name, const JsonPath& place) const;

  // A species, family.F, side.S or tag.T.
  [[nodiscard]] std::optional<SpeciesSet> find_group(std::string_view name) const;
  [[nodiscard]] SpeciesSet find_group(std::string_view name, const JsonPath& place) const;
  [[nodiscard]] const CompiledStatus* find_status(i64 key) const;

  // What digging a block with these amounts releases, if anything.
  [[nodiscard]] const Kind* released_by(i32 nutrient, i32 mana) const;
};

// Pointers in the mistakes start with /rules, as they do in a scenario and in `set_rules`.
std::expected<std::shared_ptr<const Rules>, Mistakes> compile_rules(Ruleset ruleset);

}  // namespace undercroft
