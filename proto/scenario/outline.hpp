// The outlines of the scenario format, which are compiled once since they reach most of the tables.
#pragma once

#include "core/rules/scenario.hpp"
#include "proto/json/outline.hpp"

namespace undercroft {

extern template Outline outline_of<Scenario>(const FieldInfo& info, const EnclosingTypes& enclosing);
extern template Outline outline_of<Command>(const FieldInfo& info, const EnclosingTypes& enclosing);

inline Outline scenario_outline() { return outline_of<Scenario>(); }
Outline ruleset_outline();

}  // namespace undercroft
