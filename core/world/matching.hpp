// Whether an event fits a filter.
#pragma once

#include "core/rules/rules.hpp"
#include "core/world/event.hpp"

namespace undercroft {

// All but its type and species, which a reaction has compiled.
bool matches_details(const EventPattern& pattern, const Event& event);

// Groups are looked up in `rules`, and a species also matches by its name alone.
bool matches(const EventPattern& pattern, const Event& event, const Rules& rules);

}  // namespace undercroft
