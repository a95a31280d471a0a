#include "proto/messages/requests.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "proto/json/parse.hpp"
#include "proto/json/read.hpp"
#include "proto/json/write.hpp"
#include "proto/messages/world.hpp"

namespace undercroft {
namespace {

constexpr double slowest_speed = 0.01;
constexpr double fastest_speed = 10'000;

enum class MessageType : u8 { subscribe, command, step };
constexpr auto names_of(MessageType /*tag*/) { return names("subscribe", "command", "step"); }

struct PaceFields {
  std::optional<bool> running;
  std::optional<bool> wait_for_player;
  std::optional<std::variant<double, SpeedWord>> speed;

  static constexpr auto fields() {
    return field_table(field("running", &PaceFields::running), field("wait_for_player", &PaceFields::wait_for_player),
                       field("speed", &PaceFields::speed));
  }
};

struct SubscribeFields {
  std::optional<Region> region;
  std::optional<std::vector<EventType>> events;
  std::optional<i32> fps;
  std::optional<StreamForm> form;
  std::optional<i64> bytes_per_second;

  static constexpr auto fields() {
    return field_table(field("region", &SubscribeFields::region), field("events", &SubscribeFields::events),
                       field("fps", &SubscribeFields::fps).range(1, max_fps), field("form", &SubscribeFields::form),
                       field("bytes_per_second", &SubscribeFields::bytes_per_second)
                           .range(min_stream_bytes_per_second, max_stream_bytes_per_second));
  }
};

struct Envelope {
  MessageType type = MessageType::subscribe;

  static constexpr auto fields() { return field_table(field("type", &Envelope::type).required()); }
};

bool names_a_creature(const Json& command) {
  const Json* op = command.find("op");
  const std::string* name = op != nullptr ? op->as<std::string>() : nullptr;
  return name != nullptr && (same_name(*name, Remove::name) || same_name(*name, Order::name));
}

void check_creature_key(const Json& command, const Place& place) {
  if (!names_a_creature(command) || command.find("creature") == nullptr) return;
  (place / "creature")
      .report(R"(here a command names its creature as "id"; "creature" is for a stream's "command" message)");
}

// Finds the commands in a request that are spelt as only a stream's `command` message is.
template <class T>
Mistakes find_stream_spellings(const Json& json) {
  Mistakes mistakes;
  const Place root(mistakes);
  if constexpr (std::is_same_v<T, Command>) check_creature_key(json, root);
  if constexpr (std::is_same_v<T, StepRequest>) {
    const Json* commands = json.find("commands");
    const Json::Array* items = commands != nullptr ? commands->as<Json::Array>() : nullptr;
    for (std::size_t i = 0; items != nullptr && i < items->size(); ++i) {
      check_creature_key((*items)[i], root / "commands" / i);
    }
  }
  return mistakes;
}

template <class T>
OrProblem<T> read_as(const Json& json, const char* code) {
  auto value = read_json<T>(json);
  if (value) return std::move(*value);
  Mistakes misspelt = find_stream_spellings<T>(json);
  return bad_input(code, std::move(misspelt.empty() ? value.error() : misspelt));
}

template <class T>
OrProblem<T> read_body(std::string_view body, const char* code) {
  auto json = parse_json(body.empty() ? "{}" : body);
  if (!json) return bad_input(code, std::move(json.error()));
  return read_as<T>(*json, code);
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
  const auto given = read_as<SubscribeFields>(json, "invalid_message");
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

OrProblem<PacePatch> read_pace_patch(std::string_view body) {
  const auto given = read_body<PaceFields>(body, "invalid_request");
  if (!given) return std::unexpected(given.error());
  PacePatch patch{.running = given->running, .wait_for_player = given->wait_for_player};
  if (given->speed) {
    const double* multiple = std::get_if<double>(&*given->speed);
    if (multiple != nullptr && !(*multiple >= slowest_speed && *multiple <= fastest_speed)) {
      return bad_input("invalid_request", {{"/speed", fmt::format("expected {} to {}, or \"max\", but found {}",
                                                                  slowest_speed, fastest_speed, *multiple)}});
    }
    patch.speed = multiple != nullptr ? *multiple : max_speed;
  }
  return patch;
}

OrProblem<Command> read_command_request(std::string_view body) { return read_body<Command>(body, "invalid_command"); }

OrProblem<StepRequest> read_step_request(std::string_view body) {
  return read_body<StepRequest>(body, "invalid_request");
}

OrProblem<ForkRequest> read_fork_request(std::string_view body) {
  return read_body<ForkRequest>(body, "invalid_request");
}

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
  const auto envelope = read_as<Envelope>(head, "invalid_message");
  if (!envelope) return {std::move(id), std::unexpected(envelope.error())};
  switch (envelope->type) {
    case MessageType::subscribe:
      return message_of(std::move(id), read_subscribe(*json));
    case MessageType::command:
      return message_of(std::move(id), read_stream_command(*json));
    case MessageType::step:
      break;
  }
  return message_of(std::move(id), read_as<StepRequest>(*json, "invalid_message"));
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
