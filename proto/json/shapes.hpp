// The kinds of value that a field can hold, as core/base/fields.hpp lists them.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <optional>
#include <variant>
#include <vector>

#include "core/base/boxed.hpp"
#include "core/base/fields.hpp"
#include "core/base/names.hpp"

namespace undercroft {

template <class T, template <class...> class Template>
inline constexpr bool is_instance = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_instance<Template<Arguments...>, Template> = true;

template <class T>
concept Whole = std::integral<T> && !std::same_as<T, bool>;
template <class T>
concept Maybe = is_instance<T, std::optional> || is_instance<T, Boxed>;
template <class T>
concept FixedList = std::same_as<T, std::array<typename T::value_type, std::tuple_size<T>::value>>;
template <class T>
concept List = is_instance<T, std::vector> || FixedList<T>;
template <class T>
concept ByName = is_instance<T, std::map>;
template <class T>
concept Tagged = requires(const T* variant) { tag_of(variant); };
template <class T>
concept Either = is_instance<T, std::variant> && !Tagged<T>;

// A type that writes itself, with `write(JsonWriter&)`. For schemas, its `Shape` is a type that is spelt alike.
template <class T>
concept Custom = requires { typename T::Shape; };

template <class Spelling, class Entry>
struct WrittenAs : Entry {
  using Type = Spelling;
};

// A field whose member is written as `Spelling{member}` is.
template <class Spelling, class Entry>
constexpr WrittenAs<Spelling, Entry> written_as(const Entry& entry) {
  return {entry};
}

template <Tagged T>
inline constexpr std::string_view tag_key = tag_of(static_cast<const T*>(nullptr));

// Calls `visit(std::type_identity<Alternative>{})` for each alternative of a variant.
template <class Variant, class Visit>
constexpr void for_each_alternative(Visit visit) {
  [&]<class... Each>(const std::variant<Each...>* /*tag*/) {
    (visit(std::type_identity<Each>{}), ...);
  }(static_cast<const Variant*>(nullptr));
}

template <ByName T>
std::vector<std::string_view> names_in(const T& entries) {
  std::vector<std::string_view> found;
  for (const auto& entry : entries) found.emplace_back(entry.first);
  return found;
}

template <class T>
const T& default_of() {
  static const T value{};
  return value;
}

// The integers that both a field's range and its C++ type allow.
template <Whole T>
constexpr std::pair<i64, i64> bounds_of(const FieldInfo& info) {
  constexpr auto most = static_cast<i64>(std::min<u64>(std::numeric_limits<T>::max(), std::numeric_limits<i64>::max()));
  return {std::max<i64>(info.min, std::numeric_limits<T>::min()), std::min(info.max, most)};
}

// Whether a value is as its default. Lists, maps and optionals default to empty, so they need no deep comparison.
template <class T>
bool is_as_default(const T& value, const T& usual) {
  if constexpr (Maybe<T>) {
    return !value.has_value();
  } else if constexpr (is_instance<T, std::vector> || ByName<T>) {
    return value.empty();
  } else if constexpr (Tabled<T>) {
    bool same = true;
    for_each_field<T>([&](const auto& each) { same = same && is_as_default(value.*each.member, usual.*each.member); });
    return same;
  } else if constexpr (Tagged<T> || !std::equality_comparable<T>) {
    return false;
  } else {
    return value == usual;
  }
}

}  // namespace undercroft
