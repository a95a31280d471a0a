// Tries the settings that might mend a run, one at a time, and ranks them by what they were measured to do.
#pragma once

#include <span>

#include "server/lab/explanation.hpp"

namespace undercroft::lab {

// The changes that bear on what went wrong, with no effects yet. The likeliest come first.
std::vector<Lever> propose_levers(const Blueprint& blueprint, const Explanation& explanation);

// Fills in the explanation's `levers`, and those of each diagnosis. The result does not depend on the number of jobs.
void try_levers(const Subject& subject, Explanation& explanation, std::span<const i64> seeds, i64 jobs,
                const Progress& progress);

}  // namespace undercroft::lab
