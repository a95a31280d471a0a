#include "proto/json/read.hpp"

#include <fmt/format.h>

#include "proto/json/write.hpp"

namespace undercroft {
namespace {

template <class Number>
std::optional<std::pair<Number, Number>> read_pair(const Source& source, std::string_view what) {
  const auto* items = source.json().as<Json::Array>();
  if (items == nullptr || items->size() != 2) {
    source.report_expected(what);
    return std::nullopt;
  }
  const std::optional<i64> first = source.item(0).whole(bounds_of<Number>(source.bounds()));
  const std::optional<i64> second = source.item(1).whole(bounds_of<Number>(source.bounds()));
  if (!first || !second) return std::nullopt;
  return std::pair{static_cast<Number>(*first), static_cast<Number>(*second)};
}

std::expected<Ruleset, Mistakes> apply_patch(const Ruleset& rules, std::string_view text) {
  std::expected<Ruleset, Mistakes> patched = read_json(text, rules);
  if (!patched) {
    for (Mistake& mistake : patched.error()) mistake.pointer.insert(0, "/rules");
  }
  return patched;
}

}  // namespace

template void read_value(const Source& source, Ruleset& value, bool is_new);
template void read_members(Keys& keys, Command& value);

void read_special(const Source& source, Cell& cell) {
  if (const auto pair = read_pair<i16>(source, "a cell, as [x, y]")) cell = {pair->first, pair->second};
}

void read_special(const Source& source, Range& range) {
  if (source.json().as<i64>() != nullptr) {
    if (const auto number = source.whole(bounds_of<i32>(source.bounds()))) {
      range.least = range.most = static_cast<i32>(*number);
    }
  } else if (const auto pair = read_pair<i32>(source, "a whole number, or a range as [least, most]")) {
    const auto [least, most] = *pair;
    if (least > most) return source.report(fmt::format("the least comes first: did you mean [{}, {}]?", most, least));
    range = {least, most};
  }
}

// What is in the patch can be checked only against the rules in force when it is applied.
void read_special(const Source& source, RulesPatch& patch) {
  patch = {.text = source.object() == nullptr ? "{}" : to_json(source.json()), .apply = apply_patch};
}

bool is_good_name(const Source& entry, std::string_view name, std::set<std::string_view, NameLess>& seen) {
  if (name.empty() || name.size() > limits::name_bytes) {
    entry.report(fmt::format("a name must be 1 to {} bytes long", limits::name_bytes));
    return false;
  }
  const bool is_first = seen.insert(name).second;
  if (!is_first) entry.report("repeated key");
  return is_first;
}

}  // namespace undercroft
