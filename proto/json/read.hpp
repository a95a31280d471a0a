// The strict reader: fills any value that a field can hold, by its field table, and reports every mistake. What is
// wrong is skipped, so the value stays within its fields' ranges.
#pragma once

#include <expected>
#include <set>

#include "core/base/geometry.hpp"
#include "core/rules/ruleset.hpp"
#include "proto/json/parse.hpp"
#include "proto/json/shapes.hpp"
#include "proto/json/source.hpp"

namespace undercroft {

// With `is_new` false the JSON is merged onto what `value` holds.
template <class T>
void read_value(const Source& source, T& value, bool is_new = true);

void read_special(const Source& source, Cell& cell);
void read_special(const Source& source, Range& range);
void read_special(const Source& source, RulesPatch& patch);
void read_special(const Source& source, RawJson& raw);
void read_special(const Source& source, Named<Species>& species);
inline void read_special(const Source& source, Json& json) { json = source.json(); }

// Reports a key that may not name an entry, or that is among those `seen`.
bool is_good_name(const Source& entry, std::string_view name, std::set<std::string_view, NameLess>& seen);

// Outside a reaction, a command has no default creature or cell.
void require_aim(Keys& keys, const Command& command);

template <Tabled T>
void read_members(Keys& keys, T& value);

template <Tagged T>
void read_members(Keys& keys, T& value) {
  static constexpr FieldInfo tag{.name = tag_key<T>, .is_required = true};
  static constexpr auto choices = []<class... Each>(const std::variant<Each...>* /*tag*/) {
    return names(Each::name...);
  }(static_cast<const T*>(nullptr));

  const bool was_new = keys.is_new();
  const std::optional<Source> given = keys.take(tag);
  const std::optional<std::size_t> index = given ? given->choice(choices) : std::nullopt;
  if (!index && (given || was_new)) return keys.overlook_the_rest();
  if (index && *index != value.index()) {
    for_each_alternative<T>([&]<class Each>(std::type_identity<Each>) {
      if (Each::name == choices[*index]) value.template emplace<Each>();
    });
    if (!was_new) keys.note_new_choice();
    keys.expect_required(true);
  }
  std::visit([&](auto& chosen) { read_members(keys, chosen); }, value);
  if constexpr (std::same_as<T, Command>) require_aim(keys, value);
  keys.expect_required(was_new);
}

template <Tabled T>
void read_members(Keys& keys, T& value) {
  for_each_field<T>([&]<class F>(const F& each) {
    auto& member = value.*each.member;
    if constexpr (Tagged<typename F::Type>) {
      if (each.is_flattened) return read_members(keys, member);
    }
    const std::optional<Source> given = keys.take(each);
    if (!given) return;
    if (given->removes() && !each.is_required) {
      member = default_of<T>().*each.member;
    } else {
      read_value(*given, member, keys.is_new());
    }
  });
}

template <class T>
void read_object(const Source& source, T& value, bool is_new) {
  const Json::Object* members = source.object();
  if (members == nullptr) return;
  Keys keys(source, *members, is_new);
  read_members(keys, value);
  keys.report_the_rest();
}

template <List T>
void read_list(const Source& source, T& list) {
  const Json::Array* items = source.list(std::min(source.bounds().max_size, list.max_size()));
  if (items == nullptr) return;
  list = {};
  for (std::size_t i = 0; i < items->size() && !source.is_full(); ++i) {
    if constexpr (!FixedList<T>) list.emplace_back();
    read_value(source.item(i), list[i]);
  }
}

// An entry that is not `to_be_read` only gets its place.
template <ByName T>
void read_by_name(const Source& source, T& entries, bool (*to_be_read)(const Json&) = nullptr) {
  const Json::Object* members = source.object();
  if (members == nullptr) return;
  std::set<std::string_view, NameLess> seen;
  // Removals go first, so that they make room.
  for (const bool removing : {true, false}) {
    for (const auto& [name, json] : *members) {
      const Source entry = source.member(name, json, source.bounds());
      if (source.is_full() || entry.removes() != removing || !is_good_name(entry, name, seen)) continue;
      if (!removing) {
        if (!entries.contains(name) && entries.size() == source.bounds().max_size) {
          return source.report("more than the limit of " + std::to_string(entries.size()) + " entries");
        }
        const auto [found, is_new] = entries.try_emplace(name);
        if (to_be_read == nullptr || to_be_read(json)) read_value(entry, found->second, is_new);
      } else {
        entries.erase(name);
      }
    }
  }
}

// How a value of that type is spelt, and whether the JSON is of that kind.
template <class T>
std::pair<std::string_view, bool> spelling_of(const Json& json) {
  if constexpr (std::is_arithmetic_v<T>) {
    return {"a whole number", json.as<i64>() != nullptr || json.as<double>() != nullptr};
  } else if constexpr (std::same_as<T, std::string> || NamedEnum<T>) {
    return {"a text in double quotes", json.as<std::string>() != nullptr};
  } else if constexpr (List<T>) {
    return {"a list", json.as<Json::Array>() != nullptr};
  } else {
    return {"an object", json.as<Json::Object>() != nullptr};
  }
}

// Each alternative is of another kind of JSON value. An object is merged onto the one that is there.
template <Either T>
void read_either(const Source& source, T& value, bool is_new) {
  std::string expected;
  bool is_read = false;
  for_each_alternative<T>([&]<class Each>(std::type_identity<Each>) {
    const auto [spelling, is_meant] = spelling_of<Each>(source.json());
    expected.append(expected.empty() ? "" : ", or ").append(spelling);
    if (!is_meant || std::exchange(is_read, true)) return;
    const bool is_fresh = is_new || !std::holds_alternative<Each>(value);
    read_value(source, is_fresh ? value.template emplace<Each>() : std::get<Each>(value), is_fresh);
  });
  if (!is_read) source.report_expected(expected);
}

template <class T>
void read_value(const Source& source, T& value, bool is_new) {
  if constexpr (std::same_as<T, bool>) {
    value = source.boolean().value_or(value);
  } else if constexpr (Whole<T>) {
    if (const auto number = source.whole(bounds_of<T>(source.bounds()))) value = static_cast<T>(*number);
  } else if constexpr (std::same_as<T, double>) {
    value = source.real().value_or(value);
  } else if constexpr (std::same_as<T, std::string>) {
    if (const std::string* text = source.text()) value = *text;
  } else if constexpr (NamedEnum<T>) {
    if (const auto index = source.choice(enum_names<T>)) value = static_cast<T>(*index);
  } else if constexpr (requires { read_special(source, value); }) {
    read_special(source, value);
  } else if constexpr (Maybe<T>) {
    if (source.json().is_null()) return value.reset();
    const bool was_empty = !value;
    read_value(source, was_empty ? value.emplace() : *value, was_empty);
  } else if constexpr (List<T>) {
    read_list(source, value);
  } else if constexpr (ByName<T>) {
    read_by_name(source, value);
  } else if constexpr (Either<T>) {
    read_either(source, value, is_new);
  } else if constexpr (std::same_as<T, Ruleset>) {
    read_object(source.as_patch(), value, false);
  } else {
    read_object(source, value, is_new);
  }
}

// Compiled once each, in read.cpp, since they reach most of the tables.
extern template void read_value(const Source& source, Ruleset& value, bool is_new);
extern template void read_members(Keys& keys, Command& value);
extern template void read_members(Keys& keys, Conditions& value);
extern template void read_members(Keys& keys, EventPattern& value);
extern template void read_members(Keys& keys, Spawn& value);

// `value` holds what the JSON leaves out.
template <class T>
std::expected<T, Mistakes> read_json(const Json& json, T value = {}) {
  Mistakes mistakes;
  const JsonPath root(mistakes);
  read_value(Source(json, root), value);
  if (!mistakes.empty()) return std::unexpected(std::move(mistakes));
  return value;
}

template <class T>
std::expected<T, Mistakes> read_json(std::string_view text, T value = {}) {
  const std::expected<Json, Mistakes> json = parse_json(text);
  if (!json) return std::unexpected(json.error());
  return read_json<T>(*json, std::move(value));
}

}  // namespace undercroft
