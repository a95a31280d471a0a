#include "proto/scenario/outline.hpp"

namespace undercroft {

template Outline outline_of<Scenario>(const FieldInfo& info, const EnclosingTypes& enclosing);
template Outline outline_of<Command>(const FieldInfo& info, const EnclosingTypes& enclosing);

Outline ruleset_outline() { return object_outline<Ruleset>({}, {}); }

}  // namespace undercroft
