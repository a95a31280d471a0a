// Where creatures are stored.
#include "core/world/roster.hpp"

#include <cstddef>
#include <cstring>

#include <gmock/gmock.h>

namespace undercroft {
namespace {

TEST(Roster, AReusedSlotKeepsNothingOfTheDead) {
  Roster roster;
  Creature& dead = roster.add(1);
  const Slot slot = dead.slot;
  dead.notes.emplace();
  dead.holdings.emplace();
  roster.release(std::array{slot});
  // Every byte but those of the notes and holdings, so that a field which is added later is covered too.
  auto* bytes = static_cast<std::byte*>(static_cast<void*>(&dead));
  const std::ptrdiff_t notes_at = static_cast<std::byte*>(static_cast<void*>(&dead.notes)) - bytes;
  std::memset(bytes, 1, notes_at);
  const std::size_t rest_at = notes_at + sizeof dead.notes + sizeof dead.holdings;
  std::memset(bytes + rest_at, 1, sizeof dead - rest_at);

  const Creature& born = roster.add(2);
  ASSERT_EQ(born.slot, slot);
  const Creature blank{.id = 2};
  for_each_field<Creature>([&](const auto& field) {
    if constexpr (requires { born.*field.member == blank.*field.member; }) {
      EXPECT_TRUE(born.*field.member == blank.*field.member) << field.name;
    }
  });
  EXPECT_FALSE(born.notes);
  EXPECT_FALSE(born.holdings);
  EXPECT_FALSE(born.is_noted);
}

TEST(Roster, ListsByIdWhetherItWasAskedEarlyOrLate) {
  for (const CreatureId asked_at : {1, 150, 300}) {
    Roster roster;
    std::vector<CreatureId> living;
    for (CreatureId id = 1; id <= 300; ++id) {
      Creature& creature = roster.add(id);
      if (id == asked_at) {
        EXPECT_EQ(roster.find(id), creature.slot);
      }
      if (id % 3 == 0) {
        living.push_back(id);
      } else {
        creature.is_alive = false;
        roster.release(std::array{creature.slot});
      }
    }
    std::vector<CreatureId> listed;
    roster.for_each([&](const Creature& creature) { listed.push_back(creature.id); });
    EXPECT_EQ(listed, living);
    EXPECT_EQ(roster.find(299), no_slot);
  }
}

}  // namespace
}  // namespace undercroft
