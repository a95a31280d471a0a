
#include "proto/contracts/contracts.hpp"
#include "proto/contracts/json_schema.hpp"
#include "proto/json/layout.hpp"
#include "proto/json/parse.hpp"
#include "proto/messages/queries.hpp"
#include "proto/messages/stream.hpp"
#include "proto/scenario/outline.hpp"

namespace undercroft {
namespace {

// All that no table gives.
constexpr std::string_view asyncapi_frame = R"({
  "asyncapi": "3.0.0",
  "info": {
    "title": "Undercroft stream",
    "version": "1",
    "description": "A live world over WebSocket. Each message is one JSON object with a `type`, of at most 60,000 bytes from the server; `\"more\": true` says that the next one continues it. The server closes with 1001 when it stops, 1009 for a message over 1 MiB, 4004 when the world is deleted and 4005 when a fault stops the world."
  },
  "defaultContentType": "application/json",
  "servers": {"local": {
    "host": "127.0.0.1:8080",
    "protocol": "ws",
    "security": [{"$ref": "#/components/securitySchemes/bearer"}, {"$ref": "#/components/securitySchemes/query"}]
  }},
  "channels": {"stream": {
    "address": "/v1/worlds/{id}/stream",
    "parameters": {"id": {"description": "The world's id"}},
    "bindings": {"ws": {"method": "GET", "query": {"type": "object"}}}
  }},
  "operations": {
    "showWorld": {
      "action": "send",
      "summary": "The server shows the world as it changes",
      "channel": {"$ref": "#/channels/stream"}
    },
    "takeRequest": {
      "action": "receive",
      "summary": "The server takes a request, and answers it with exactly one result",
      "channel": {"$ref": "#/channels/stream"},
      "reply": {"channel": {"$ref": "#/channels/stream"}}
    }
  },
  "components": {"securitySchemes": {
    "bearer": {"type": "http", "scheme": "bearer"},
    "query": {"type": "httpApiKey", "name": "token", "in": "query"}
  }}
})";

class StreamContract {
 public:
  // Its first field is its `type`. Several forms of a message may have the same.
  void add_from_server(const Outline& message) {
    const std::string type = *parse_json(message.parts.front().usual).value().as<std::string>();
    Json schema = schemas_.schema_of(message, SchemaWriter::Mode::output);
    if (Json* known = channel()["messages"].find(type)) {
      Json& payload = (*known)["payload"];
      if (payload.find("anyOf") == nullptr) payload = json_object({{"anyOf", {Json::Array{payload}}}});
      return payload["anyOf"].push(std::move(schema));
    }
    Json& operations = document_["operations"];
    add(type, message, std::move(schema),
        type == "result" ? operations["takeRequest"]["reply"] : operations["showWorld"]);
  }

  // The request's keys stand beside the message's `type` and `id`.
  void add_from_client(std::string_view type, const std::string& name, Outline request) {
    const FieldInfo id{.name = "id", .meaning = "Comes back in the result", .max_size = max_message_id_bytes};
    const Outline tag{.info = {.name = "type", .is_constant = true}, .usual = to_json(type)};
    request.parts.insert(request.parts.begin(), {tag, outline_of<std::variant<i64, std::string>>(id)});
    add(type, request, schemas_.define(name, request, SchemaWriter::Mode::input),
        document_["operations"]["takeRequest"]);
  }

  std::string finish() {
    for (const QueryParameter& parameter : parameters_of<StreamQuery>()) {
      Json& schema = channel()["bindings"]["ws"]["query"]["properties"][parameter.info.name];
      schema = parameter_schema(parameter);
      schema["description"] = json_text(parameter.info.meaning);
    }
    document_["components"]["schemas"] = schemas_.definitions();
    for (std::size_t type = 0; type < count_of<EventType>; ++type) {
      document_["components"]["schemas"]["EventType"]["x-enum-descriptions"].push(
          json_text(meanings_of(EventType{})[type]));
    }
    return lay_out(document_);
  }

 private:
  Json& channel() { return document_["channels"]["stream"]; }

  void add(std::string_view type, const Outline& outline, Json payload, Json& operation) {
    operation["messages"].push(json_object({{"$ref", {"#/channels/stream/messages/" + std::string(type)}}}));
    Json& message = channel()["messages"][type];
    message["summary"] = json_text(outline.type_meaning);
    if (outline.parts.at(1).info.name == "id") message["correlationId"]["location"] = json_text("$message.payload#/id");
    message["payload"] = std::move(payload);
  }

  SchemaWriter schemas_{SchemaWriter::Reader::code_generator};
  Json document_ = parse_json(asyncapi_frame).value();
};

Outline stream_command_outline() {
  Outline command = outline_of<Command>();
  command.type_meaning =
      "Gives a command. Since `id` is the message's, here a command names its creature as `creature`";
  command.type = nullptr;
  for (Outline& choice : command.parts.front().parts) {
    for (Outline& field : choice.parts) {
      if (field.info.name != "id") continue;
      field.info.name = "creature";
      choice.type = nullptr;
    }
  }
  return command;
}

}  // namespace

std::string asyncapi_document() {
  StreamContract contract;
  for_each_alternative<ServerMessage>(
      [&]<class Message>(std::type_identity<Message>) { contract.add_from_server(outline_of<Message>()); });
  contract.add_from_client("subscribe", "Subscribe", outline_of<SubscribeRequest>());
  contract.add_from_client("command", "StreamCommand", stream_command_outline());
  contract.add_from_client("step", "StreamStep", outline_of<StepRequest>());
  return contract.finish();
}

}  // namespace undercroft
