// Flattens a species' brain, with the ruleset's orders after it, into numbered states.
#pragma once

#include "core/rules/compile_mechanics.hpp"

namespace undercroft {

// Numbers the states, so that any command can name them.
void name_states(const Rules& rules, Kind& kind);

// `place` is that of the ruleset. The kinds must have their relations and the names of their states.
void compile_brain(const Scope& scope, Kind& kind, const JsonPath& place);

// Reports the states of brains that no transition or reaction leads to, but for those `entered` from outside.
void report_unreachable_states(const Rules& rules, Named<bool> entered, const JsonPath& place);

// The state that a spawn or an order names, or nothing.
std::string_view state_named_by(const Command& command);

// The species that a creature may turn into, bear or leave behind: any but a hero.
SpeciesId compile_product(const Rules& rules, Kind& kind, std::string_view name, const JsonPath& place);

// The least whole HP that is not below that share.
inline i32 share_of(i32 hp, i32 percent) { return static_cast<i32>(((i64{hp} * percent) + 99) / 100); }

// A name must be fit to stand in a dotted path.
void check_name(std::string_view name, const JsonPath& place);

}  // namespace undercroft
