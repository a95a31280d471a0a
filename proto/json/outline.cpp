#include "proto/json/outline.hpp"

namespace undercroft {

void Outline::add_field(Outline field, const FieldInfo& declared) {
  if (!declared.is_flattened) return parts.push_back(std::move(field));
  for (Outline& part : field.parts) {
    if (part.form == Form::tagged && part.info.name == declared.name) part.info = declared;
    parts.push_back(std::move(part));
  }
}

bool EnclosingTypes::contains(const std::type_info& wanted) const {
  return type != nullptr && (*type == wanted || outer->contains(wanted));
}

}  // namespace undercroft
