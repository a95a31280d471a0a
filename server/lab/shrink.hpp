// Cuts a failing scenario down until nothing more can be taken out of it, and it still fails in the same way.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "server/batch/verdict.hpp"
#include "server/lab/subject.hpp"

namespace undercroft::lab {

struct ScenarioSize {
  i64 commands = 0;
  i64 creatures = 0;
  i64 waves = 0;
  i64 rule_changes = 0;  // The values in its `rules`.
  Tick ticks = 0;
};

struct ShrinkOptions {
  std::optional<i64> expectation;  // By default the first that fails and is no hash.
  i64 jobs = 1;
  std::function<void(const ScenarioSize& now, i64 runs)> progress = [](auto&&...) {};
};

struct Shrunk {
  Json document;  // With that one expectation, and a seed that it fails on.
  ScenarioSize before;
  ScenarioSize after;
  Failure failure;  // As it now shows.
  i64 runs = 0;
};

// Throws BadInput if there is no failure to keep. The result does not depend on the number of jobs.
Shrunk shrink(const Subject& subject, const ShrinkOptions& options);

}  // namespace undercroft::lab
