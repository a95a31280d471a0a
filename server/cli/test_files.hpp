// Finds and reads the scenarios that `undercroft test` is given. They stay as text: compiled, each takes 200 KB.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "server/cli/scenario_options.hpp"

namespace undercroft {

struct TestFile {
  std::string path;
  Input input;  // As a scenario, before any option changes it.
  bool is_recording = false;
  i32 seeds = 1;  // As many as its expectations need.
  std::string error;
};

// A folder gives its .json files at any depth, in order of path, but for hidden ones, rulesets and schemas. With a
// `filter`, only those that have it in their path or name are kept.
std::vector<TestFile> find_test_files(std::span<const std::string> paths, const ScenarioOptions& changes,
                                      std::string_view filter);

}  // namespace undercroft
