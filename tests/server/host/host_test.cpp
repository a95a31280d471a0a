#include <atomic>
#include <semaphore>
#include <thread>

#include <gmock/gmock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/base/check.hpp"
#include "proto/recording/recording.hpp"
#include "server/host/worlds/catalogue.hpp"
#include "tests/server/host/hosted.hpp"
#include "tests/server/host/walkers.hpp"

namespace {

std::atomic<bool> hold_next_sync = false;
std::binary_semaphore sync_reached(0);
std::binary_semaphore sync_may_go_on(0);

int gated_sync(long call, int descriptor) {
  if (hold_next_sync.exchange(false)) {
    sync_reached.release();
    sync_may_go_on.acquire();
  }
  return static_cast<int>(::syscall(call, descriptor));
}

}  // namespace

// SQLite's calls come here, in place of the C library's.
extern "C" int fsync(int fd) { return gated_sync(SYS_fsync, fd); }
extern "C" int fdatasync(int fildes) { return gated_sync(SYS_fdatasync, fildes); }

namespace undercroft {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::Not;

template <class Begin>
void expect_sync_before_answer(const char* what, Begin begin) {
  hold_next_sync = true;
  auto answer = begin();
  ASSERT_TRUE(sync_reached.try_acquire_for(120s)) << what << " was never synced";
  EXPECT_EQ(answer.wait_for(20ms), std::future_status::timeout) << what << " was answered before its sync";
  sync_may_go_on.release();
  EXPECT_EQ(code_of(answer.get()), "ok") << what;
}

TEST(Host, SyncsBeforeItAnswers) {
  Hosted host;
  must(host.create("first", walkers));  // Whose commit also syncs the log's header.
  const Call world{.world = "w"};
  expect_sync_before_answer("a world", [&] { return host.begin(&Host::create, world, NewWorld{walkers}); });
  expect_sync_before_answer("a command", [&] { return host.begin(&Host::command, world, dig); });
  expect_sync_before_answer("a step", [&] { return host.begin(&Host::step, world, ""); });
  expect_sync_before_answer("a speed", [&] { return host.begin(&Host::patch, world, R"({"speed": 2})"); });
  expect_sync_before_answer("a fork", [&] { return host.begin(&Host::fork, world, ""); });
  expect_sync_before_answer("a deletion", [&] { return host.begin(&Host::erase, world); });
  expect_sync_before_answer("a scenario", [&] {
    return std::async([&] { return outcome_of([&] { return host->save_scenario({"saved"}, walkers); }); });
  });
}

TEST(Host, TicksGoOnWhileTheDiskIsStuck) {
  Hosted host;
  must(host.create("w", walkers));
  hold_next_sync = true;
  auto started = host.begin(&Host::patch, Call{.world = "w"}, R"({"running": true, "speed": "max"})");
  sync_reached.acquire();
  wait_until([&] { return host->stats().ticks > 8000; });
  EXPECT_EQ(started.wait_for(0s), std::future_status::timeout);
  sync_may_go_on.release();
  EXPECT_EQ(member(started.get(), "running"), "true");
}

TEST(Host, AnUnusedWorldLeavesMemoryAndComesBackTheSame) {
  Hosted host({.idle_time = 1ms});
  must(host.create("stored", walkers));
  must(host.create("ephemeral", walkers, true));
  for (const char* world : {"stored", "ephemeral"}) {
    must(host.step(world, 4000));
    must(host.ask(&Host::command, world, dig));
  }
  wait_until([&] { return host->stats().loaded_worlds == 1; });
  EXPECT_THAT(host->list({}), HasSubstr(R"("ephemeral":false,"seq":4001,"tick":4000)"));
  for (const char* world : {"stored", "ephemeral"}) must(host.step(world, 500));
  EXPECT_EQ(host.hash("stored"), host.hash("ephemeral"));
  EXPECT_EQ(host.hash("stored", 3700), host.hash("ephemeral", 3700));
  EXPECT_EQ(must(host.ask(&Host::series, "stored", SeriesQuery())),
            must(host.ask(&Host::series, "ephemeral", SeriesQuery())));

  must(host.erase("ephemeral"));
  // What stays is the built-in ruleset, which is charged to the first world that needs it.
  wait_until([&] { return host->stats().loaded_worlds == 0 && host->stats().memory_bytes < 150'000; });
}

TEST(Host, UnusedWorldsMakeRoomForOneThatIsWanted) {
  Hosted host({.max_memory_bytes = 5 * mebibyte});
  const char* const roomy = R"({"map": {"generate": {"kind": "open", "width": 500, "height": 500}}})";
  for (const char* world : {"a", "b", "c", "d", "e"}) must(host.create(world, roomy));
  for (const char* world : {"a", "b", "c", "d", "e"}) EXPECT_EQ(member(host.step(world, 1), "tick"), "1");
  EXPECT_LE(host->stats().memory_bytes, 5 * mebibyte);

  OrProblem<MadeWorld> staying;
  for (int count = 0; staying && count < 9; ++count) staying = host.create("", roomy, true);
  EXPECT_EQ(code_of(staying), "memory_full");
}

std::string step_of(int count, const std::string& command) {
  std::string body = R"({"commands": [)" + command;
  for (int more = 1; more < count; ++more) body += "," + command;
  return body + "]}";
}

TEST(Host, ShortStepsAndRememberedAnswersCountAgainstMemory) {
  Hosted host({.max_memory_bytes = mebibyte});
  must(host.create("w", walkers, true));
  const std::string refused_digs = step_of(200, R"({"op": "dig", "x": 2, "y": 2})");
  int key = 0;
  wait_until([&] {
    const Call call{.world = "w", .idempotency_key = std::to_string(++key)};
    std::ignore = host.call(&Host::step, call, refused_digs);
    return code_of(host.step("w", 0)) == "memory_full";
  });
  EXPECT_LT(key, remembered_answers);
}

TEST(Host, HundredsOfLikeSpawnsAreExportedAsOne) {
  Hosted host;
  must(host.create("w", walkers, true));
  for (const char* species : {"walker", "walker", "slime"}) {
    const std::string spawn =
        R"({"op": "spawn", "hp": [5, 9], "count": 2, "species": ")" + std::string(species) + "\"}";
    must(host.ask(&Host::step, "w", step_of(300, spawn)));
  }
  const auto exported = host.ask(&Host::scenario, "w", std::nullopt);
  EXPECT_EQ(parse_json(member(exported, "commands"))->as<Json::Array>()->size(), 3);
  must(host.create("again", must(exported), true));
  must(host.step("again", 3));
  EXPECT_EQ(host.hash("again"), host.hash("w"));
}

TEST(Host, AScenarioThatWouldNotLoadIsNotExported) {
  Hosted host;
  must(host.create("w", walkers, true));
  const char* const unlike = R"({"op": "spawn", "species": "walker"}, {"op": "spawn", "species": "walker", "hp": 3})";
  must(host.ask(&Host::step, "w", step_of(150, unlike)));
  EXPECT_EQ(code_of(host.ask(&Host::scenario, "w", std::nullopt)), "not_exportable");
}

TEST(Host, ATokenStaysGoodWhileTheServerStops) {
  Hosted host;
  must(host.create("w", walkers));
  const std::string token = must(host->tokens("w")).play;
  host->shut_down();
  EXPECT_EQ(host->role_of("w", token), Role::play);
  EXPECT_EQ(code_of(host.ask(&Host::summary, "w")), "server_stopping");
}

TEST(Host, AStreamThatOutlastsTheShutdownLeavesNothingBehind) {
  Hosted host;
  must(host.create("w", walkers));
  const auto held = std::make_shared<int>();
  auto stream = host.watch("w", {}, [held] {});
  host->shut_down();
  stream->receive(R"({"type": "step", "id": 1, "ticks": 1})");
  host->finish_work();
  while (stream->take()) {
  }
  EXPECT_EQ(stream->end(), StreamEnd::server_stopping);
  stream.reset();
  EXPECT_EQ(held.use_count(), 1);
}

TEST(Host, WorkThatComesAfterTheShutdownIsLetGo) {
  Hosted host;
  host->shut_down();
  const auto held = std::make_shared<int>();
  hosting::Work work = host->work_for({});
  EXPECT_EQ(code_of(outcome_of([&] { return work.run_in_slices([held] { return true; }); })), "server_stopping");
  EXPECT_EQ(held.use_count(), 1);
}

TEST(Host, AKeyOutlivesARestartAndAStepCutShortIsNotRepeated) {
  Hosted host;
  must(host.create("w", walkers));
  const auto keyed = [&](auto call, const char* key, const char* body, std::stop_token abandoned = {}) {
    return host.begin(call, Call{.world = "w", .abandoned = abandoned, .idempotency_key = key}, body);
  };
  const std::string first = must(keyed(&Host::command, "a", dig).get());
  const char* const long_step = R"({"ticks": 100000000})";
  const std::stop_source client;
  auto cut_short = keyed(&Host::step, "b", long_step, client.get_token());
  wait_until([&] { return host->stats().ticks > 0; });
  client.request_stop();
  EXPECT_EQ(code_of(cut_short.get()), "cancelled");

  host.restart();
  EXPECT_EQ(must(keyed(&Host::command, "a", dig).get()), first);
  EXPECT_EQ(code_of(keyed(&Host::step, "a", "{}").get()), "idempotency_key_reused");
  EXPECT_EQ(code_of(keyed(&Host::step, "b", long_step).get()), "interrupted");
}

TEST(Host, ACommandDoesNotWaitForAnothersLongStep) {
  Hosted host;
  must(host.create("w", walkers, true));
  auto step = host.begin(&Host::step, Call{.world = "w"}, R"({"ticks": 100000000})");
  wait_until([&] { return host->stats().ticks > 0; });
  EXPECT_EQ(member(host.ask(&Host::command, "w", dig), "ok"), "true");
  must(host.erase("w"));
  EXPECT_EQ(code_of(step.get()), "world_deleted");
}

TEST(Host, AWorldAtItsQuotaPausesAndKeepsItsPast) {
  Hosted host({.max_world_disk_bytes = 20'000});
  must(host.create("w", walkers));
  const std::string origin = host.hash("w");
  must(host.ask(&Host::patch, "w", R"({"running": true})"));
  OrProblem<std::string> answer;
  while (answer) answer = host.ask(&Host::command, "w", R"({"op": "set_cell", "x": 0, "y": 0, "nutrient": 0})");
  EXPECT_EQ(code_of(answer), "world_too_large");
  const auto summary = host.ask(&Host::summary, "w");
  EXPECT_EQ(member(summary, "running"), "false");
  EXPECT_THAT(member(summary, "stopped"), HasSubstr("world_too_large"));
  EXPECT_EQ(host.hash("w", 0), origin);
}

TEST(Host, RecentTransitionsComeFromAReplay) {
  Hosted host;
  must(host.create("w", walkers, true));
  must(host.step("w", 3650));
  const auto transitions = [&](std::optional<Tick> tick) {
    return *parse_json(member(host.ask(&Host::creature, "w", CreatureQuery{.id = 1, .tick = tick}), "transitions"));
  };
  const Json recent = transitions({});
  ASSERT_EQ(recent.as<Json::Array>()->size(), 12);
  EXPECT_LT(*recent.as<Json::Array>()->front().find("tick")->as<i64>(), 3600);
  EXPECT_GT(*recent.as<Json::Array>()->back().find("tick")->as<i64>(), 3600);
  EXPECT_THAT(to_json(transitions(45)), HasSubstr(R"("from":"walk","to":"rest")"));
  EXPECT_EQ(transitions(45).as<Json::Array>()->size(), 1);
}

TEST(Host, AnotherEnginesWorldOpensFromItsLastKeyframeAndSaysSo) {
  Hosted host;
  must(host.create("w", walkers));
  must(host.step("w", 4000));
  Recording recording = decode_recording(must(host.ask(&Host::recording, "w")));
  recording.keyframes.pop_back();
  ASSERT_EQ(recording.keyframes.back().tick, 3600);
  recording.log.push_back({.tick = 3800, .json = R"({"op":"dig","x":2,"y":2})"});
  EXPECT_EQ(code_of(host.upload("old", encode_recording(recording))), "invalid_recording");

  recording.engine = recording.keyframes.back().engine = engine_revision - 1;
  must(host.upload("confirmed", encode_recording(recording)));
  EXPECT_EQ(member(host.ask(&Host::state, "confirmed", StateQuery{.tick = 3900}), "exact"), "true");
  recording.hash.clear();  // As after a crash, nothing is left to compare the last stretch with.
  must(host.upload("old", encode_recording(recording)));
  host.restart();
  EXPECT_EQ(member(host.ask(&Host::summary, "old"), "engine_changed_tick"), "4000");
  must(host.step("old", 100));
  const auto exact = [&](Tick tick) {
    return member(host.ask(&Host::state, "old", StateQuery{.tick = tick}), "exact");
  };
  EXPECT_EQ(exact(3599), "true");
  EXPECT_EQ(exact(3600), "true");
  EXPECT_EQ(exact(3900), "false");
  EXPECT_EQ(exact(4050), "true");
  EXPECT_THAT(must(host.ask(&Host::scenario, "old", std::nullopt)), HasSubstr(R"("op": "dig")"));
}

TEST(Host, AnotherEnginesStretchIsExactOnlyIfItsReplayReachesTheNextKeyframe) {
  Hosted host;
  must(host.create("w", walkers));
  must(host.step("w", 7300));
  Recording recording = decode_recording(must(host.ask(&Host::recording, "w")));
  ASSERT_EQ(recording.keyframes.size(), 3);
  // This command did nothing under the other engine, and digs under this one.
  recording.log.push_back({.tick = 5000, .json = dig});
  recording.engine = engine_revision - 1;
  for (PackedKeyframe& keyframe : recording.keyframes) {
    keyframe.engine = recording.engine;
    keyframe.commands = keyframe.tick > 5000 ? 1 : 0;
  }
  must(host.upload("old", encode_recording(recording)));
  const auto past = [&](const char* world, Tick tick) {
    return host.ask(&Host::state, world, StateQuery{.tick = tick});
  };
  EXPECT_EQ(must(past("old", 3500)), must(past("w", 3500)));
  EXPECT_EQ(member(past("old", 3600), "exact"), "true");
  EXPECT_EQ(member(past("old", 3601), "exact"), "false");
  EXPECT_EQ(member(past("old", 3602), "exact"), "false");
  EXPECT_EQ(member(past("old", 7250), "exact"), "true");
}

class Fault : public testing::TestWithParam<bool> {};

TEST_P(Fault, StopsOnlyItsOwnWorldWhichKeepsItsPast) {
  using namespace hosting;
  const ScratchFolder folder;
  Services services{.store = Store::open(folder.path(), mebibyte).value()};
  Catalogue catalogue(services);
  const auto found = [&](const char* id) {
    Work work{.services = services};
    LoadedWorld loaded = wait_for(work.run([&] { return start_world(work, {.document = walkers}); }));
    wait_for(catalogue.create({.id = id, .ephemeral = GetParam()}, std::move(loaded)));
    return catalogue.find(id);
  };
  const auto ask = [](WorldHandle& world, auto change) {
    return outcome_of([&] { return world.ask<std::string>(change); });
  };
  const auto step = [&](WorldHandle& world) {
    return ask(world, [](LiveWorld& live, auto reply) {
      live.submit({.request = {.ticks = 50}, .describe = &step_result_json, .reply = std::move(reply)});
    });
  };
  const auto summary = [&](WorldHandle& world) {
    return ask(world, [&](LiveWorld& live, auto reply) { reply(world.summary(live)); });
  };
  const auto broken = found("broken");
  const auto sound = found("sound");
  must(step(*broken));
  must(step(*sound));

  EXPECT_EQ(code_of(ask(*broken, [](LiveWorld&, auto) { ensure(false, "the books do not balance"); })), "world_fault");
  EXPECT_THAT(member(summary(*broken), "stopped"), HasSubstr("after tick 50: the books do not balance"));
  EXPECT_EQ(member(summary(*sound), "stopped"), "null");
  EXPECT_EQ(member(step(*broken), "metrics"), member(step(*sound), "metrics"));
  EXPECT_EQ(services.counters.faults, 1);
  services.store->flush();
  services.world_workers.drain();
}

INSTANTIATE_TEST_SUITE_P(StoredAndEphemeral, Fault, testing::Bool());

TEST(History, KeepsEveryKeyframeOfTheLastHourAndFewOfFourWeeks) {
  constexpr Tick hour = 72'000;
  constexpr Tick now = hour * 24 * 28;
  hosting::History history(nullptr, {}, nullptr);
  for (Tick tick = 3600; tick <= now; tick += 3600) history.keep({.tick = tick}, 7200);
  EXPECT_LT(history.keyframes().size(), 50);
  for (Tick tick = 0; tick <= now; tick += 1799) {
    const Tick age = now - tick;
    ASSERT_LE(tick - history.start_tick(tick), age <= hour || tick <= 7200 ? 3599 : age / 2) << tick;
  }
}

}  // namespace
}  // namespace undercroft
