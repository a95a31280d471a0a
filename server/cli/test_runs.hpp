// Runs test files. The seeds of all of them share the threads, and results do not depend on how many.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "server/cli/failure_text.hpp"
#include "server/cli/test_files.hpp"

namespace undercroft {

struct TestResult {
  std::vector<Expectation> expect;
  std::vector<SeedFindings> seeds;
  Mistakes warnings;
  Clues clues;  // Of the first seed.
  double seconds = 0;
  std::string error;  // Of the first seed that could not be run.
  ExitStatus status = ExitStatus::fine;
};

// Calls `take` for each file in order, one call at a time.
void run_test_files(std::span<const TestFile> files, const ScenarioOptions& changes, i64 jobs,
                    const std::function<void(const TestFile&, TestResult&)>& take);

}  // namespace undercroft
