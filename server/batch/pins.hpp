// Brings the hashes that a scenario pins up to date.
#pragma once

#include <span>
#include <string>

#include "server/batch/judge.hpp"

namespace undercroft {

// Replaces each stale hash in the scenario's `text`, and no other byte, and marks its finding as holding.
// Returns how many there were.
std::size_t repin_hashes(std::string& text, std::span<const Expectation> expect, std::span<Finding> findings);

}  // namespace undercroft
