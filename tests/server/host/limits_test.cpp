// How memory and work are counted, and what keeps one world from hurting another.
#include <csignal>
#include <fstream>
#include <latch>
#include <thread>

#include <gmock/gmock.h>
#include <sys/resource.h>

#include "proto/messages/state.hpp"
#include "proto/scenario/built_ins.hpp"
#include "proto/scenario/load.hpp"
#include "server/host/base/container.hpp"
#include "server/host/worlds/housekeeper.hpp"
#include "tests/server/host/hosted.hpp"
#include "tests/server/host/walkers.hpp"

namespace undercroft::hosting {
namespace {

using testing::HasSubstr;

TEST(Memory, ABlockIsChargedUntilAnyThreadFreesIt) {
  const MemoryBudget budget(64 * mebibyte);
  const MemoryAccount account = budget.open_account();
  std::string block;
  {
    const MemoryScope scope(account, Priority::request);
    block.resize(mebibyte);
  }
  EXPECT_NEAR(account.bytes(), mebibyte, 100);
  EXPECT_EQ(budget.used_bytes(), mebibyte);
  std::thread([&] { std::string().swap(block); }).join();
  EXPECT_EQ(account.bytes(), 0);
  EXPECT_EQ(budget.used_bytes(), 0);
}

TEST(Memory, RoomForOneIsNeverGivenToTwo) {
  const MemoryBudget budget(8 * mebibyte);
  std::atomic<int> holders = 0;
  const auto compete = [&] {
    const MemoryAccount account = budget.open_account();
    for (int i = 0; i < 500; ++i) {
      std::string block;
      try {
        const MemoryScope scope(account, Priority::optional);
        block.reserve(15 * mebibyte);
      } catch (const MemoryRefused&) {
        continue;
      }
      EXPECT_EQ(++holders, 1);
      --holders;
    }
  };
  const std::jthread other(compete);
  compete();
}

TEST(Strand, GivesWayToOtherWorkAfterEachJob) {
  Workers workers(1);
  const Strand busy(workers);
  const Strand quiet(workers);
  std::latch all_posted(1);
  std::string order;
  workers.post([&] { all_posted.wait(); });
  for (const char name : {'a', 'b', 'c'}) busy.post([&order, name] { order += name; });
  quiet.post([&] { order += 'Q'; });
  all_posted.count_down();
  workers.drain();
  EXPECT_EQ(order, "aQbc");
}

TEST(Workers, ASpareThreadIsAsNiceAsTheRest) {
  Workers workers(1, background);
  std::array<int, 2> niceness{};
  std::latch both_run(2);
  for (int& each : niceness) {
    workers.post([&] {
      each = getpriority(PRIO_PROCESS, 0);
      both_run.arrive_and_wait();
    });
  }
  for (; !both_run.try_wait(); std::this_thread::yield()) workers.relieve();
  workers.drain();
  EXPECT_THAT(niceness, testing::Each(std::min(getpriority(PRIO_PROCESS, 0) + background.niceness, 19)));
}

TEST(Memory, ARequestIsRefusedBeforeAWorldAndAGuestBeforeEither) {
  const MemoryBudget budget(8 * mebibyte);
  const MemoryAccount guests = budget.open_account();
  guests.limit_to(4 * mebibyte);
  const auto take = [](const MemoryAccount& account, Priority priority, std::size_t mebibytes) {
    const MemoryScope scope(account, priority);
    return std::string(mebibytes * mebibyte, 'x');
  };
  EXPECT_THROW(take(guests.open_child(), Priority::request, 5), ShareExceeded);
  EXPECT_THROW(take(budget.open_account(), Priority::request, 20), MemoryRefused);
  EXPECT_NO_THROW(take(budget.open_account(), Priority::world, 20));
  EXPECT_THROW(take(budget.open_account(), Priority::world, 30), MemoryRefused);
  EXPECT_EQ(budget.used_bytes(), 0);
}

// Refuses the first allocation of `work`, then the next and so on, with ever longer gaps, until it gets through.
void refuse_allocations_in_turn(const std::function<void()>& work) {
  const MemoryBudget budget(4096 * mebibyte);
  for (int allowed = 0;; allowed += 1 + (allowed / 64)) {
    int left = allowed;
    try {
      const MemoryScope scope(budget.open_account(), Priority::request, [&left] { return left-- <= 0; });
      return work();
    } catch (const std::bad_alloc&) {
      continue;
    }
  }
}

TEST(Memory, AnyAllocationOfALoadOrARunMayBeRefused) {
  std::string hash;
  refuse_allocations_in_turn([&] {
    const auto timeline = Timeline::start(load_scenario(walkers).value()).value();
    for (int tick = 0; tick < 40; ++tick) timeline->step();
    const std::string file = encode_recording(timeline->sealed_recording());
    hash = Timeline::resume(timeline->history().blueprint(), decode_recording(file, mebibyte), nullptr)
               ->simulation()
               .hash();
  });
  Simulation undisturbed = Timeline::start(load_scenario(walkers).value()).value()->simulation();
  for (int tick = 0; tick < 40; ++tick) undisturbed.step();
  EXPECT_EQ(hash, undisturbed.hash());
}

TEST(Memory, ALookThatIsRefusedMidwayLeavesTheWorldAsItWas) {
  Simulation looked_at = Simulation::start(load_scenario(find_built_in("garden").value()).value(), 1).value();
  Simulation twin = looked_at;
  const Rect region{2, 2, 20, 20};
  std::string state;
  refuse_allocations_in_turn([&] {
    state = state_json(looked_at, 0, region);
    std::ignore = looked_at.inspect(1);
    std::ignore = pack_keyframe(looked_at, 0);
  });
  EXPECT_EQ(state, state_json(twin, 0, region));
  for (int tick = 0; tick < 300; ++tick) {
    looked_at.step();
    twin.step();
  }
  EXPECT_EQ(state_json(looked_at, 0, region), state_json(twin, 0, region));
  EXPECT_THAT(looked_at.audit(), testing::IsEmpty());
}

TEST(Memory, EqualRulesAreCompiledOnce) {
  const auto rules_of = [](const char* text) { return load_scenario(text).value()->rules; };
  const auto classic = rules_of(R"({"map": {"rows": ["."]}})");
  EXPECT_EQ(rules_of(R"({"map": {"rows": [".."]}, "seed": 5})"), classic);
  EXPECT_NE(rules_of(R"({"map": {"rows": ["."]}, "rules": {"poke_hp": 77}})"), classic);
}

TEST(Memory, TheDefaultLimitFollowsTheContainer) {
  const auto default_with = [](std::initializer_list<std::pair<const char*, const char*>> files) {
    const ScratchFolder root;
    for (const auto& [name, text] : files) {
      std::filesystem::create_directories((root.path() / name).parent_path());
      std::ofstream(root.path() / name) << text << '\n';
    }
    return default_max_memory_bytes(root.path()) / mebibyte;
  };
  const char* const groups = "proc/self/cgroup";
  EXPECT_EQ(default_with({}), 4096);
  EXPECT_EQ(default_with({{groups, "0::/"}, {"sys/fs/cgroup/memory.max", "max"}}), 4096);
  EXPECT_EQ(default_with({{groups, "0::/"}, {"sys/fs/cgroup/memory.max", "536870912"}}), 336);
  EXPECT_EQ(default_with({{groups, "0::/a/b"},
                          {"sys/fs/cgroup/a/memory.max", "17179869184"},
                          {"sys/fs/cgroup/a/b/memory.max", "max"}}),
            12'240);
  const char* const old_limit = "sys/fs/cgroup/memory/memory.limit_in_bytes";
  EXPECT_EQ(default_with({{groups, "4:memory:/docker/f00d"}, {old_limit, "536870912"}}), 336);
  EXPECT_EQ(default_with({{groups, "4:memory:/"}, {old_limit, "9223372036854771712"}}), 4096);
}

TEST(Work, StopsInTheMiddleOfASliceWhenItsClientGoes) {
  Hosted host;
  const std::stop_source client;
  Work work = host->work_for({.abandoned = client.get_token()});
  const auto endless = [&] {
    client.request_stop();
    while (load_scenario(walkers)) {
    }
    return true;
  };
  EXPECT_EQ(code_of(outcome_of([&] { return work.run_in_slices(endless); })), "cancelled");
}

TEST(Work, SteppingThroughThePastReusesTheLastReplay) {
  Hosted host;
  const char* const crowd = R"({"map": {"generate": {"kind": "open", "width": 30, "height": 30}},
    "rules": {"species": {"walker": {"decay_hp": 0, "step_ticks": 1, "brain": {"states": {"s": {"do": "wander"}}}}}},
    "creatures": [{"species": "walker", "count": 2000}]})";
  for (const char* world : {"w", "twin"}) must(host.create(world, crowd, true));
  must(host.step("w", 3500));
  must(host.step("twin", 3001));
  const auto ticks_replayed_for = [&](Tick tick) {
    const std::uint64_t before = host->stats().replayed_ticks;
    host.hash("w", tick);
    return host->stats().replayed_ticks - before;
  };
  EXPECT_EQ(ticks_replayed_for(3000), 3000);
  for (const Tick tick : {3001, 3002, 2999, 2998}) EXPECT_LT(ticks_replayed_for(tick), 400) << tick;
  EXPECT_EQ(host.hash("w", 3001), host.hash("twin"));
}

// The host's parts, so that a test can put its own code on a world's strand.
struct BareHost {
  explicit BareHost(const std::filesystem::path& folder)
      : services{.options = {.data_folder = folder}, .store = Store::open(folder, 64 * mebibyte).value()} {}
  BareHost(const BareHost&) = delete;
  BareHost& operator=(const BareHost&) = delete;
  ~BareHost() {
    for (const auto& world : catalogue.all()) world->end(server_stopping(), StreamEnd::server_stopping, nullptr);
    services.world_workers.drain();
    services.store->flush();
    services.world_workers.drain();
  }

