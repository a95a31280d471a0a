// A world's history as a scenario that plays it again, and that pins what came of it.
#pragma once

#include <span>

#include "proto/recording/replay.hpp"

namespace undercroft {

// The scenario with the log's commands among its own, ending at that tick. Its expectations are left as they were.
// Throws Damaged.
Scenario with_log(const Blueprint& blueprint, std::span<const LoggedCommand> log, Tick until);

// The expectation that the world's hash at this tick is what it is now.
Expectation pin_of_hash(const Simulation& simulation);

// It ends where the recording does, or at its outcome. It keeps the expectations that fall within that time, and pins
// the hashes of some keyframes and of the end. Throws Damaged.
Scenario scenario_of(const Recording& recording);

}  // namespace undercroft
