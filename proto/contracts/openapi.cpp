#include <algorithm>

#include <fmt/format.h>

#include "proto/contracts/contracts.hpp"
#include "proto/contracts/json_schema.hpp"
#include "proto/json/layout.hpp"
#include "proto/json/parse.hpp"
#include "proto/messages/answers.hpp"

namespace undercroft {
namespace {

// All that no table gives. A placeholder of a route's pattern is the parameter of the same name.
constexpr std::string_view openapi_frame = R"({
  "openapi": "3.1.0",
  "info": {
    "title": "Undercroft",
    "version": "1",
    "description": "Create, steer, inspect and rewind dungeon worlds. Each operation's `x-role` is the least role that may call it: `anyone`, `watch`, `hero`, `play` or `owner`."
  },
  "servers": [{"url": "/"}],
  "security": [{"token": []}, {}],
  "tags": [
    {"name": "Worlds", "description": "Creating and steering live worlds."},
    {"name": "Looking", "description": "Questions, which never change a world."},
    {"name": "History", "description": "The past of a world."},
    {"name": "Scenarios", "description": "Scenario files, with no live world."},
    {"name": "Server", "description": "The server itself."}
  ],
  "paths": {},
  "components": {
    "securitySchemes": {"token": {"type": "http", "scheme": "bearer", "description": "The server's token, or a world's play, hero or watch token. A loopback server with no `--token` asks for none."}},
    "parameters": {
      "id": {"name": "id", "in": "path", "required": true, "description": "The world's id", "schema": {"type": "string", "pattern": "^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$"}},
      "name": {"name": "name", "in": "path", "required": true, "description": "The scenario's name", "schema": {"type": "string", "pattern": "^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$"}},
      "creature": {"name": "creature", "in": "path", "required": true, "description": "The creature's id", "schema": {"type": "integer", "minimum": 0}},
      "IfMatch": {"name": "If-Match", "in": "header", "description": "412 unless the saved scenario still has this ETag", "schema": {"type": "string"}},
      "IfNoneMatch": {"name": "If-None-Match", "in": "header", "description": "With `*`, 412 if the name is taken", "schema": {"type": "string"}},
      "IdempotencyKey": {"name": "Idempotency-Key", "in": "header", "description": "A repeat of what took effect gets the first answer and does nothing", "schema": {"type": "string", "minLength": 1}}
    },
    "responses": {"Problem": {"description": "The request failed"}}
  }
})";

Json component(std::string_view kind, std::string_view name) {
  return json_object({{"$ref", {fmt::format("#/components/{}/{}", kind, name)}}});
}

Json content_of(SchemaWriter& schemas, std::span<const Content> contents, SchemaWriter::Mode mode) {
  Json described;
  for (const auto& [media_type, outline] : contents) {
    Json& schema = described[media_type]["schema"];
    if (outline != nullptr) {
      schema = schemas.schema_of(outline(), mode);
    } else {
      schema = json_object({{"type", json_text("string")}, {"contentMediaType", json_text(media_type)}});
    }
  }
  return described;
}

void add_parameters(Json& described, const Operation& operation) {
  for (const std::string_view placeholder : {"id", "name", "creature"}) {
    if (!operation.pattern.contains(fmt::format("{{{}}}", placeholder))) continue;
    described["parameters"].push(component("parameters", placeholder));
  }
  for (const QueryParameter& parameter : operation.parameters) {
    described["parameters"].push(json_object({{"name", json_text(parameter.info.name)},
                                              {"in", json_text("query")},
                                              {"required", {parameter.info.is_required}},
                                              {"description", json_text(parameter.info.meaning)},
                                              {"schema", parameter_schema(parameter)}}));
  }
  for (const std::string_view header : operation.headers) described["parameters"].push(component("parameters", header));
}

Json responses_of(SchemaWriter& schemas, const Operation& operation) {
  Json responses;
  for (const auto& [status, meaning, contents] : operation.answers) {
    Json& response = responses[std::to_string(status)];
    response["description"] = json_text(meaning);
    if (!contents.empty()) response["content"] = content_of(schemas, contents, SchemaWriter::Mode::output);
    if (status == 201 && !operation.pattern.contains("{name}")) {
      response["headers"]["Location"]["schema"]["type"] = json_text("string");
    }
  }
  for (const std::string_view status : {"4XX", "5XX"}) responses[status] = component("responses", "Problem");
  return responses;
}

// An empty body reads as {}, and a scenario may be named instead.
bool needs_body(const Operation& operation) {
  if (operation.body.outline == nullptr) return true;
  const auto names_scenario = [](const QueryParameter& each) { return each.info.name == "scenario"; };
  const auto is_required = [](const Outline& field) { return field.info.is_required; };
  return std::ranges::none_of(operation.parameters, names_scenario) &&
         std::ranges::any_of(operation.body.outline().parts, is_required);
}

Json describe_operation(SchemaWriter& schemas, const Operation& operation) {
  const std::size_t stop = operation.meaning.find(". ");
  Json described = json_object({{"operationId", json_text(operation.name)},
                                {"tags", {Json::Array{json_text(operation.group)}}},
                                {"summary", json_text(operation.meaning.substr(0, stop))}});
  if (stop != std::string_view::npos) described["description"] = json_text(operation.meaning.substr(stop + 2));
  described["x-role"] = json_text(operation.least_role ? name_of(*operation.least_role) : "anyone");
  if (!operation.least_role) described["security"] = {Json::Array{}};
  add_parameters(described, operation);
  if (!operation.body.media_type.empty()) {
    described["requestBody"] =
        json_object({{"required", {needs_body(operation)}},
                     {"content", content_of(schemas, {&operation.body, 1}, SchemaWriter::Mode::input)}});
  }
  described["responses"] = responses_of(schemas, operation);
  return described;
}

}  // namespace

Json parameter_schema(const QueryParameter& parameter) {
  using Holds = QueryParameter::Kind;
  const FieldInfo& info = parameter.info;
  if (parameter.kind == Holds::number) {
    return json_object({{"type", json_text("integer")}, {"minimum", {info.min}}, {"maximum", {info.max}}});
  }
  Json schema = json_object({{"type", json_text(parameter.kind == Holds::flag ? "boolean" : "string")}});
  if (parameter.kind == Holds::cell) schema["pattern"] = json_text("^[0-9]+,[0-9]+$");
  if (parameter.kind == Holds::region) schema["pattern"] = json_text("^[0-9]+(,[0-9]+){3}$");
  for (const std::string_view choice : parameter.choices) schema["enum"].push(json_text(choice));
  return schema;
}

std::string openapi_document(std::span<const Operation> operations) {
  SchemaWriter schemas(SchemaWriter::Reader::code_generator);
  Json document = parse_json(openapi_frame).value();
  for (const Operation& operation : operations) {
    if (operation.group.empty()) continue;
    std::string method(operation.method);
    std::ranges::transform(method, method.begin(), [](char letter) { return static_cast<char>(letter - 'A' + 'a'); });
    document["paths"][operation.pattern][method] = describe_operation(schemas, operation);
  }
  Json& components = document["components"];
  components["parameters"]["IdempotencyKey"]["schema"]["maxLength"] = {i64{max_idempotency_key_bytes}};
  components["responses"]["Problem"]["content"]["application/problem+json"]["schema"] =
      schemas.schema_of(outline_of<ProblemDetails>(), SchemaWriter::Mode::output);
  components["schemas"] = schemas.definitions();
  return lay_out(document);
}

}  // namespace undercroft
