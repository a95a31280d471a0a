// What is allowed in a scenario's rules, or in a patch over them, but can do nothing or was probably not meant.
#pragma once

#include "core/rules/blueprint.hpp"

namespace undercroft {

// For `set_rules`, or a fork's rules: `after` is what the patch made of `before`. Pointers start with /rules.
Mistakes find_patch_warnings(const Rules& before, const Rules& after, const RulesPatch& patch);

// For the scenario's own rules, and each of its `set_rules`.
Mistakes find_rule_warnings(const Blueprint& blueprint);

}  // namespace undercroft
