#include <gmock/gmock.h>

#include "core/game/simulation.hpp"
#include "proto/keyframe/column_reader.hpp"
#include "proto/keyframe/compression.hpp"
#include "proto/keyframe/keyframe_bytes.hpp"
#include "tests/proto/formats/samples.hpp"

namespace undercroft {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Simulation reloaded(const Simulation& simulation) {
  auto keyframe = decode_keyframe(encode_keyframe(simulation.save()));
  if (!keyframe) throw std::invalid_argument(describe(keyframe.error(), "keyframe"));
  auto restored = Simulation::restore(simulation.blueprint(), std::move(*keyframe));
  if (!restored) throw std::invalid_argument(describe(restored.error(), "restore"));
  return std::move(*restored);
}

class Reload : public testing::TestWithParam<std::string> {};

TEST_P(Reload, ChangesNothing) {
  const auto blueprint = must_load(text_of_file(GetParam()));
  const Tick ticks = blueprint->scenario.ticks;
  Simulation straight = Simulation::start(blueprint, blueprint->scenario.seed).value();
  Simulation interrupted = reloaded(straight);
  const bool is_large = blueprint->width * blueprint->height > 256 * 256;
  for (Tick tick = 1; tick <= ticks && straight.outcome() == Outcome::undecided; ++tick) {
    straight.step();
    interrupted.step();
    if (is_large ? tick % ((ticks + 9) / 10) == 0 : tick <= 2000 || tick % 997 == 0) {
      interrupted = reloaded(interrupted);
      ASSERT_EQ(interrupted.hash(), straight.hash()) << "at tick " << tick;
    }
  }
  EXPECT_EQ(encode_keyframe(interrupted.save()), encode_keyframe(straight.save()));
}

std::string test_name(const testing::TestParamInfo<std::string>& scenario) {
  std::string name = std::filesystem::relative(scenario.param, "scenarios").replace_extension().string();
  std::ranges::replace_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  return name;
}

INSTANTIATE_TEST_SUITE_P(Shipped, Reload, testing::ValuesIn(shipped_scenarios()), test_name);

Simulation raid_in_progress() {
  Simulation simulation = Simulation::start(must_load(R"({
    "map": {"rows": ["#E######", "#......#", "#.####K#"], "nutrient": [1, 5], "lichen": 9},
    "creatures": [{"species": "slime", "count": 2}], "waves": [{"party": ["swordsman"]}],
    "commands": [{"op": "set_rules", "rules": {"poke_hp": 3}}]})"),
                                            1)
                              .value();
  for (int i = 0; i < 30; ++i) simulation.step();
  return simulation;
}

TEST(KeyframeBytes, KeepChangedRules) { EXPECT_EQ(reloaded(raid_in_progress()).rules()->source.poke_hp, 3); }

TEST(KeyframeBytes, SayWhyTheyCannotBeRead) {
  const std::string bytes = encode_keyframe(raid_in_progress().save());
  EXPECT_THAT(complaints(decode_keyframe("{}")), ElementsAre(HasSubstr("not a keyframe")));
  EXPECT_THAT(complaints(decode_keyframe(std::string(bytes).replace(4, 1, "\2"))), ElementsAre(HasSubstr("newer")));
  EXPECT_THAT(complaints(decode_keyframe(bytes.substr(0, bytes.size() - 1))), ElementsAre(HasSubstr("damaged")));
  EXPECT_THAT(complaints(decode_keyframe(bytes, 100)), ElementsAre(HasSubstr("limit")));
}

TEST(KeyframeBytes, NoDamageUnderTheChecksumCanCrash) {
  Keyframe keyframe = raid_in_progress().save();
  keyframe.rules.reset();
  const std::string bytes = encode_keyframe(keyframe);
  const std::string columns = decompress(bytes.substr(5), 1'000'000).value();
  std::size_t refused = 0;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    std::string damaged = columns;
    damaged[i] = static_cast<char>(scramble(i));
    refused += decode_keyframe(bytes.substr(0, 5) + compress(damaged)) ? 0 : 1;
    EXPECT_FALSE(decode_keyframe(bytes.substr(0, 5) + compress(columns.substr(0, i))));
  }
  EXPECT_GT(refused, columns.size() / 4);
}

struct Older {
  i16 depth = 0;
  std::array<i64, 2> counts{};
  static constexpr auto fields() { return field_table(field("depth", &Older::depth), field("counts", &Older::counts)); }
};

struct Newer {
  std::array<i64, 3> counts{};
  i32 added = 7;
  i64 depth = 0;
  static constexpr auto fields() {
    return field_table(field("counts", &Newer::counts), field("added", &Newer::added), field("depth", &Newer::depth));
  }
};

template <class To, class From>
To converted(const From& from) {
  ColumnWriter writer;
  writer.write_column(std::vector{&from});
  To to;
  ColumnReader(writer.bytes(), 1000).read_column(std::vector{&to});
  return to;
}

TEST(Columns, OpenAfterFieldsAreAddedMovedAndWidened) {
  const auto newer = converted<Newer>(Older{-3, {never, -never}});
  EXPECT_EQ(newer.depth, -3);
  EXPECT_EQ(newer.added, 7);
  EXPECT_THAT(newer.counts, ElementsAre(never, -never, 0));
  EXPECT_THROW(converted<Older>(newer), ColumnReader::Unreadable);
}

}  // namespace
}  // namespace undercroft
