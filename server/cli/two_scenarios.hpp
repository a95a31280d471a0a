// The arguments of the subcommands that set two scenarios side by side. Side 0 is A, and side 1 is B.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "server/cli/scenario_options.hpp"

namespace undercroft {

struct TwoScenarios {
  std::array<std::string, 2> names;
  std::array<std::vector<std::string>, 2> settings;
  ScenarioOptions changes;  // To both.

  [[nodiscard]] std::vector<Option> among(std::vector<Option> own);
  [[nodiscard]] std::array<Overrides, 2> overrides() const;
  // As they are, recordings too. B is by default A.
  [[nodiscard]] std::array<Input, 2> read();
  [[nodiscard]] lab::Subject subject(const Input& input) const {
    return changes.subject(changes.patched(as_scenario(input)));
  }
  [[nodiscard]] lab::Assignments assignments(std::size_t side) const { return with_ticks_for_times(settings[side]); }
};

}  // namespace undercroft
