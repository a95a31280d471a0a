// Most scenarios have the same rules, and their compiled form is most of a small world's memory. Any thread may call.
#pragma once

#include <memory>

#include "core/rules/rules.hpp"

namespace undercroft {

// The same object for all equal rulesets, for as long as anyone holds it. Null if the rules have mistakes.
std::shared_ptr<const Rules> shared_rules(const Ruleset& ruleset);

}  // namespace undercroft
