// Failed expectations, told for a person, with what is known of their causes.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "server/batch/verdict.hpp"

namespace undercroft {

// What one seed's run adds to its failures.
struct Clues {
  i64 seed = 0;
  std::map<std::size_t, std::vector<std::string>> near_misses;  // By expectation.
};

Clues find_clues(const std::shared_ptr<const Blueprint>& blueprint, const SeedFindings& run);

struct FailureText {
  std::string lines;  // They start with the file's name.
  bool follows_from_another = false;
};

// One for each failure. Once a run has parted from its pinned hashes, or has ended early, later misses say nothing new:
// the first failure counts them, and they are marked.
std::vector<FailureText> failure_texts(std::span<const Expectation> expect, std::span<const Failure> failures,
                                       const Clues& clues, std::string_view file);

}  // namespace undercroft
