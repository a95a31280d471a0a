// The checks of a map or a command that need no world: its names, its shape and the map's size.
#pragma once

#include <string>

#include "core/rules/rules.hpp"
#include "core/rules/scenario.hpp"

namespace undercroft {

// Compiles as far as it can, so that names elsewhere can still be checked. `mistakes` must start empty, and the rules
// can be run only if it stays so. There are none if they are too large.
std::shared_ptr<const Rules> draft_rules(Ruleset ruleset, Mistakes& mistakes);

// Returns the map's bounds, or an empty rectangle if they cannot be told.
Rect check_map(const Map& map, const JsonPath& place);

void check_spawn(const Rules& rules, const Spawn& spawn, Rect bounds, const JsonPath& place);
void check_party(const Rules& rules, const Wave& wave, const JsonPath& place);

// Empty bounds pass any cell.
void check_on_map(Cell cell, Rect bounds, const JsonPath& place);

std::expected<std::shared_ptr<const Rules>, Mistakes> patched(const Rules& rules, const RulesPatch& patch);

// "(3, 4)"
std::string to_text(Cell cell);

}  // namespace undercroft
