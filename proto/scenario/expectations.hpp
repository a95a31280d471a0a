// Checks that a scenario's expectations make sense, so that none can pass or fail through a slip of the pen.
#pragma once

#include <span>
#include <utility>

#include "core/base/mistake.hpp"
#include "core/rules/expectation.hpp"
#include "core/rules/rules.hpp"

namespace undercroft {

// A name must be known to one of the `rules`. With none, names go unchecked.
void check_expectation(const Expectation& expectation, std::span<const std::shared_ptr<const Rules>> rules,
                       const JsonPath& place);

// The first and last ticks that an expectation looks at. `never` stands for the end of the run.
std::pair<Tick, Tick> window_of(const Expectation& expectation);

}  // namespace undercroft
