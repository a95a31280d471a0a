#include "server/cli/two_scenarios.hpp"

#include <utility>

namespace undercroft {

std::vector<Option> TwoScenarios::among(std::vector<Option> own) {
  Option first = scenario_option(names[0]);
  first.name = "A";
  own.insert(own.begin(), {std::move(first),
                           {"B", &names[1], "Another; by default the same, for --set-b to change"},
                           {"--set-a", settings.data(), "Change only A; may be repeated", "PATH=VALUE"},
                           {"--set-b", &settings[1], "Change only B; may be repeated", "PATH=VALUE"}});
  return changes.among(std::move(own));
}

std::array<Overrides, 2> TwoScenarios::overrides() const {
  return {changes.overrides_with("--set-a", settings[0]), changes.overrides_with("--set-b", settings[1])};
}

std::array<Input, 2> TwoScenarios::read() {
  changes.read_rules();
  const Input first = read_scenario_input(names[0]);
  return {first, names[1].empty() || names[1] == names[0] ? first : read_scenario_input(names[1])};
}

}  // namespace undercroft
