// What a subcommand declares about itself. It is plain data, so that only command_line.cpp compiles the parser.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "server/batch/bad_input.hpp"

namespace undercroft {

enum class ExitStatus : std::uint8_t {
  fine = 0,
  failed = 1,     // An expectation failed, or runs differ.
  bad_input = 2,  // Also when no tests were found.
  broken = 3,
};

struct Option {
  // A `bool` makes a flag, and a vector may be given many times. What the variable holds beforehand is the default.
  using Variable =
      std::variant<bool*, std::int64_t*, std::optional<std::int64_t>*, std::string*, std::vector<std::string>*>;

  std::string name;  // "--seed" or "-j,--jobs"; without a dash, as in "SCENARIO", it is positional.
  Variable variable;
  std::string help;
  std::string value_name;  // "FILE" in `--events FILE`. A "TIME" is ticks, or a time such as 10:00.
  bool required = false;
  std::string environment;  // A variable that stands in for the option, such as "UNDERCROFT_PORT".
  std::int64_t min = 0;     // The range of an integer.
  std::int64_t max = std::numeric_limits<std::int64_t>::max();
};

// The ticks of M:SS or H:MM:SS. Nothing for any other text.
std::optional<std::int64_t> parse_clock_time(std::string_view text);

// A whole number from 1 to `max`.
inline Option count_option(std::string name, std::int64_t& variable, std::string help, std::int64_t max,
                           std::string unit = "N") {
  return {.name = std::move(name),
          .variable = &variable,
          .help = std::move(help),
          .value_name = std::move(unit),
          .min = 1,
          .max = max};
}

// `run` owns the variables that `options` point to, usually through a shared pointer that it has captured.
struct Subcommand {
  std::string name;
  std::string summary;
  std::vector<Option> options;
  std::function<ExitStatus()> run;
};

}  // namespace undercroft
