// Field tables. A struct declares each field once, in `static constexpr auto fields()`, and that table feeds the
// reader, the writer, the schema, the reference, the hash and keyframes. A field's default is its value in `T{}`.
//
// A field holds one of:
//   bool, an integer, std::string, std::string_view (written only)
//   an enum with `names_of`, spelt by name
//   Cell, spelt [x, y]; Range, spelt as a number or [least, most]
//   a struct with its own table
//   std::optional or Boxed; std::vector; std::array; Named, spelt as an object
//   a std::variant of structs that each have a `name`, chosen by the key that `tag_of` gives
//   a std::variant of other things, chosen by the type of the value
// A field's range bounds each integer in it, however wrapped; `at_most` bounds a list's items or a text's bytes.
#pragma once

#include <cstddef>
#include <limits>
#include <string_view>
#include <utility>

#include "core/base/units.hpp"

namespace undercroft {

struct FieldInfo {
  std::string_view name;
  std::string_view meaning;
  std::string_view unit;
  i64 min = std::numeric_limits<i64>::min();
  i64 max = std::numeric_limits<i64>::max();
  std::size_t max_size = std::numeric_limits<std::size_t>::max();
  bool is_required = false;
  bool is_flattened = false;  // A tagged variant or a struct, whose keys stand in its owner's object.
  bool is_constant = false;   // It always holds its default, as a message's `type` does.
};

template <class Owner, class Member>
struct Field : FieldInfo {
  using Type = Member;
  Member Owner::* member;

  [[nodiscard]] constexpr Field range(i64 least, i64 most, std::string_view unit_name = {}) const {
    Field changed = *this;
    changed.min = least;
    changed.max = most;
    changed.unit = unit_name;
    return changed;
  }
  [[nodiscard]] constexpr Field at_most(std::size_t size) const {
    Field changed = *this;
    changed.max_size = size;
    return changed;
  }
  [[nodiscard]] constexpr Field required() const {
    Field changed = *this;
    changed.is_required = true;
    return changed;
  }
  [[nodiscard]] constexpr Field flattened() const {
    Field changed = *this;
    changed.is_flattened = true;
    return changed;
  }
  [[nodiscard]] constexpr Field constant() const {
    Field changed = *this;
    changed.is_constant = true;
    return changed;
  }
};

// A field that is not written while it holds its default, unless it is required.
template <class Entry>
struct Omissible : Entry {};

template <class Owner, class Member>
constexpr Field<Owner, Member> field(std::string_view name, Member Owner::* member, std::string_view meaning = {}) {
  return {{.name = name, .meaning = meaning}, member};
}

template <std::size_t Index, class Entry>
struct FieldSlot {
  Entry entry;
};

// A tuple in all but name. Every source compiles every table that it includes, and std::tuple doubles that time.
template <class Indexes, class... Entries>
struct FieldTable;

template <std::size_t... Index, class... Entries>
struct FieldTable<std::index_sequence<Index...>, Entries...> : FieldSlot<Index, Entries>... {
  static constexpr std::size_t size = sizeof...(Entries);

  template <class Visit>
  constexpr decltype(auto) apply(Visit&& visit) const {
    return visit(FieldSlot<Index, Entries>::entry...);
  }
  [[nodiscard]] constexpr FieldTable<std::index_sequence<Index...>, Omissible<Entries>...> omissible() const {
    return {{{FieldSlot<Index, Entries>::entry}}...};
  }
};

template <class... Entries>
constexpr FieldTable<std::index_sequence_for<Entries...>, Entries...> field_table(const Entries&... entries) {
  return {{entries}...};
}

template <class... Left, class... Right>
constexpr auto operator+(const FieldTable<Left...>& left, const FieldTable<Right...>& right) {
  return left.apply([&](const auto&... first) {
    return right.apply([&](const auto&... second) { return field_table(first..., second...); });
  });
}

template <std::size_t Index, class Entry>
constexpr const Entry& field_at(const FieldSlot<Index, Entry>& table) {
  return table.entry;
}

template <class T>
concept Tabled = requires { T::fields(); };

template <Tabled T>
inline constexpr auto fields_of = T::fields();

template <Tabled T, class Visit>
constexpr void for_each_field(Visit&& visit) {
  fields_of<T>.apply([&](const auto&... each) { (visit(each), ...); });
}

// `names_of(E{})` lists an enum's names by value. Keyframes count by these values, so new ones go at the end.
template <class E>
concept NamedEnum = requires { names_of(E{}); };

template <NamedEnum E>
inline constexpr auto enum_names = names_of(E{});

template <NamedEnum E>
inline constexpr std::size_t count_of = enum_names<E>.size();

template <NamedEnum E>
constexpr std::string_view name_of(E value) {
  return enum_names<E>[std::to_underlying(value)];
}

// Both ends are included. Each use draws a seeded number from it.
struct Range {
  i32 least = 0;
  i32 most = 0;
  bool operator==(const Range&) const = default;
};

}  // namespace undercroft
