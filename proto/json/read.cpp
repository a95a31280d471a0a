#include "proto/json/read.hpp"

#include <fmt/format.h>

#include "core/rules/compile_mechanics.hpp"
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

// RFC 7386, with keys as they are spelt, since these are the user's own.
void merge_onto(Json& target, const Json& patch) {
  const auto* changes = patch.as<Json::Object>();
  auto* members = target.as<Json::Object>();
  if (changes == nullptr || members == nullptr) {
    target = patch;
    return;
  }
  for (const auto& [key, value] : *changes) {
    const auto found = std::ranges::find(*members, key, &JsonMember::key);
    if (found == members->end()) {
      if (!value.is_null()) members->push_back({key, value});
    } else if (value.is_null()) {
      members->erase(found);
    } else {
      merge_onto(found->value, value);
    }
  }
}

const std::string* parent_in(const Json& species) {
  const Json* extends = species.find("extends");
  const auto* name = extends == nullptr ? nullptr : extends->as<std::string>();
  return name == nullptr || name->empty() ? nullptr : name;
}

// Each heir is read onto a copy of its parent, once that parent is complete.
void resolve_extends(const Source& source, Named<Species>& species) {
  Named<const JsonMember*> heirs;
  for (const JsonMember& member : *source.json().as<Json::Object>()) {
    if (parent_in(member.value) != nullptr && species.contains(member.key)) heirs.emplace(member.key, &member);
  }
  const auto entry_of = [&](const JsonMember& member) {
    return source.member(member.key, member.value, source.bounds());
  };
  const auto is_resolved = [&](const auto& heir) {
    const std::string& parent = *parent_in(heir.second->value);
    if (heirs.contains(parent)) return false;
    const Source entry = entry_of(*heir.second);
    Species& made = species.at(heir.first);
    if (const auto found = species.find(parent); found != species.end()) {
      made = found->second;
      read_value(entry, made, false);
      made.extends.clear();
    } else {
      entry.member("extends", entry.json(), source.bounds()).report_unknown("species", parent, names_in(species));
    }
    return true;
  };
  while (std::erase_if(heirs, is_resolved) > 0) {
  }
  for (const auto& [name, member] : heirs) {
    const Source entry = entry_of(*member);
    entry.member("extends", entry.json(), source.bounds())
        .report("this leads into a circle of species that extend one another");
  }
}

}  // namespace

template void read_value(const Source& source, Ruleset& value, bool is_new);
template void read_members(Keys& keys, Command& value);
template void read_members(Keys& keys, Conditions& value);
template void read_members(Keys& keys, EventPattern& value);
template void read_members(Keys& keys, Spawn& value);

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

void read_special(const Source& source, RawJson& raw) {
  if (source.json().is_null()) return raw.text.clear();
  const std::size_t most = source.bounds().max_size;
  std::string text = to_json(source.json());
  if (!raw.text.empty() && text.size() <= most) {
    Json merged = parse_json(raw.text).value_or(Json{});
    merge_onto(merged, source.json());
    text = to_json(merged);
  }
  if (text.size() > most) return source.report(fmt::format("{} bytes long, but the limit is {}", text.size(), most));
  raw.text = std::move(text);
}

void read_special(const Source& source, Named<Species>& species) {
  read_by_name(source, species, [](const Json& entry) { return parent_in(entry) == nullptr; });
  if (source.json().as<Json::Object>() != nullptr) resolve_extends(source, species);
}

void require_aim(Keys& keys, const Command& command) {
  static constexpr std::array<FieldInfo, 3> aims{
      {{.name = "id", .is_required = true}, {.name = "x", .is_required = true}, {.name = "y", .is_required = true}}};
  const Json& json = keys.source().json();
  if (keys.source().is_in_rules() || json.find("who") != nullptr || json.find("where") != nullptr) return;
  for (const FieldInfo& aim : aims) {
    const bool is_needed = aim.name == "id" ? needs_a_creature(command) : needs_a_cell(op_of(command));
    if (is_needed && json.find(aim.name) == nullptr) keys.take(aim);
  }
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
