// What happened in place of an event that was expected.
#pragma once

#include <string>
#include <vector>

#include "server/batch/trial.hpp"

namespace undercroft {

// Runs the world again, and gives a line for each of the few events of that type that differ least from the pattern.
// None unless the finding is of too few events.
std::vector<std::string> find_near_misses(const std::shared_ptr<const Blueprint>& blueprint, i64 seed,
                                          const Finding& finding);

}  // namespace undercroft
