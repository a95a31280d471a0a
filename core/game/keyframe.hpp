// An exact save. With the blueprint that the world started from, it goes on as the original does.
#pragma once

#include <optional>
#include <vector>

#include "core/rules/ruleset.hpp"
#include "core/world/creature.hpp"
#include "core/world/grid.hpp"
#include "core/world/progress.hpp"

namespace undercroft {

// A reader must accept a std::array that is shorter than today's, since the enums that index them can grow.
struct Keyframe {
  i32 engine = 0;                // The engine revision that made it.
  std::optional<Ruleset> rules;  // Whole, not a patch; and only once `set_rules` has changed the blueprint's.
  Progress progress;
  Grid grid;
  Named<Tally> species;             // All of the ruleset's. A creature's `species` is a place in this order.
  std::vector<Creature> creatures;  // In order of id.
  WorldHoldings holdings;

  static constexpr auto fields() {
    return field_table(field("engine", &Keyframe::engine), field("rules", &Keyframe::rules),
                       field("progress", &Keyframe::progress), field("grid", &Keyframe::grid),
                       field("species", &Keyframe::species), field("creatures", &Keyframe::creatures),
                       field("holdings", &Keyframe::holdings));
  }
};

}  // namespace undercroft
