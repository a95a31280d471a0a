// Finds the settings of a ruleset that are allowed, but can do nothing.
#pragma once

#include <span>

#include "core/rules/rules.hpp"

namespace undercroft {

// Each is reported at the setting itself. Pointers start with /rules.
void report_idle_settings(const Rules& rules, Mistakes& warnings);

// Reactions to a signal that nothing sends, or of a status that nothing gives.
void report_uncaused_reactions(const Rules& rules, std::span<const TimedCommand> script, std::span<const Spawn> placed,
                               Mistakes& warnings);

}  // namespace undercroft
