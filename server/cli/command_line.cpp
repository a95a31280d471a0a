#include "server/cli/command_line.hpp"

#include <algorithm>
#include <charconv>
#include <concepts>
#include <ranges>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "core/base/names.hpp"
#include "core/base/units.hpp"

namespace undercroft {
namespace {

// CLI11's own conversion would read "010" as eight.
std::optional<std::int64_t> parse_digits(std::string_view text) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc{} && end == text.end() ? std::optional(value) : std::nullopt;
}

std::int64_t parse_integer(const Option& option, const std::string& text) {
  const bool is_time = option.value_name == "TIME";
  const std::optional<std::int64_t> value = is_time && text.contains(':') ? parse_clock_time(text) : parse_digits(text);
  if (!value || *value < option.min || *value > option.max) {
    throw CLI::ValidationError(
        option.name, fmt::format("expected a whole number from {} to {}{}, not \"{}\"", option.min, option.max,
                                 is_time ? ", or a time such as 10:00" : "", text));
  }
  return *value;
}

template <class Value>
CLI::Option* bind_variable(CLI::App& app, const Option& option, Value* variable) {
  if constexpr (std::same_as<Value, bool>) {
    return app.add_flag(option.name, *variable, option.help);
  } else if constexpr (std::same_as<Value, std::vector<std::string>>) {
    // `--set A=1 FILE` takes one value, and leaves FILE to the positional.
    return app.add_option(option.name, *variable, option.help)->allow_extra_args(!option.name.starts_with('-'));
  } else if constexpr (std::same_as<Value, std::string>) {
    return app.add_option(option.name, *variable, option.help)->capture_default_str();
  } else {
    const auto store = [&option, variable](const std::string& text) { *variable = parse_integer(option, text); };
    CLI::Option* added = app.add_option_function<std::string>(option.name, store, option.help);
    if constexpr (std::same_as<Value, std::int64_t>) added->default_str(std::to_string(*variable));
    return added;
  }
}

void declare(CLI::App& app, const Subcommand& subcommand) {
  CLI::App& parser = *app.add_subcommand(subcommand.name, subcommand.summary);
  for (const Option& option : subcommand.options) {
    std::visit([&](auto* variable) { return bind_variable(parser, option, variable); }, option.variable)
        ->type_name(option.value_name)
        ->required(option.required)
        ->envname(option.environment);
  }
}

}  // namespace

std::optional<std::int64_t> parse_clock_time(std::string_view text) {
  constexpr std::int64_t most_in_front = 1'000'000'000;
  if (const auto colons = std::ranges::count(text, ':'); colons < 1 || colons > 2) return std::nullopt;
  std::optional<std::int64_t> seconds;
  for (const auto piece : std::views::split(text, ':')) {
    const std::int64_t part = parse_digits({piece.begin(), piece.end()}).value_or(-1);
    if (part < 0 || part >= (seconds ? 60 : most_in_front) || (seconds && piece.size() != 2)) return std::nullopt;
    seconds = (60 * seconds.value_or(0)) + part;
  }
  return *seconds * ticks_per_second;
}

ExitStatus run_command_line(std::span<const Subcommand> subcommands, std::span<const char* const> typed) {
  std::vector<const char*> arguments(typed.begin(), typed.end());
  if (arguments.size() > 1 && same_name(arguments[1], "help")) {
    arguments.erase(arguments.begin() + 1);
    arguments.push_back("--help");
  }
  CLI::App app("Undercroft, a headless dungeon simulation server", "undercroft");
  app.set_version_flag("--version", "undercroft " UNDERCROFT_VERSION);
  app.require_subcommand(0, 1)->ignore_case();
  app.option_defaults()->ignore_case();
  std::vector<std::string_view> names;
  for (const Subcommand& subcommand : subcommands) {
    declare(app, subcommand);
    names.emplace_back(subcommand.name);
  }
  if (arguments.size() > 1 && *arguments[1] != '-' &&
      std::ranges::none_of(names, [&](std::string_view name) { return same_name(name, arguments[1]); })) {
    throw BadInput(unknown_name("subcommand", arguments[1], names));
  }
  try {
    app.parse(static_cast<int>(arguments.size()), arguments.data());
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? ExitStatus::fine : ExitStatus::bad_input;
  }
  for (const Subcommand& subcommand : subcommands) {
    if (app.got_subcommand(subcommand.name)) return subcommand.run();
  }
  fmt::print(stderr, "{}", app.help());
  return ExitStatus::bad_input;
}

}  // namespace undercroft
