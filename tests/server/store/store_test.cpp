#include "server/store/store.hpp"

#include <filesystem>
#include <fstream>
#include <future>
#include <latch>

#include <SQLiteCpp/Database.h>
#include <gmock/gmock.h>

#include "tests/server/store/scratch_folder.hpp"

namespace undercroft {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::uint64_t roomy = 1U << 30U;

WorldUpdate creation(const std::string& id, std::string scenario = "{}") {
  return {.identity = WorldIdentity{.id = id, .name = "Cave"}, .scenario = std::move(scenario)};
}

PackedKeyframe keyframe(std::int64_t tick, std::string bytes) {
  return {.tick = tick, .bytes = std::make_shared<const std::string>(std::move(bytes))};
}

std::shared_ptr<UpdateChain> chain_of(const std::string& id) {
  return std::make_shared<UpdateChain>(UpdateChain{.world = id});
}

std::future<OrProblem<void>> write(Store& store, const std::shared_ptr<UpdateChain>& chain, WorldUpdate update,
                                   Store::Urgency urgency = Store::Urgency::awaited) {
  std::promise<OrProblem<void>> written;
  auto result = written.get_future();
  store.update_world(
      chain, std::move(update), urgency,
      [written = std::move(written)](OrProblem<void> outcome) mutable { written.set_value(std::move(outcome)); });
  return result;
}

OrProblem<void> erase(Store& store, const std::string& id) {
  std::promise<OrProblem<void>> erased;
  auto result = erased.get_future();
  store.erase_world(
      id, [erased = std::move(erased)](OrProblem<void> outcome) mutable { erased.set_value(std::move(outcome)); });
  return result.get();
}

TEST(Store, KeepsAWorldAcrossAReopening) {
  const ScratchFolder folder;
  const std::string binary("a\0b\xff", 4);
  {
    Store store(folder.path(), roomy);
    const auto chain = chain_of("cave");
    write(store, chain, creation("cave", binary));
    write(store, chain, {.keyframes = {keyframe(1, "old"), keyframe(2, binary)}});
    write(store, chain,
          {.progress = {.tick = 9, .commands = 2, .running = true, .speed = 0.5},
           .commands = {{.tick = 3, .json = "first"}, {.tick = 9, .json = "second"}},
           .dropped_keyframe_ticks = {1},
           .chronicle = "samples"},
          Store::Urgency::lazy);
  }
  Store store(folder.path(), roomy);
  ASSERT_EQ(store.worlds().size(), 1);
  EXPECT_EQ(store.worlds()[0].identity.name, "Cave");
  const StoredWorld world = store.world("cave");
  EXPECT_EQ(world.progress.tick, 9);
  EXPECT_TRUE(world.progress.running);
  EXPECT_EQ(world.progress.speed, 0.5);
  EXPECT_EQ(world.recording.scenario, binary);
  EXPECT_EQ(world.recording.chronicle, "samples");
  EXPECT_THAT(world.recording.log, ElementsAre(LoggedCommand{3, "first"}, LoggedCommand{9, "second"}));
  ASSERT_EQ(world.recording.keyframes.size(), 1);
  EXPECT_EQ(world.recording.keyframes[0].size_bytes, 4);
  EXPECT_EQ(store.keyframe("cave", 2), binary);
}

TEST(Store, CommitsWaitingWritesTogether) {
  const ScratchFolder folder;
  std::latch writer_held(1);
  std::latch queued(1);
  Store store(folder.path(), roomy);
  store.update_world(chain_of("first"), creation("first"), Store::Urgency::awaited, [&](const OrProblem<void>&) {
    writer_held.count_down();
    queued.wait();
  });
  writer_held.wait();
  std::future<OrProblem<void>> last;
  for (int i = 0; i < 100; ++i) {
    last = write(store, chain_of(std::to_string(i)), creation(std::to_string(i)));
  }
  queued.count_down();
  EXPECT_TRUE(last.get());
  EXPECT_EQ(store.commits(), 2);
  EXPECT_EQ(store.worlds().size(), 101);
}

TEST(Store, AWriteThatDoesNotFitFailsItsChainAndNoOther) {
  const ScratchFolder folder;
  Store store(folder.path(), 200'000);
  const auto large = chain_of("large");
  ASSERT_TRUE(write(store, large, creation("large")).get());

  auto too_large = write(store, large, {.keyframes = {keyframe(1, std::string(300'000, 'k'))}}, Store::Urgency::lazy);
  auto after_it = write(store, large, {.progress = {.tick = 2}}, Store::Urgency::lazy);
  EXPECT_TRUE(write(store, chain_of("small"), creation("small")).get());
  EXPECT_EQ(too_large.get().error().code, "disk_full");
  EXPECT_EQ(after_it.get().error().code, "disk_full");
  EXPECT_EQ(store.world("large").progress.tick, 0);
}

TEST(Store, ErasingAWorldMakesRoom) {
  const ScratchFolder folder;
  Store store(folder.path(), 200'000);
  const std::string scenario(100'000, 's');
  ASSERT_TRUE(write(store, chain_of("a"), creation("a", scenario)).get());
  ASSERT_FALSE(write(store, chain_of("b"), creation("b", scenario)).get());
  ASSERT_TRUE(erase(store, "a"));
  EXPECT_TRUE(write(store, chain_of("b"), creation("b", scenario)).get());
  EXPECT_THROW(std::ignore = store.world("a"), std::runtime_error);
}

TEST(Store, GoesOnWithADeletionThatWasCutShort) {
  const ScratchFolder folder;
  constexpr std::int64_t commands = 10'000;
  {
    Store store(folder.path(), roomy);
    const auto chain = chain_of("cave");
    write(store, chain, creation("cave"));
    write(store, chain, {.progress = {.commands = commands}, .commands = {commands, {.json = std::string(200, 'c')}}});
  }
  SQLite::Database((folder.path() / database_file).string(), SQLite::OPEN_READWRITE)
      .exec("UPDATE worlds SET is_deleted = 1");
  Store store(folder.path(), roomy);
  EXPECT_TRUE(store.worlds().empty());
  store.flush();
  EXPECT_LT(store.size_bytes(), 200'000);
  EXPECT_TRUE(write(store, chain_of("cave"), creation("cave")).get());
}

// A folder as a crash would leave it, but with the database file of `database_from`.
std::expected<std::size_t, std::string> worlds_after_crash(const ScratchFolder& crashed,
                                                           const ScratchFolder& database_from) {
  const ScratchFolder copy;
  std::filesystem::copy(database_from.path() / database_file, copy.path());
  std::filesystem::copy(crashed.path() / "undercroft.db-wal", copy.path());
  const auto store = Store::open(copy.path(), roomy);
  if (!store) return std::unexpected(store.error());
  return (*store)->worlds().size();
}

TEST(Store, AppliesALogToItsOwnDatabaseAndToNoOther) {
  const ScratchFolder folder;
  const ScratchFolder earlier;
  const ScratchFolder unrelated;
  const auto add_world = [](Store& store, std::size_t number) {
    const std::string id = std::to_string(number);
    ASSERT_TRUE(write(store, chain_of(id), creation(id, std::string(300'000, 's'))).get());
  };
  {
    Store store(folder.path(), roomy);
    Store other(unrelated.path(), roomy);
    add_world(store, 1);
    add_world(other, 1);
  }
  std::filesystem::copy(folder.path() / database_file, earlier.path());
  Store(folder.path(), roomy).flush();

  // SQLite empties the log every few worlds of this size, so the crashes come before, at and after that.
  Store store(folder.path(), roomy);
  for (std::size_t worlds = 2; worlds < 11; ++worlds) {
    add_world(store, worlds);
    EXPECT_EQ(worlds_after_crash(folder, folder), worlds);
    for (const ScratchFolder* stranger : {&earlier, &unrelated}) {
      const auto mixed = worlds_after_crash(folder, *stranger);
      ASSERT_FALSE(mixed);
      EXPECT_THAT(mixed.error(), HasSubstr("written for another copy"));
    }
  }
}

TEST(Store, AppliesTheLogOfFormat1) {
  const ScratchFolder folder;
  std::filesystem::copy("tests/fixtures/0.1.0/undercroft.db", folder.path());
  SQLite::Database old((folder.path() / database_file).string(), SQLite::OPEN_READWRITE);
  old.exec("PRAGMA foreign_keys = ON; DELETE FROM worlds WHERE id = 'dug'");
  EXPECT_EQ(worlds_after_crash(folder, folder), 2);
}

TEST(Store, RemembersABoundedNumberOfAnswers) {
  const ScratchFolder folder;
  Store store(folder.path(), roomy);
  const auto chain = chain_of("cave");
  auto last = write(store, chain, creation("cave"));
  for (std::int64_t number = 0; number < remembered_answers + 5; ++number) {
    last = write(store, chain, {.answers = {{.number = number, .key = std::to_string(number)}}});
  }
  ASSERT_TRUE(last.get());
  const StoredWorld world = store.world("cave");
  EXPECT_EQ(world.answers.size(), remembered_answers);
  EXPECT_EQ(world.answers.front().key, "5");
}

TEST(Store, RefusesAFolderThatItCannotUse) {
  const ScratchFolder folder;
  const auto refusal = [&] { return Store::open(folder.path(), roomy).error(); };
  const std::filesystem::path file = folder.path() / "undercroft.db";
  {
    const Store first(folder.path(), roomy);
    EXPECT_THAT(refusal(), HasSubstr("in use by another undercroft server"));
    EXPECT_EQ(std::filesystem::status(file).permissions() & std::filesystem::perms::others_read,
              std::filesystem::perms::none);
  }
  SQLite::Database(file.string(), SQLite::OPEN_READWRITE).exec("PRAGMA user_version = 999");
  EXPECT_THAT(refusal(), HasSubstr("written by a newer undercroft"));
  SQLite::Database(file.string(), SQLite::OPEN_READWRITE).exec("PRAGMA application_id = 7");
  EXPECT_THAT(refusal(), HasSubstr("some other program"));
  std::ofstream(file) << std::string(5000, 'x');
  EXPECT_THAT(refusal(), HasSubstr("not a database"));
}

}  // namespace
}  // namespace undercroft
