// A type as a tree, drawn from its field tables, so that what is not hot can walk it at run time: schemas, contracts
// and the reference.
#pragma once

#include <span>
#include <string>
#include <typeinfo>
#include <vector>

#include "proto/json/write.hpp"

namespace undercroft {

struct Outline {
  enum class Form : u8 {
    boolean,
    whole,
    real,
    text,
    choice,
    cell,
    range,
    any,        // Free-form JSON.
    list,       // Of its one part.
    by_name,    // Likewise.
    either,     // One of its parts.
    object,     // Its parts are its fields.
    tagged,     // Its parts are objects, whose keys stand in its owner. Its name is the tag's key.
    rules,      // A merge patch, which `ruleset_outline` describes.
    recursion,  // The enclosing object of the same `type`.
  };

  Form form = Form::object;
  FieldInfo info;  // The range is cut to what the C++ type holds.
  bool is_optional = false;
  bool is_omissible = false;
  std::string usual;  // Its default, in JSON. Empty where that says nothing.
  std::vector<std::string_view> choices;
  std::vector<Outline> parts;
  const std::type_info* type = nullptr;  // Of what deserves a name of its own: a struct, an enum or a cell.
  std::string_view type_meaning;
};

// The objects that are being outlined, from the innermost out.
struct EnclosingTypes {
  const std::type_info* type = nullptr;
  const EnclosingTypes* outer = nullptr;

  [[nodiscard]] bool contains(const std::type_info& wanted) const;
};

// The templates below only gather plain data and call these functions, which keeps them quick to compile.
namespace outlining {

using Outliner = Outline (*)(const FieldInfo& info, const EnclosingTypes& enclosing);

// A field of an object, or an alternative of a variant.
struct Part {
  FieldInfo info;
  Outliner outline = nullptr;
  bool is_omissible = false;
  const void* usual = nullptr;
  std::string (*write_usual)(const void* usual) = nullptr;
};

struct Type {
  const std::type_info* id = nullptr;
  std::string_view meaning;
};

Outline plain(Outline::Form form, const FieldInfo& info, Type type = {},
              std::span<const std::string_view> choices = {});
Outline number(Outline::Form form, FieldInfo info, std::pair<i64, i64> bounds, Type type = {});
Outline optional(Outliner value, const FieldInfo& info, const EnclosingTypes& enclosing);
Outline named(Outliner shape, Type type, const FieldInfo& info, const EnclosingTypes& enclosing);
Outline container(Outline::Form form, Outliner item, const FieldInfo& info, const EnclosingTypes& enclosing);
Outline either(std::span<const Outliner> alternatives, const FieldInfo& info, const EnclosingTypes& enclosing);
// With a tag, the parts are a variant's alternatives.
Outline object(Type type, std::string_view tag, std::span<const Part> parts, const FieldInfo& info,
               const EnclosingTypes& enclosing);

template <class T>
constexpr Type type_of() {
  if constexpr (requires { std::string_view(T::meaning); }) return {&typeid(T), T::meaning};
  return {&typeid(T)};
}

template <class Member>
std::string write_usual(const void* usual) {
  return to_json(*static_cast<const Member*>(usual));
}

}  // namespace outlining

template <class T>
Outline outline_of(const FieldInfo& info = {}, const EnclosingTypes& enclosing = {});

template <class T, class F>
outlining::Part part_of(const F& field) {
  using Member = F::Type;
  outlining::Part part{field, outline_of<Member>, is_instance<F, Omissible>};
  if constexpr (std::is_scalar_v<Member> || std::convertible_to<Member, std::string_view> || Either<Member> ||
                std::same_as<Member, Range> || std::same_as<Member, Cell>) {
    part.usual = &(default_of<T>().*field.member);
    part.write_usual = outlining::write_usual<Member>;
  }
  return part;
}

template <class T>
Outline object_outline(const FieldInfo& info, const EnclosingTypes& enclosing) {
  if constexpr (Tagged<T>) {
    static constexpr auto parts = []<class... Each>(const std::variant<Each...>* /*tag*/) {
      return std::array{outlining::Part{{.name = Each::name, .meaning = Each::meaning}, object_outline<Each>}...};
    }(static_cast<const T*>(nullptr));
    return outlining::object({&typeid(T)}, tag_key<T>, parts, info, enclosing);
  } else {
    const auto parts = fields_of<T>.apply(
        [](const auto&... each) { return std::array<outlining::Part, sizeof...(each)>{part_of<T>(each)...}; });
    return outlining::object(outlining::type_of<T>(), {}, parts, info, enclosing);
  }
}

template <class T>
Outline outline_of(const FieldInfo& info, const EnclosingTypes& enclosing) {
  using Form = Outline::Form;
  if constexpr (std::same_as<T, bool>) {
    return outlining::plain(Form::boolean, info);
  } else if constexpr (Whole<T>) {
    return outlining::number(Form::whole, info, bounds_of<T>(info));
  } else if constexpr (std::same_as<T, double>) {
    return outlining::plain(Form::real, info);
  } else if constexpr (std::convertible_to<T, std::string_view>) {
    return outlining::plain(Form::text, info);
  } else if constexpr (NamedEnum<T>) {
    return outlining::plain(Form::choice, info, {&typeid(T)}, enum_names<T>);
  } else if constexpr (std::same_as<T, Cell>) {
    return outlining::number(Form::cell, info, bounds_of<i16>(info), {&typeid(T)});
  } else if constexpr (std::same_as<T, Range>) {
    return outlining::number(Form::range, info, bounds_of<i32>(info));
  } else if constexpr (std::same_as<T, Json> || std::same_as<T, RawJson>) {
    return outlining::plain(Form::any, info);
  } else if constexpr (std::same_as<T, Ruleset> || std::same_as<T, RulesPatch>) {
    return outlining::plain(Form::rules, info);
  } else if constexpr (requires { T::outline(info); }) {
    return T::outline(info);
  } else if constexpr (Custom<T> && !Tabled<T> && requires { T::meaning; }) {
    return outlining::named(outline_of<typename T::Shape>, outlining::type_of<T>(), info, enclosing);
  } else if constexpr (Custom<T>) {
    return outline_of<typename T::Shape>(info, enclosing);
  } else if constexpr (Maybe<T>) {
    return outlining::optional(outline_of<typename T::value_type>, info, enclosing);
  } else if constexpr (ByName<T>) {
    return outlining::container(Form::by_name, outline_of<typename T::mapped_type>, info, enclosing);
  } else if constexpr (std::ranges::range<T>) {
    return outlining::container(Form::list, outline_of<typename T::value_type>, info, enclosing);
  } else if constexpr (Either<T>) {
    static constexpr auto alternatives = []<class... Each>(const std::variant<Each...>* /*tag*/) {
      return std::array<outlining::Outliner, sizeof...(Each)>{outline_of<Each>...};
    }(static_cast<const T*>(nullptr));
    return outlining::either(alternatives, info, enclosing);
  } else {
    if (!info.is_flattened && enclosing.contains(typeid(T)))
      return outlining::plain(Form::recursion, info, {&typeid(T)});
    return object_outline<T>(info, enclosing);
  }
}

}  // namespace undercroft
