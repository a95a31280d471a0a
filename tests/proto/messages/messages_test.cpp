#include <numeric>

#include <gmock/gmock.h>

#include "proto/json/parse.hpp"
#include "proto/json/write.hpp"
#include "proto/messages/read_request.hpp"
#include "proto/messages/split_message.hpp"
#include "proto/messages/stream.hpp"
#include "proto/scenario/load.hpp"

namespace undercroft {
namespace {

using testing::HasSubstr;

// Checks that the parts are short enough and chained, and parses them.
std::vector<Json> parts_of(const std::vector<std::string>& messages) {
  std::vector<Json> parts;
  for (const std::string& message : messages) {
    EXPECT_LE(message.size(), max_message_bytes);
    parts.push_back(parse_json(message).value());
    EXPECT_EQ(*parts.back().find("more")->as<bool>(), parts.size() < messages.size());
  }
  return parts;
}

std::vector<i64> joined_numbers(const std::vector<Json>& parts, std::string_view key) {
  std::vector<i64> numbers;
  for (const Json& part : parts) {
    for (const Json& item : *part.find(key)->as<Json::Array>()) numbers.push_back(*item.as<i64>());
  }
  return numbers;
}

TEST(SplitMessage, EveryPartHasEveryListAndNothingIsLost) {
  static constexpr auto lists = names("a", "b", "c");
  for (const std::size_t count : {0, 1, 7483, 7484, 7485, 30'000}) {
    std::vector<i64> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 1'000'000);
    SplitMessage message(R"("n":1)", lists);
    for (std::size_t list = 0; list < lists.size(); ++list) {
      message.add_list(numbers, [](JsonWriter& out, i64 number) { out.number(number); });
    }
    const std::vector<Json> parts = parts_of(message.finish());
    for (const std::string_view list : lists) EXPECT_EQ(joined_numbers(parts, list), numbers) << count;
  }
}

TEST(Snapshot, TilesAMapWhoseRowsAreTooLongForOneMessage) {
  const auto blueprint = load_scenario(std::string_view(R"({"map": {
    "generate": {"kind": "solid", "width": 4096, "height": 3}, "nutrient": 60000, "mana": 60000,
    "cells": [{"x": 0, "y": 1, "terrain": "floor", "lichen": 5}]}})"));
  const Simulation simulation = Simulation::start(blueprint.value(), 1).value();
  const Rect map = simulation.grid().bounds();
  std::vector<int> covered(static_cast<std::size_t>(map.width) * map.height);
  for (const Json& part : parts_of(snapshot_messages(simulation, 0, {}, map, {}))) {
    const auto side = [&](std::string_view key) { return static_cast<i32>(*part.find("map")->find(key)->as<i64>()); };
    Rect{side("x"), side("y"), side("width"), side("height")}.for_each_cell(
        [&](Cell cell) { ++covered.at((cell.y * map.width) + cell.x); });
  }
  EXPECT_THAT(covered, testing::Each(1));
}

TEST(Result, QuotesOnlySoMuchOfWhatTheClientSent) {
  const ClientMessage message = read_client_message(R"({"type": "step", ")" + std::string(500'000, 'k') + R"(": 1})");
  EXPECT_LE(refusal_message(message.id, message.request.error()).size(), max_message_bytes);
}

TEST(ClientMessage, KeepsItsIdApartFromTheCreatures) {
  const ClientMessage message = read_client_message(R"({"type": "command", "id": 7, "op": "remove", "creature": 3})");
  EXPECT_EQ(message.id, "7");
  EXPECT_EQ(std::get<Remove>(std::get<Command>(message.request.value())).id, 3);
  EXPECT_THAT(read_client_message(R"({"type": "command", "id": 7, "op": "remove"})").request.error().detail,
              HasSubstr(R"(as "creature")"));
}

TEST(ClientMessage, SubscribeTellsAbsentFromNull) {
  const auto read = [](const std::string& keys) {
    return std::get<Subscribe>(read_client_message(R"({"type": "subscribe")" + keys + "}").request.value());
  };
  EXPECT_EQ(read("").region, std::nullopt);
  EXPECT_EQ(read(R"(, "region": null)").region, whole_map);
  EXPECT_EQ(read(R"(, "region": [1, 2, 3, 4])").region, (Rect{1, 2, 3, 4}));
  EXPECT_EQ(read(R"(, "region": {"x": 1, "y": 2, "width": 3, "height": 4})").region, (Rect{1, 2, 3, 4}));
  EXPECT_EQ(read("").events, std::nullopt);
  EXPECT_EQ(read(R"(, "events": null)").events, all_events);
  EXPECT_EQ(read(R"(, "events": [])").events, 0);
  EXPECT_EQ(read(R"(, "events": ["DIG"])").events, bit_of(EventType::dig));
}

TEST(ClientMessage, ABadRegionIsToldBothForms) {
  for (const std::string region : {"[0, 0, 3]", R"("0,0,3,3")", "7"}) {
    const Problem problem = read_client_message(R"({"type": "subscribe", "region": )" + region + "}").request.error();
    EXPECT_EQ(problem.errors.at(0).pointer, "/region");
    EXPECT_THAT(problem.detail, HasSubstr(R"([0, 0, 40, 24] or as {"x": 0)"));
  }
}

TEST(Command, NamesItsCreatureAsIdEverywhereElse) {
  const std::string command = R"({"op": "remove", "creature": 3})";
  const Problem in_step = read_client_message(R"({"type": "step", "commands": [)" + command + "]}").request.error();
  EXPECT_EQ(in_step.errors.at(0).pointer, "/commands/0/creature");
  EXPECT_THAT(in_step.detail, HasSubstr(R"(as "id")"));
  EXPECT_THAT(read_command_request(command).error().detail, HasSubstr(R"(as "id")"));
  EXPECT_TRUE(read_client_message(R"({"type": "step", "commands": [{"op": "remove", "id": 3}]})").request);
}

TEST(PacePatch, TakesAMultipleOrMax) {
  EXPECT_EQ(read_request<PacePatch>(R"({"speed": 0.5})")->speed->multiple, 0.5);
  EXPECT_EQ(read_request<PacePatch>(R"({"speed": "max"})")->speed->multiple, max_speed);
  for (const char* bad : {R"({"speed": 0})", R"({"speed": -1})", R"({"speed": "fast"})", R"({"speed": true})"}) {
    EXPECT_EQ(read_request<PacePatch>(bad).error().errors.at(0).pointer, "/speed") << bad;
  }
}

}  // namespace
}  // namespace undercroft
