// A type as a tree, drawn from its field tables, so that what is not hot can walk it at run time: schemas, contracts
// and the reference.
#pragma once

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

  // A flattened struct adds its fields instead.
  void add_field(Outline field, const FieldInfo& declared);
};

// The objects that are being outlined, from the innermost out.
struct EnclosingTypes {
  const std::type_info* type = nullptr;
  const EnclosingTypes* outer = nullptr;

  [[nodiscard]] bool contains(const std::type_info& wanted) const;
};

template <class T>
Outline outline_of(const FieldInfo& info = {}, const EnclosingTypes& enclosing = {});

template <class T>
Outline object_outline(const FieldInfo& info, const EnclosingTypes& enclosing) {
  Outline outline{.form = Outline::Form::object, .info = info, .type = &typeid(T)};
  if constexpr (requires { std::string_view(T::meaning); }) outline.type_meaning = T::meaning;
  const EnclosingTypes inner{&typeid(T), &enclosing};
  if constexpr (Tagged<T>) {
    Outline tag{.form = Outline::Form::tagged, .info = {.name = tag_key<T>, .is_required = true}};
    for_each_alternative<T>([&]<class Each>(std::type_identity<Each>) {
      tag.parts.push_back(object_outline<Each>({.name = Each::name, .meaning = Each::meaning}, inner));
    });
    outline.parts.push_back(std::move(tag));
  } else {
    for_each_field<T>([&]<class F>(const F& each) {
      using Member = F::Type;
      Outline part = outline_of<Member>(each, inner);
      part.is_omissible = is_instance<F, Omissible> && !each.is_required;
      if constexpr (std::is_scalar_v<Member> || std::convertible_to<Member, std::string_view> || Either<Member> ||
                    std::same_as<Member, Range> || std::same_as<Member, Cell>) {
        if (!each.is_required) part.usual = to_json(default_of<T>().*each.member);
      }
      outline.add_field(std::move(part), each);
    });
  }
  return outline;
}

template <class Number>
Outline number_outline(Outline::Form form, FieldInfo info, const std::type_info* type = nullptr) {
  std::tie(info.min, info.max) = bounds_of<Number>(info);
  return {.form = form, .info = info, .type = type};
}

template <Custom T>
Outline custom_outline(const FieldInfo& info, const EnclosingTypes& enclosing) {
  Outline outline = outline_of<typename T::Shape>(info, enclosing);
  if constexpr (requires { T::meaning; } && !Tabled<T>) {
    outline.type = &typeid(T);
    outline.type_meaning = T::meaning;
  }
  return outline;
}

template <class T>
Outline outline_of(const FieldInfo& info, const EnclosingTypes& enclosing) {
  using enum Outline::Form;
  const FieldInfo item{.unit = info.unit, .min = info.min, .max = info.max};
  if constexpr (std::same_as<T, bool>) {
    return {.form = boolean, .info = info};
  } else if constexpr (Whole<T>) {
    return number_outline<T>(whole, info);
  } else if constexpr (std::same_as<T, double>) {
    return {.form = real, .info = info};
  } else if constexpr (std::convertible_to<T, std::string_view>) {
    return {.form = text, .info = info};
  } else if constexpr (NamedEnum<T>) {
    return {.form = choice, .info = info, .choices = {enum_names<T>.begin(), enum_names<T>.end()}, .type = &typeid(T)};
  } else if constexpr (std::same_as<T, Cell>) {
    return number_outline<i16>(cell, info, &typeid(T));
  } else if constexpr (std::same_as<T, Range>) {
    return number_outline<i32>(range, info);
  } else if constexpr (std::same_as<T, Json> || std::same_as<T, RawJson>) {
    return {.form = any, .info = info};
  } else if constexpr (std::same_as<T, Ruleset> || std::same_as<T, RulesPatch>) {
    return {.form = rules, .info = info};
  } else if constexpr (requires { T::outline(); }) {
    Outline outline = T::outline();
    outline.info = info;
    return outline;
  } else if constexpr (Custom<T>) {
    return custom_outline<T>(info, enclosing);
  } else if constexpr (Maybe<T>) {
    Outline outline = outline_of<typename T::value_type>(info, enclosing);
    outline.is_optional = true;
    return outline;
  } else if constexpr (ByName<T>) {
    return {.form = by_name, .info = info, .parts = {outline_of<typename T::mapped_type>(item, enclosing)}};
  } else if constexpr (std::ranges::range<T>) {
    return {.form = list, .info = info, .parts = {outline_of<typename T::value_type>(item, enclosing)}};
  } else if constexpr (Either<T>) {
    Outline outline{.form = either, .info = info};
    for_each_alternative<T>(
        [&]<class Each>(std::type_identity<Each>) { outline.parts.push_back(outline_of<Each>(info, enclosing)); });
    return outline;
  } else {
    if (!info.is_flattened && enclosing.contains(typeid(T)))
      return {.form = recursion, .info = info, .type = &typeid(T)};
    return object_outline<T>(info, enclosing);
  }
}

}  // namespace undercroft
