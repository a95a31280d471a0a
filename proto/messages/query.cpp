#include "proto/messages/query.hpp"

#include <algorithm>
#include <charconv>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/limits.hpp"
#include "core/base/names.hpp"
#include "core/base/text.hpp"

namespace undercroft {
namespace {

// A flag that is merely named is set.
std::optional<bool> parse_flag(std::string_view text) {
  if (text.empty() || text == "1" || same_name(text, "true")) return true;
  if (text == "0" || same_name(text, "false")) return false;
  return std::nullopt;
}

// Whatever lies past the largest map is all alike, so each number is capped there, where no sum of two overflows.
template <std::size_t count>
std::optional<std::array<i32, count>> parse_coordinates(std::string_view text) {
  const Names parts = split_at_commas(text);
  if (parts.size() != count || std::ranges::count(text, ',') != count - 1) return std::nullopt;
  std::array<i32, count> numbers{};
  for (std::size_t index = 0; index < count; ++index) {
    const std::optional<i64> number = parse_number(parts[index], 0, std::numeric_limits<i64>::max());
    if (!number) return std::nullopt;
    numbers[index] = static_cast<i32>(std::min<i64>(*number, limits::map_side));
  }
  return numbers;
}

std::optional<Rect> parse_region(std::string_view text) {
  const auto numbers = parse_coordinates<4>(text);
  if (!numbers) return std::nullopt;
  const auto [x, y, width, height] = *numbers;
  return Rect{.x = x, .y = y, .width = width, .height = height};
}

std::optional<Cell> parse_cell(std::string_view text) {
  const auto numbers = parse_coordinates<2>(text);
  return numbers ? std::optional(Cell{(*numbers)[0], (*numbers)[1]}) : std::nullopt;
}

std::optional<i64> parse_choice(std::string_view text, std::span<const std::string_view> choices) {
  const auto found = std::ranges::find_if(choices, [&](std::string_view each) { return same_name(each, text); });
  return found != choices.end() ? std::optional(found - choices.begin()) : std::nullopt;
}

std::optional<QueryParameter::Value> parse_value(const QueryParameter& parameter, std::string_view given) {
  using enum QueryParameter::Kind;
  switch (parameter.kind) {
    case number:
      return parse_number(given, parameter.info.min, parameter.info.max);
    case flag:
      return parse_flag(given);
    case names:
      return split_at_commas(given);
    case cell:
      return parse_cell(given);
    case region:
      return parse_region(given);
    case choice:
      return parse_choice(given, parameter.choices);
    case text:
      break;
  }
  return std::string(given);
}

std::string expected_form(const QueryParameter& parameter) {
  using enum QueryParameter::Kind;
  switch (parameter.kind) {
    case number:
      return fmt::format("a whole number from {} to {}", parameter.info.min, parameter.info.max);
    case flag:
      return "true or false";
    case cell:
      return "X,Y, both from 0";
    case region:
      return "X,Y,W,H, all from 0";
    case choice:
      return fmt::to_string(fmt::join(parameter.choices, " or "));
    case text:
    case names:
      break;
  }
  return "text";
}

std::string describe_unknown(std::string_view name, std::span<const QueryParameter> declared) {
  if (name == "token") return "only the stream takes a token here; send it as \"Authorization: Bearer TOKEN\"";
  if (declared.empty()) return "this route takes no parameters";
  std::vector<std::string_view> choices;
  for (const QueryParameter& parameter : declared) choices.push_back(parameter.info.name);
  return unknown_name("parameter", name, choices);
}

}  // namespace

OrProblem<QueryValues> read_query(std::span<const std::pair<std::string, std::string>> given,
                                  std::span<const QueryParameter> declared) {
  QueryValues values(declared.size());
  std::vector<bool> was_given(declared.size());
  Mistakes mistakes;
  const auto report = [&mistakes](std::string_view name, std::string message) {
    if (std::ssize(mistakes) < limits::mistakes) mistakes.push_back({fmt::format("?{}", name), std::move(message)});
  };
  for (const auto& [name, text] : given) {
    std::size_t index = 0;
    while (index < declared.size() && !same_name(declared[index].info.name, name)) ++index;
    if (index == declared.size()) {
      report(name, describe_unknown(name, declared));
    } else if (was_given[index]) {
      const bool is_list = declared[index].kind == QueryParameter::Kind::names;
      report(name, is_list ? "given twice; separate the values with commas" : "given twice");
    } else {
      was_given[index] = true;
      values[index] = parse_value(declared[index], text);
      if (!values[index]) report(name, fmt::format("expected {}, not \"{}\"", expected_form(declared[index]), text));
    }
  }
  for (std::size_t index = 0; index < declared.size(); ++index) {
    if (declared[index].info.is_required && !was_given[index]) {
      report(declared[index].info.name, "missing; expected " + expected_form(declared[index]));
    }
  }
  if (!mistakes.empty()) return bad_input("invalid_query", std::move(mistakes));
  return values;
}

std::optional<i64> parse_number(std::string_view text, i64 min, i64 max) {
  // Languages whose numbers are all floating point print 3 as 3.0.
  if (text.ends_with(".0")) text.remove_suffix(2);
  i64 value = 0;
  const char* const last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, value);
  if (error != std::errc{} || end != last || value < min || value > max) return std::nullopt;
  return value;
}

Names split_at_commas(std::string_view text) {
  Names parts;
  for (const auto range : std::views::split(text, ',')) {
    const std::string_view part = trimmed({range.begin(), range.end()});
    if (!part.empty()) parts.emplace_back(part);
  }
  return parts;
}

}  // namespace undercroft
