// Writes any value that a field can hold, by its field table.
#pragma once

#include <ranges>

#include "core/base/geometry.hpp"
#include "core/rules/ruleset.hpp"
#include "proto/json/json.hpp"
#include "proto/json/shapes.hpp"
#include "proto/json/writer.hpp"

namespace undercroft {

enum class Defaults : u8 {
  written,  // Objects come whole, and an empty optional is null.
  omitted,  // A field at its default is left out, unless it is required. Files are written so.
};

void write_tree(JsonWriter& out, const Json& json);

template <Defaults defaults = Defaults::written, class T>
void write_value(JsonWriter& out, const T& value);

// The keys and values of a struct or a tagged variant, without the braces, so that others can stand beside them.
template <Defaults defaults = Defaults::written, class T>
void write_members(JsonWriter& out, const T& value);

template <Defaults defaults = Defaults::written, class T, class F>
void write_field(JsonWriter& out, const T& value, const F& each) {
  const auto& member = value.*each.member;
  using Member = std::remove_cvref_t<decltype(member)>;
  if constexpr (Tagged<Member> || Tabled<Member>) {
    if (each.is_flattened) return write_members<defaults>(out, member);
  }
  if constexpr (defaults == Defaults::omitted || is_instance<F, Omissible>) {
    if (!each.is_required && is_as_default(member, default_of<T>().*each.member)) return;
  }
  if constexpr (std::same_as<typename F::Type, Member>) {
    write_value<defaults>(out.plain_key(each.name), member);
  } else {
    write_value<defaults>(out.plain_key(each.name), typename F::Type{member});
  }
}

template <Defaults defaults, class T>
void write_members(JsonWriter& out, const T& value) {
  if constexpr (Tagged<T>) {
    std::visit(
        [&](const auto& chosen) {
          out.key(tag_key<T>).string(chosen.name);
          write_members<defaults>(out, chosen);
        },
        value);
  } else {
    for_each_field<T>([&](const auto& each) { write_field<defaults>(out, value, each); });
  }
}

template <Defaults defaults, class T>
void write_value(JsonWriter& out, const T& value) {
  if constexpr (std::same_as<T, bool>) {
    out.boolean(value);
  } else if constexpr (std::is_arithmetic_v<T>) {
    out.number(value);
  } else if constexpr (std::convertible_to<const T&, std::string_view>) {
    out.string(value);
  } else if constexpr (NamedEnum<T>) {
    out.string(name_of(value));
  } else if constexpr (std::same_as<T, Cell>) {
    write_value(out, std::array{value.x, value.y});
  } else if constexpr (std::same_as<T, Range>) {
    value.least == value.most ? out.number(value.least) : write_value(out, std::array{value.least, value.most});
  } else if constexpr (std::same_as<T, Json>) {
    write_tree(out, value);
  } else if constexpr (std::same_as<T, RulesPatch>) {
    out.raw(value.text);
  } else if constexpr (std::same_as<T, RawJson>) {
    out.raw(value.text.empty() ? "null" : value.text);
  } else if constexpr (Custom<T>) {
    value.write(out);
  } else if constexpr (Maybe<T>) {
    value ? write_value<defaults>(out, *value) : out.null();
  } else if constexpr (Either<T>) {
    std::visit([&](const auto& chosen) { write_value<defaults>(out, chosen); }, value);
  } else if constexpr (ByName<T>) {
    out.begin_object();
    for (const auto& [name, item] : value) write_value<defaults>(out.key(name), item);
    out.end_object();
  } else if constexpr (std::ranges::range<T>) {
    out.begin_array();
    for (const auto& item : value) write_value<defaults>(out, item);
    out.end_array();
  } else {
    out.begin_object();
    write_members<defaults>(out, value);
    out.end_object();
  }
}

// Compiled once each, in write.cpp, since they reach most of the tables.
extern template void write_members<Defaults::written>(JsonWriter& out, const Ruleset& value);
extern template void write_members<Defaults::omitted>(JsonWriter& out, const Ruleset& value);
extern template void write_members<Defaults::written>(JsonWriter& out, const Command& value);
extern template void write_members<Defaults::omitted>(JsonWriter& out, const Command& value);
extern template void write_members<Defaults::written>(JsonWriter& out, const Conditions& value);
extern template void write_members<Defaults::omitted>(JsonWriter& out, const Conditions& value);

template <Defaults defaults = Defaults::written, class T>
void write_member(JsonWriter& out, std::string_view key, const T& value) {
  write_value<defaults>(out.key(key), value);
}

template <Defaults defaults = Defaults::written, class T>
std::string to_json(const T& value) {
  JsonWriter out;
  write_value<defaults>(out, value);
  return out.take();
}

}  // namespace undercroft
