// From a scenario file's text to a blueprint that worlds can start from.
#pragma once

#include <expected>
#include <memory>
#include <span>
#include <string_view>

#include "core/rules/blueprint.hpp"
#include "proto/json/json.hpp"
#include "proto/scenario/setting.hpp"

namespace undercroft {

class Simulation;

using Loaded = std::expected<std::shared_ptr<const Blueprint>, Mistakes>;

// Reads, checks and compiles, and reports the mistakes of all three at once. The settings are applied first.
// What depends on the seed, such as a creature in a generated wall, is left to `Simulation::start`.
Loaded load_scenario(std::string_view text, std::span<const Setting> settings = {});
Loaded load_scenario(Json document, std::span<const Setting> settings = {});

// Starts a world on the scenario's seed. Gives its warnings, or its mistakes if it cannot start.
std::expected<Mistakes, Mistakes> try_scenario(const std::shared_ptr<const Blueprint>& blueprint);

// All that `validate` warns of, for a world at tick 0.
Mistakes find_warnings(const Simulation& started);

// The warnings that need no world: a new species that never appears, and whose name is near one of the ruleset's.
Mistakes find_misspelt_species(const Blueprint& blueprint);

}  // namespace undercroft
