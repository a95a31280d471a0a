#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "proto/json/layout.hpp"
#include "proto/json/read.hpp"
#include "proto/json/write.hpp"
#include "tests/proto/formats/samples.hpp"

namespace undercroft {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::StartsWith;
using namespace std::string_view_literals;

struct Chest {
  i32 gold = 5;
  bool locked = false;
  std::string owner;
  Terrain under = Terrain::floor;
  Range weight;
  std::optional<Cell> key;
  std::vector<u8> gems;

  bool operator==(const Chest&) const = default;
  static constexpr auto fields() {
    return field_table(field("gold", &Chest::gold).range(0, 99), field("locked", &Chest::locked),
                       field("owner", &Chest::owner).at_most(200).required(), field("under", &Chest::under),
                       field("weight", &Chest::weight), field("key", &Chest::key),
                       field("gems", &Chest::gems).at_most(200));
  }
};

std::vector<std::string> chest_complaints(std::string_view text) { return complaints(read_json<Chest>(text)); }

TEST(Parse, ReadsAFileAsPeopleSaveIt) {
  const auto parsed = parse_json("\xEF\xBB\xBF// note\r\n{\"a\": /* three */ 3.0,\r\n\t\"б\": [1e2, -0.5]} // end");
  EXPECT_EQ(to_json(parsed.value()), R"({"a":3,"б":[100,-0.5]})");
}

TEST(Parse, NamesTheLineColumnAndCause) {
  const std::vector<std::pair<std::string_view, std::string_view>> cases{
      {"", "line 1, column 1: it is empty"},
      {"{\n  \"é\": 1,\n}", "line 2, column 9: remove this comma"},
      {"[1, 2 , ]", "line 1, column 7: remove this comma"},
      {"\xEF\xBB\xBF{a: 1}", "line 1, column 2: expected a JSON value; texts and keys go in straight double quotes"},
      {"{“a”: 1}", "line 1, column 2: expected a JSON value"},
      {"{\"a\": \"b\n}", "line 1, column 9: a text has no closing quote"},
      {"{\"a\": \"caf\xE9\"}", "line 1, column 12: this is not UTF-8"},
      {"{}\0{}"sv, "line 1, column 3: a NUL byte"},
      {"[[1], // a, b\n]", "line 1, column 5: remove this comma"},
      {"[1,]", "line 1, column 3: remove this comma"},
      {"[\"a\" \"b\"]", "line 1, column 8: unexpected string literal; expected ']'; is a comma missing"},
      {"[1e999]", "line 1, column 6: this number is too large"},
      {"{} []", "line 1, column 4: unexpected '['; expected end of input"},
      {"{\"a\": 1", "line 1, column 8: unexpected end of input; expected '}'"},
  };
  for (const auto& [text, start] : cases) {
    EXPECT_THAT(complaints(parse_json(text)), ElementsAre(StartsWith(std::string(start))));
  }
}

TEST(Parse, HoldsItsLimits) {
  const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
  EXPECT_TRUE(parse_json(nested(64)));
  EXPECT_THAT(complaints(parse_json(nested(65))), ElementsAre(HasSubstr("column 65: nested deeper")));
  EXPECT_THAT(complaints(parse_json(std::string(limits::document_bytes + 1, ' '))), ElementsAre(HasSubstr("64 MiB")));
}

TEST(Read, ReportsEveryMistakeAtOnce) {
  EXPECT_THAT(chest_complaints(R"({"gold": 100, "locked": "yes", "under": "flor", "weight": [3, 1], "key": [1],
                                   "gems": [1, 256, 2.5], "loked": true, "a/b": 1, "GOLD": 1})"),
              ElementsAre("/gold: expected a whole number from 0 to 99, not 100",
                          R"(/locked: expected true or false, not the text "yes")",
                          R"(/under: unknown value "flor"; did you mean "floor"?)",
                          "/weight: the least comes first: did you mean [1, 3]?",
                          "/key: expected a cell, as [x, y], not a list of 1",
                          "/gems/1: expected a whole number from 0 to 255, not 256",
                          "/gems/2: expected a whole number from 0 to 255, not 2.5",
                          R"(/loked: unknown key; did you mean "locked"?)",
                          "/a~1b: unknown key; expected one of gold, locked, owner, under, weight, key, gems",
                          "/GOLD: repeated key", R"(/owner: the key "owner" is required)"));
}

TEST(Read, AMisspeltRequiredKeyIsOneMistake) {
  EXPECT_THAT(chest_complaints(R"({"ownr": ""})"), ElementsAre(R"(/ownr: unknown key; did you mean "owner"?)"));
}

