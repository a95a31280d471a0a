// Flattens a species' brain, with the ruleset's orders after it, into numbered states.
#pragma once

#include "core/rules/rules.hpp"

namespace undercroft {

// `place` is that of the ruleset. The kinds must have their ids, names and sides.
void compile_brain(const Rules& rules, Kind& kind, const Place& place);

// Why that species could never do this, or nothing.
std::string_view why_unsuited(const Kind& kind, const Conduct& conduct);

// Reports the states of the brain that no transition or scenario leads to.
void report_unreachable_states(const Kind& kind, std::vector<StateId> entered, const Place& place);

// The species that a creature may turn into, bear or leave behind: any but a hero.
SpeciesId compile_product(const Rules& rules, Kind& kind, std::string_view name, const Place& place);

// The least whole HP that is not below that share.
inline i32 share_of(i32 hp, i32 percent) { return static_cast<i32>(((i64{hp} * percent) + 99) / 100); }

// A name must be fit to stand in a dotted path.
void check_name(std::string_view name, const Place& place);

}  // namespace undercroft
