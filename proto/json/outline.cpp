#include "proto/json/outline.hpp"

namespace undercroft {

bool EnclosingTypes::contains(const std::type_info& wanted) const {
  return type != nullptr && (*type == wanted || outer->contains(wanted));
}

namespace outlining {
namespace {

// A flattened member adds its own fields instead.
void add_member(Outline& owner, const Part& member, const EnclosingTypes& enclosing) {
  Outline field = member.outline(member.info, enclosing);
  field.is_omissible = member.is_omissible && !member.info.is_required;
  if (member.usual != nullptr && !member.info.is_required) field.usual = member.write_usual(member.usual);
  if (!member.info.is_flattened) return owner.parts.push_back(std::move(field));
  for (Outline& part : field.parts) {
    if (part.form == Outline::Form::tagged && part.info.name == member.info.name) part.info = member.info;
    owner.parts.push_back(std::move(part));
  }
}

}  // namespace

Outline plain(Outline::Form form, const FieldInfo& info, Type type, std::span<const std::string_view> choices) {
  return {.form = form,
          .info = info,
          .choices = {choices.begin(), choices.end()},
          .type = type.id,
          .type_meaning = type.meaning};
}

Outline number(Outline::Form form, FieldInfo info, std::pair<i64, i64> bounds, Type type) {
  info.min = bounds.first;
  info.max = bounds.second;
  return plain(form, info, type);
}

Outline optional(Outliner value, const FieldInfo& info, const EnclosingTypes& enclosing) {
  Outline outline = value(info, enclosing);
  outline.is_optional = true;
  return outline;
}

Outline named(Outliner shape, Type type, const FieldInfo& info, const EnclosingTypes& enclosing) {
  Outline outline = shape(info, enclosing);
  outline.type = type.id;
  outline.type_meaning = type.meaning;
  return outline;
}

Outline container(Outline::Form form, Outliner item, const FieldInfo& info, const EnclosingTypes& enclosing) {
  Outline outline = plain(form, info);
  outline.parts.push_back(item({.unit = info.unit, .min = info.min, .max = info.max}, enclosing));
  return outline;
}

Outline either(std::span<const Outliner> alternatives, const FieldInfo& info, const EnclosingTypes& enclosing) {
  Outline outline = plain(Outline::Form::either, info);
  for (const Outliner alternative : alternatives) outline.parts.push_back(alternative(info, enclosing));
  return outline;
}

Outline object(Type type, std::string_view tag, std::span<const Part> parts, const FieldInfo& info,
               const EnclosingTypes& enclosing) {
  Outline outline = plain(Outline::Form::object, info, type);
  const EnclosingTypes inner{type.id, &enclosing};
  if (tag.empty()) {
    for (const Part& member : parts) add_member(outline, member, inner);
  } else {
    Outline& choices = outline.parts.emplace_back(plain(Outline::Form::tagged, {.name = tag, .is_required = true}));
    for (const Part& choice : parts) choices.parts.push_back(choice.outline(choice.info, inner));
  }
  return outline;
}

}  // namespace outlining

}  // namespace undercroft
