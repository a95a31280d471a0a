#include "proto/json/write.hpp"

namespace undercroft {

template void write_members<Defaults::written>(JsonWriter& out, const Ruleset& value);
template void write_members<Defaults::omitted>(JsonWriter& out, const Ruleset& value);
template void write_members<Defaults::written>(JsonWriter& out, const Command& value);
template void write_members<Defaults::omitted>(JsonWriter& out, const Command& value);
template void write_members<Defaults::written>(JsonWriter& out, const Conditions& value);
template void write_members<Defaults::omitted>(JsonWriter& out, const Conditions& value);

void write_tree(JsonWriter& out, const Json& json) {
  std::visit(
      [&]<class Kind>(const Kind& value) {
        if constexpr (std::same_as<Kind, std::nullptr_t>) {
          out.null();
        } else if constexpr (std::same_as<Kind, Json::Object>) {
          out.begin_object();
          for (const JsonMember& member : value) write_tree(out.key(member.key), member.value);
          out.end_object();
        } else {
          write_value(out, value);
        }
      },
      json.value);
}

}  // namespace undercroft