TEST(Read, NullIsAMistakeUnlessTheFieldIsOptional) {
  EXPECT_THAT(chest_complaints(R"({"owner": "", "key": null, "gold": null})"), ElementsAre(StartsWith("/gold: ")));
}

TEST(Read, NamesMatchInAnyLetterCase) {
  EXPECT_EQ(read_json<Chest>(R"({"Owner": "Zoë", "UNDER": "Soil"})").value(),
            (Chest{.owner = "Zoë", .under = Terrain::soil}));
}

TEST(Read, KeepsItsMessagesFewAndShort) {
  std::string text = R"({"owner": "")";
  for (int i = 0; i < 500; ++i) text += ", \"" + std::string(1000, 'k') + std::to_string(i) + "\": 1";
  const std::vector<std::string> lines = chest_complaints(text + "}");
  EXPECT_THAT(lines, SizeIs(100));
  EXPECT_LT(lines.front().size(), 300);
}

TEST(Read, ACommandIsChosenByItsTag) {
  EXPECT_EQ(to_json<Defaults::omitted>(read_json<TimedCommand>(R"({"y": 2, "OP": "Dig", "at": 7, "x": 1})").value()),
            R"({"at":7,"op":"dig","x":1,"y":2})");
  EXPECT_THAT(complaints(read_json<Command>(R"({"op": "digg", "x": 1, "y": 2})")),
              ElementsAre(R"(/op: unknown value "digg"; did you mean "dig"?)"));
  EXPECT_THAT(complaints(read_json<Command>(R"({"x": 1})")), ElementsAre(R"(/op: the key "op" is required)"));
  EXPECT_THAT(complaints(read_json<Command>(R"({"op": "poke", "x": 1, "id": 2})")),
              ElementsAre(StartsWith("/id: unknown key"), StartsWith("/y: ")));
}

TEST(Describe, KeepsControlCharactersFromTheTerminal) {
  EXPECT_EQ(describe({{"/a\x1b[2J", "bad"}, {"", "worse\n"}}, "f.json"),
            "f.json: /a\\u001b[2J: bad\nf.json: worse\\u000a");
}

TEST(Write, LeavesOutDefaultsOnRequest) {
  const Chest chest{.weight = {1, 2}};
  EXPECT_EQ(to_json(chest),
            R"({"gold":5,"locked":false,"owner":"","under":"floor","weight":[1,2],"key":null,"gems":[]})");
  EXPECT_EQ(to_json<Defaults::omitted>(chest), R"({"owner":"","weight":[1,2]})");
}

TEST(Write, CanTakeBackWhatDidNotFit) {
  JsonWriter out;
  out.begin_array();
  for (const i64 kept : {std::numeric_limits<i64>::min(), i64{2}}) {
    const std::size_t mark = out.size();
    out.string("too long");
    out.truncate(mark);
    out.number(kept);
  }
  out.end_array();
  EXPECT_EQ(out.take(), "[-9223372036854775808,2]");
  EXPECT_THAT(out.text(), IsEmpty());
}

TEST(Write, AnyBytesGiveValidJson) {
  EXPECT_TRUE(rc::check([](const std::string& bytes) { RC_ASSERT(parse_json(to_json(bytes)).has_value()); }));
}

TEST(Write, WhatIsWrittenReadsBackTheSame) {
  EXPECT_TRUE(rc::check([](bool locked, const std::vector<u8>& gems, i16 x, i32 weight) {
    const Chest chest{.gold = *rc::gen::inRange(0, 100),
                      .locked = locked,
                      .owner = *rc::gen::container<std::string>(rc::gen::inRange<char>(0, 127)),
                      .weight = {std::min(weight, 0), weight},
                      .key = locked ? std::optional(Cell{x, 1}) : std::nullopt,
                      .gems = gems};
    for (const std::string& text :
         {to_json(chest), to_json<Defaults::omitted>(chest), lay_out(parse_json(to_json(chest)).value())}) {
      RC_ASSERT(read_json<Chest>(text).value() == chest);
    }
  }));
}

TEST(Layout, PutsRowsOneAboveTheOther) {
  EXPECT_EQ(lay_out(parse_json(R"({"map":{"rows":["#.",".#"]},"creatures":[{"x":1,"route":[]}]})").value()), R"({
  "map": {
    "rows": [
      "#.",
      ".#"
    ]
  },
  "creatures": [{"x": 1, "route": []}]
}
)");
}

}  // namespace
}  // namespace undercroft
