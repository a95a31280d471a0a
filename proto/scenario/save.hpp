// Writes a scenario as a file that reads back the same.
#pragma once

#include <string>

#include "core/rules/scenario.hpp"

namespace undercroft {

// For people: laid out in lines, with the rules as the smallest patch over its ruleset.
std::string write_scenario(const Scenario& scenario);

// Likewise, but over `classic` or no ruleset, whichever is shorter. Neither ever changes, so nor does the game.
std::string write_exported_scenario(Scenario scenario);

// For keeping: compact, with the whole of its rules, so that later changes to its ruleset cannot reach it.
std::string write_resolved_scenario(const Scenario& scenario);

// Compact, and without the fields that are at their default.
std::string write_rules(const Ruleset& rules);

}  // namespace undercroft
