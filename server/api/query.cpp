#include "server/api/query.hpp"

#include <algorithm>
#include <charconv>
#include <ranges>

#include <fmt/format.h>

#include "core/base/limits.hpp"
#include "core/base/names.hpp"

namespace undercroft::api {
namespace {

using Kind = Parameter::Kind;

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

// A flag that is merely named is set.
std::optional<bool> parse_flag(std::string_view text) {
  if (text.empty() || text == "1" || same_name(text, "true")) return true;
  if (text == "0" || same_name(text, "false")) return false;
  return std::nullopt;
}

// Whatever lies past the largest map is all alike, so each number is capped there, where no sum of two overflows.
template <std::size_t count>
std::optional<std::array<std::int32_t, count>> parse_coordinates(std::string_view text) {
  const Names parts = split_at_commas(text);
  if (parts.size() != count || std::ranges::count(text, ',') != count - 1) return std::nullopt;
  std::array<std::int32_t, count> numbers{};
  for (std::size_t index = 0; index < count; ++index) {
    const std::optional<std::int64_t> number = parse_number(parts[index], 0, std::numeric_limits<std::int64_t>::max());
    if (!number) return std::nullopt;
    numbers[index] = static_cast<std::int32_t>(std::min<std::int64_t>(*number, limits::map_side));
  }
  return numbers;
}

std::optional<Rect> parse_region(std::string_view text) {
  const auto numbers = parse_coordinates<4>(text);
  if (!numbers) return std::nullopt;
  const auto [x, y, width, height] = *numbers;
  return Rect{.x = x, .y = y, .width = width, .height = height};
}

std::optional<Query::Value> parse_value(const Parameter& parameter, std::string_view text) {
  switch (parameter.kind) {
    case Kind::number:
      return parse_number(text, parameter.min, parameter.max);
    case Kind::flag:
      return parse_flag(text);
    case Kind::names:
      return split_at_commas(text);
    case Kind::point:
      return parse_coordinates<2>(text);
    case Kind::region:
      return parse_region(text);
    case Kind::text:
      break;
  }
  return std::string(text);
}

std::string expected_form(const Parameter& parameter) {
  switch (parameter.kind) {
    case Kind::number:
      return fmt::format("a whole number from {} to {}", parameter.min, parameter.max);
    case Kind::flag:
      return "true or false";
    case Kind::point:
      return "X,Y, both from 0";
    case Kind::region:
      return "X,Y,W,H, all from 0";
    case Kind::text:
    case Kind::names:
      break;
  }
  return "text";
}

std::string describe_unknown(std::string_view name, std::span<const Parameter> declared) {
  if (name == "token") return "only the stream takes a token here; send it as \"Authorization: Bearer TOKEN\"";
  if (declared.empty()) return "this route takes no parameters";
  std::vector<std::string_view> choices;
  std::ranges::transform(declared, std::back_inserter(choices), &Parameter::name);
  return unknown_name("parameter", name, choices);
}

}  // namespace

OrProblem<Query> Query::read(std::span<const net::Target::Parameter> given, std::span<const Parameter> declared) {
  Query query;
  Mistakes mistakes;
  const auto report = [&mistakes](std::string_view name, std::string message) {
    if (std::ssize(mistakes) < limits::mistakes) mistakes.push_back({fmt::format("?{}", name), std::move(message)});
  };
  std::vector<std::string_view> seen;
  const auto was_seen = [&seen](std::string_view name) { return std::ranges::find(seen, name) != seen.end(); };
  for (const net::Target::Parameter& pair : given) {
    const auto found =
        std::ranges::find_if(declared, [&](const Parameter& one) { return same_name(one.name, pair.name); });
    if (found == declared.end()) {
      report(pair.name, describe_unknown(pair.name, declared));
    } else if (was_seen(found->name)) {
      report(pair.name, found->kind == Kind::names ? "given twice; separate the values with commas" : "given twice");
    } else {
      seen.push_back(found->name);
      if (std::optional<Value> value = parse_value(*found, pair.value)) {
        query.values_.emplace_back(found->name, std::move(*value));
      } else {
        report(pair.name, fmt::format("expected {}, not \"{}\"", expected_form(*found), pair.value));
      }
    }
  }
  for (const Parameter& parameter : declared) {
    if (parameter.required && !was_seen(parameter.name)) {
      report(parameter.name, "missing; expected " + expected_form(parameter));
    }
  }
  if (!mistakes.empty()) return bad_input("invalid_query", std::move(mistakes));
  return query;
}

std::optional<std::int64_t> parse_number(std::string_view text, std::int64_t min, std::int64_t max) {
  // Languages whose numbers are all floating point print 3 as 3.0.
  if (text.ends_with(".0")) text.remove_suffix(2);
  std::int64_t value = 0;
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

}  // namespace undercroft::api