  std::shared_ptr<WorldHandle> create(const std::string& id) {
    Work work{.services = services};
    wait_for(
        catalogue.create({.id = id}, wait_for(work.run([&] { return start_world(work, {.document = walkers}); }))));
    return catalogue.find(id);
  }

  Services services;
  Catalogue catalogue{services};
  std::jthread housekeeper = start_housekeeper(services, catalogue);
};

TEST(Workers, AWorldIsServedWhileOthersHoldEveryThread) {
  const ScratchFolder folder;
  std::latch served(1);
  BareHost host(folder.path());
  for (const char* id : {"a", "b", "c", "d"}) host.create(id)->visit([&](const auto&) { served.wait(); });
  host.create("quiet")->visit([&](const auto&) { served.count_down(); });
  served.wait();
  EXPECT_EQ(host.catalogue.all().size(), 5);
}

TEST(Workers, ANewWorldIsListedRightlyWhileItWaitsForOne) {
  const ScratchFolder folder;
  std::latch listed(1);
  BareHost host(folder.path());
  host.housekeeper = {};
  for (std::size_t i = 0; i < host.services.options.threads; ++i)
    host.services.world_workers.post([&] { listed.wait(); });
  const std::jthread client([&] { host.create("new"); });
  while (host.catalogue.all().empty()) std::this_thread::yield();
  EXPECT_EQ(host.catalogue.find("new")->progress().outcome, "undecided");
  listed.count_down();
}

void run_two_worlds_and_crash_one(const std::filesystem::path& folder) {
  BareHost host(folder);
  for (const char* id : {"sound", "broken"}) {
    wait_for(host.create(id)->ask<std::string>([](LiveWorld& live, Completion<std::string> done) {
      live.set_pace({.running = true});
      live.reply_when_durable("", std::move(done));
    }));
  }
  wait_for(host.catalogue.find("broken")->ask<void>([](LiveWorld&, auto) { std::abort(); }));
}

TEST(CrashDeathTest, AWorldThatCrashedTheProcessIsNotStartedAgain) {
  Hosted host;
  host.stop();
  EXPECT_DEATH(run_two_worlds_and_crash_one(host.folder()), "");
  host.restart();
  EXPECT_THAT(member(host.ask(&Host::summary, "broken"), "stopped"), HasSubstr("the server crashed"));
  host.restart();
  EXPECT_EQ(member(host.ask(&Host::summary, "broken"), "running"), "false");
  EXPECT_EQ(member(host.ask(&Host::summary, "sound"), "running"), "true");

  host.stop();
  std::ofstream(host.folder() / "crashed") << "loading sound";
  host.restart();
  EXPECT_EQ(code_of(host.ask(&Host::summary, "sound")), "world_damaged");
  EXPECT_EQ(code_of(host.erase("sound")), "ok");
}

}  // namespace
}  // namespace undercroft::hosting
