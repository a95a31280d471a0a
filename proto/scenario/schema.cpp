#include "proto/scenario/schema.hpp"

#include "proto/contracts/json_schema.hpp"
#include "proto/scenario/outline.hpp"

namespace undercroft {

Json scenario_schema() {
  SchemaWriter writer(SchemaWriter::Reader::editor);
  Json schema = json_object({{"$schema", json_text("https://json-schema.org/draft/2020-12/schema")},
                             {"title", json_text("An Undercroft scenario")}});
  Json body = writer.schema_of(scenario_outline(), SchemaWriter::Mode::input);
  for (JsonMember& member : *body.as<Json::Object>()) schema[member.key] = std::move(member.value);
  schema["$defs"] = writer.definitions();
  return schema;
}

}  // namespace undercroft
