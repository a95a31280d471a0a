// The options that change a scenario, which every subcommand that takes one shares.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/cli/input.hpp"
#include "server/cli/overrides.hpp"
#include "server/lab/subject.hpp"

namespace undercroft {

class ScenarioOptions {
 public:
  std::vector<std::string> rules_files;
  std::vector<std::string> settings;
  std::optional<i64> ticks;
  std::optional<i64> seed;
  std::string keeper;

  // `--rules`, `--set` and `--ticks` go among a subcommand's own options.
  [[nodiscard]] std::vector<Option> among(std::vector<Option> own);
  Option rules_option();
  Option set_option();
  Option seed_option();
  Option keeper_option();

  // Whether any but `--rules` was given.
  [[nodiscard]] bool has_settings() const { return !settings.empty() || ticks || seed; }
  // `--set` and `--ticks`, for checking the options that take effect after them.
  [[nodiscard]] Overrides overrides() const;
  // The same with one such option. Throws BadInput if it would change the ruleset from under `--rules`.
  Overrides overrides_with(std::string_view option, std::span<const std::string> assignments) const;
  // `--set`, `--ticks` and `--seed`. Throws BadInput if one would undo another.
  [[nodiscard]] lab::Assignments assignments() const;
  // All but the seed, as they can be pasted into a shell.
  [[nodiscard]] std::string arguments() const;

  // Reads the files of `--rules`, so that `patched` can be called on any thread.
  void read_rules();
  // With those laid over its rules.
  [[nodiscard]] Input patched(Input input) const;
  // Both, for a scenario or a recording.
  [[nodiscard]] Input read(const std::string& scenario);
  [[nodiscard]] lab::Subject subject(const Input& patched_input) const;

  // Throws BadInput if an output is one of this command's inputs or other outputs.
  void require_distinct(const std::string& scenario, std::vector<std::string> outputs) const;

 private:
  std::vector<std::pair<std::string, Json>> patches_;  // With their files' names.
};

// Each is PATH=VALUE or PATH=LIST. Where the path is of a time, 10:00 becomes its ticks.
lab::Assignments with_ticks_for_times(std::span<const std::string> assignments);

// ` --set A=1 --set B=2`, as it can be pasted into a shell.
std::string set_arguments(const lab::Assignments& assignments);

}  // namespace undercroft
