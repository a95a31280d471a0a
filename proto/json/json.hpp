// A parsed JSON value. Objects keep their keys in order, repeats included, so that the reader can point those out.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace undercroft {

struct JsonMember;

struct Json {
  using Array = std::vector<Json>;
  using Object = std::vector<JsonMember>;

  // A number is a `double` only if it is not a whole one that fits 64 bits: 3.0 and 3e2 are integers.
  std::variant<std::nullptr_t, bool, std::int64_t, double, std::string, Array, Object> value;
  // For a parsed string, the offset just past its closing quote.
  std::uint32_t source_end = 0;

  // Null when the value is of another kind.
  template <class Kind>
  const Kind* as() const {
    return std::get_if<Kind>(&value);
  }
  template <class Kind>
  Kind* as() {
    return std::get_if<Kind>(&value);
  }
  bool is_null() const { return value.index() == 0; }
  bool is_number() const { return as<std::int64_t>() != nullptr || as<double>() != nullptr; }

  // Keys match in any ASCII letter case. Null when there is no such key, or this is no object.
  const Json* find(std::string_view key) const;
  Json* find(std::string_view key);
  // Removes a key and returns its value, or JSON's null.
  Json take(std::string_view key);
  // The value of a key, added as null if it is missing. Whatever is not an object first becomes an empty one.
  Json& operator[](std::string_view key);
  // Adds an item. Whatever is not a list first becomes an empty one.
  void push(Json item);
};

struct JsonMember {
  std::string key;
  Json value;
};

inline Json json_text(std::string_view text) { return {std::string(text)}; }
inline Json json_object(Json::Object members) { return {std::move(members)}; }

}  // namespace undercroft
