// A scenario checked and compiled. Any number of worlds, on any seeds and threads, can start from one.
#pragma once

#include <expected>
#include <memory>

#include "core/rules/rules.hpp"
#include "core/rules/scenario.hpp"

namespace undercroft {

struct Blueprint {
  Scenario scenario;
  std::shared_ptr<const Rules> rules;
  std::vector<u32> script;  // Indices of the scenario's commands, in the order in which they are given.
  i32 width = 0;
  i32 height = 0;
  SpeciesSet cast;  // The species that can appear with no command from outside.
  SpeciesSet cast_with_digging;
};

// Checks all that does not depend on the seed, but for the expectations. The fields' ranges are the reader's to check.
// `rules` are the scenario's own, if they are compiled already.
std::expected<std::shared_ptr<const Blueprint>, Mistakes> compile_scenario(
    Scenario scenario, std::shared_ptr<const Rules> rules = nullptr);

}  // namespace undercroft
