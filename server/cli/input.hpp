// The files that subcommands read. Whatever is wrong with one is thrown as BadInput, with the file's name.
#pragma once

#include <expected>
#include <string>

#include "proto/scenario/load.hpp"
#include "server/cli/subcommand.hpp"

namespace undercroft {

struct Input {
  std::string name;  // For messages.
  std::string text;
};

// A file, or `-` for stdin. It stops reading at the limit of a document.
Input read_input(const std::string& path);
// The same, or else a built-in scenario's name.
Input read_scenario_input(const std::string& name);
// A recording becomes the scenario that plays it again. Anything else stays as it is.
Input as_scenario(Input input);
[[noreturn]] void reject_recording(const Input& input, const std::exception& damage);

[[noreturn]] void reject(const Input& input, const Mistakes& mistakes);

template <class T>
T value_or_reject(const Input& input, std::expected<T, Mistakes> result) {
  if (!result) reject(input, result.error());
  return std::move(*result);
}

// The options that several subcommands share.
Option scenario_option(std::string& name);
// It starts as the number of cores.
Option jobs_option(i64& jobs);

}  // namespace undercroft
