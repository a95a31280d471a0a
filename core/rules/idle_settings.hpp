// Finds the settings of a ruleset that are allowed, but can do nothing.
#pragma once

#include "core/rules/rules.hpp"

namespace undercroft {

// Each is reported at the setting itself. `place` is that of the ruleset.
void report_idle_settings(const Rules& rules, const Place& place);

}  // namespace undercroft
