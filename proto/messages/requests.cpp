#include "proto/messages/requests.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "proto/json/parse.hpp"
#include "proto/json/write.hpp"
#include "proto/messages/read_request.hpp"

namespace undercroft {
namespace {

constexpr double slowest_speed = 0.01;
constexpr double fastest_speed = 10'000;

enum class MessageType : u8 { subscribe, command, step };
constexpr auto names_of(MessageType /*tag*/) { return names("subscribe", "command", "step"); }

struct Envelope {
  MessageType type = MessageType::subscribe;

  static constexpr auto fields() { return field_table(field("type", &Envelope::type).required()); }
};

bool names_a_creature(const Json& command) {
  const Json* op = command.find("op");
  const std::string* name = op != nullptr ? op->as<std::string>() : nullptr;
  return name != nullptr && takes_an_id(*name);
}

void check_creature_key(const Json& command, const JsonPath& place) {
  if (!names_a_creature(command) || command.find("creature") == nullptr) return;
  (place / "creature")
      .report(R"(here a command names its creature as "id"; "creature" is for a stream's "command" message)");
}

// A region may also be spelt [x, y, width, height].
void name_the_sides(Json& region) {
  Json::Array* sides = region.as<Json::Array>();
  if (sides == nullptr || sides->size() != 4) return;
  Json named;
  std::size_t next = 0;
  for_each_field<Region>([&](const FieldInfo& side) { named[side.name] = std::move((*sides)[next++]); });
  region = std::move(named);
}

OrProblem<Subscribe> read_subscribe(Json& json) {
  Subscribe change;
  if (Json* region = json.find("region")) {
    name_the_sides(*region);
    if (!region->is_null() && region->as<Json::Object>() == nullptr) {
      return bad_input("invalid_message", {{"/region", R"(expected four numbers, as [0, 0, 40, 24] or as )"
                                                       R"({"x": 0, "y": 0, "width": 40, "height": 24})"}});
    }
    change.region = whole_map;
  }
  if (json.find("events") != nullptr) change.events = all_events;
  const auto given = read_request<SubscribeRequest>(json, "invalid_message");
  if (!given) return std::unexpected(given.error());
  if (given->region) change.region = *given->region;
  if (given->events) {
    change.events = 0;
    for (const EventType type : *given->events) *change.events |= bit_of(type);
  }
  change.fps = given->fps;
  change.form = given->form;
  change.bytes_per_second = given->bytes_per_second;
  return change;
}

// The message's own id has been taken out, which frees that key for the creature's.
OrProblem<Command> read_stream_command(Json& json) {
  if (json.find("creature") != nullptr) {
    Json creature = json.take("creature");
    json["id"] = std::move(creature);
  }
  auto command = read_json<Command>(json);
  if (command) return std::move(*command);
  for (Mistake& mistake : command.error()) {
    if (mistake.pointer == "/id") mistake.pointer = "/creature";
  }
  if (json.find("id") == nullptr && names_a_creature(json)) {
    command.error() = {{"/creature", "on a stream, this command names its creature as \"creature\""}};
  }
  return bad_input("invalid_command", std::move(command.error()));
}

template <class T>
ClientMessage message_of(std::string id, OrProblem<T> request) {
  if (!request) return {std::move(id), std::unexpected(std::move(request.error()))};
  return {std::move(id), std::move(*request)};
}

ClientMessage unreadable(Mistakes mistakes) { return {.request = bad_input("invalid_message", std::move(mistakes))}; }

}  // namespace

template OrProblem<Command> read_request(std::string_view body);
template OrProblem<StepRequest> read_request(std::string_view body);

void read_special(const Source& source, Speed& speed) {
  Speed::Shape given = speed.multiple;
  read_value(source, given);
  const double* multiple = std::get_if<double>(&given);
  if (multiple != nullptr && source.json().is_number() && (*multiple < slowest_speed || *multiple > fastest_speed)) {
    return source.report(
        fmt::format("expected {} to {}, or \"max\", but found {}", slowest_speed, fastest_speed, *multiple));
  }
  speed.multiple = multiple != nullptr ? *multiple : max_speed;
}

Problem refuse_request(const Json& json, std::string code, Mistakes mistakes) {
  Mistakes misspelt;
  const JsonPath root(misspelt);
  check_creature_key(json, root);
  const Json* commands = json.find("commands");
  const Json::Array* items = commands != nullptr ? commands->as<Json::Array>() : nullptr;
  for (std::size_t i = 0; items != nullptr && i < items->size(); ++i) {
    check_creature_key((*items)[i], root / "commands" / i);
  }
  return bad_input(std::move(code), std::move(misspelt.empty() ? mistakes : misspelt)).error();
}

OrProblem<Command> read_command_request(std::string_view body) { return read_request<Command>(body); }

OrProblem<StepRequest> read_step_request(std::string_view body) { return read_request<StepRequest>(body); }

ClientMessage read_client_message(std::string_view text) {
  auto json = parse_json(text);
  if (!json) return unreadable(std::move(json.error()));
  if (json->as<Json::Object>() == nullptr) return unreadable({{"", "expected an object with a \"type\""}});
  const Json given_id = json->take("id");
  const std::string* id_text = given_id.as<std::string>();
  if (id_text != nullptr ? id_text->size() > max_message_id_bytes
                         : !given_id.is_null() && given_id.as<i64>() == nullptr) {
    return unreadable(
        {{"/id", fmt::format("expected a whole number, or text of up to {} bytes", max_message_id_bytes)}});
  }
  std::string id = to_json(given_id);

  Json head{.value = Json::Object()};
  if (json->find("type") != nullptr) head["type"] = json->take("type");
  const auto envelope = read_request<Envelope>(head, "invalid_message");
  if (!envelope) return {std::move(id), std::unexpected(envelope.error())};
  switch (envelope->type) {
    case MessageType::subscribe:
      return message_of(std::move(id), read_subscribe(*json));
    case MessageType::command:
      return message_of(std::move(id), read_stream_command(*json));
    case MessageType::step:
      break;
  }
  return message_of(std::move(id), read_request<StepRequest>(*json, "invalid_message"));
}

OrProblem<EventTypes> read_event_types(std::span<const std::string> names, std::string_view parameter) {
  constexpr auto& known = enum_names<EventType>;
  EventTypes types = 0;
  for (const std::string& name : names) {
    const auto* found = std::ranges::find_if(known, [&](std::string_view each) { return same_name(each, name); });
    if (found == known.end()) return bad_parameter(parameter, unknown_name("event type", name, known));
    types |= bit_of(static_cast<EventType>(found - known.begin()));
  }
  return types;
}

}  // namespace undercroft
