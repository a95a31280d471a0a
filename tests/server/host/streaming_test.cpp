#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "proto/scenario/load.hpp"
#include "server/host/streaming/audience.hpp"
#include "tests/server/host/hosted.hpp"
#include "tests/server/host/walkers.hpp"

namespace undercroft {
namespace {

using hosting::Clock;
using hosting::Outbox;
using hosting::Viewer;
using testing::HasSubstr;
using testing::Not;

SharedFrames frames_of(std::size_t bytes, char letter = 'd') { return share_frames({std::string(bytes, letter)}); }

Frame next_frame(Stream& stream, const std::string& type) {
  Frame frame;
  wait_until([&] {
    frame = stream.take();
    return frame && frame->text().starts_with(R"({"type":")" + type);
  });
  return frame;
}

TEST(Outbox, AViewerThatFallsBehindHoldsLittleAndGetsItsResultAfterTheSnapshot) {
  int wakes = 0;
  Outbox outbox;
  outbox.set_wake([&] { ++wakes; });
  EXPECT_FALSE(outbox.take().frame);
  const SharedFrames delta = frames_of(1000);
  const auto now = Clock::now();
  for (int i = 0; i < 10'000; ++i) outbox.offer(delta, now);
  outbox.open_request();
  outbox.answer("r");
  EXPECT_EQ(wakes, 1);
  for (std::size_t i = 0; i <= Outbox::backlog_limit_bytes / 1000; ++i) ASSERT_EQ(outbox.take().frame, delta->front());
  EXPECT_FALSE(outbox.offer(delta, now));

  EXPECT_TRUE(outbox.take().needs_snapshot);
  EXPECT_FALSE(outbox.take().needs_snapshot);
  outbox.resume(nullptr, frames_of(1, 's'));
  EXPECT_TRUE(outbox.offer(frames_of(1), now));
  for (const char* text : {"s", "r", "d"}) EXPECT_EQ(outbox.take().frame->text(), text);
}

TEST(Outbox, AViewerThatStopsReadingFallsBehindHoweverSmallItsFrames) {
  Outbox outbox;
  EXPECT_TRUE(outbox.offer(frames_of(1), Clock::now() + std::chrono::hours(1)));
  EXPECT_FALSE(outbox.offer(frames_of(1), Clock::now() + (2 * Outbox::stall_time)));
}

TEST(ByteBudget, AllowsASecondsWorthAtOnceAndThenItsRate) {
  using std::chrono::milliseconds;
  const auto now = Clock::now();
  hosting::ByteBudget budget;
  for (int frame = 0; frame < 10; ++frame) budget.spend(100, 1000, now);
  EXPECT_EQ(budget.ready_at(), now);
  budget.spend(250, 1000, now);
  EXPECT_EQ(budget.ready_at(), now + milliseconds(250));
  budget.spend(100, 1000, now);
  EXPECT_EQ(budget.ready_at(), now + milliseconds(100));
}

TEST(Audience, ViewersWithOneRegionShareASnapshot) {
  Hosted host;
  must(host.create("w", walkers, true));
  const auto first = host.watch("w");
  const auto second = host.watch("w", {.fps = 5, .form = StreamForm::compact});
  const auto elsewhere = host.watch("w", {.region = Rect{0, 0, 2, 2}});
  const Frame shared = next_frame(*first, "snapshot");
  EXPECT_EQ(next_frame(*second, "snapshot"), shared);
  EXPECT_NE(next_frame(*elsewhere, "snapshot")->text(), shared->text());
}

// An audience with no host, whose time and ticks the test gives it.
struct BareAudience : testing::Test {
  std::unique_ptr<hosting::Timeline> timeline =
      hosting::Timeline::start(load_scenario(std::string_view(walkers)).value()).value();
  Pace pace;
  hosting::Counters counters;
  hosting::MemoryBudget memory{100 * mebibyte};
  hosting::Audience audience{*timeline, pace, counters};
};

TEST_F(BareAudience, NothingIsEncodedForAViewerThatHasFallenBehind) {
  const auto viewer = std::make_shared<Viewer>(Role::watch, memory.open_account());
  must(audience.subscribe(viewer, {}));
  for (auto now = Clock::now(); counters.dropped_frames == 0; now += std::chrono::seconds(1)) {
    timeline->step();
    audience.gather();
    audience.send_due(now);
  }
  const Tick behind_at = timeline->tick();
  for (int tick = 0; tick < 60; ++tick) timeline->step();
  EXPECT_TRUE(timeline->take_changes().creatures.empty()) << "the simulation still records for it";

  while (!viewer->outbox.take().needs_snapshot) {
  }
  audience.restart(*viewer);
  EXPECT_THAT(viewer->outbox.take().frame->text(),
              HasSubstr(fmt::format(R"("missed":{{"from_tick":{},"to_tick":{}}})", behind_at - 1, behind_at + 60)));
}

TEST_F(BareAudience, AGuestThatComesOrSubscribesAgainDoesNotHurryTheFramesOfOthers) {
  const auto admit = [&] {
    auto viewer = std::make_shared<Viewer>(Role::watch, memory.open_account());
    must(audience.subscribe(viewer, {.fps = 1}));
    return viewer;
  };
  const auto read_all = [](Viewer& viewer) {
    std::string texts;
    while (const Frame frame = viewer.outbox.take().frame) texts += frame->text();
    return texts;
  };
  const auto quiet = admit();
  const auto restless = admit();
  read_all(*quiet);
  read_all(*restless);
  for (int tick = 0; tick < 5; ++tick) {
    timeline->step();
    audience.gather();
    must(audience.subscribe(restless, {}));
  }
  const auto newcomer = admit();
  EXPECT_EQ(read_all(*quiet), "");

  audience.send_due(Clock::now());
  EXPECT_THAT(read_all(*quiet), HasSubstr(R"("type":"delta","seq":5)"));
  EXPECT_THAT(read_all(*restless), HasSubstr(R"("missed":{"from_tick":0,"to_tick":5})"));
  EXPECT_THAT(read_all(*newcomer), HasSubstr(R"("type":"snapshot","seq":5)"));
}

TEST(Audience, AGuestsSubscribeCountsAsARead) {
  Hosted host;
  must(host.create("w", walkers, true));
  const Call guest{.world = "w", .role = Role::watch};
  const auto stream = must(host.call(&Host::watch, guest, StreamQuery()));
  host->work_for(guest).guests->queries.spend(std::chrono::hours(1));
  stream->receive(R"({"type": "subscribe", "id": "again"})");
  EXPECT_THAT(next_frame(*stream, "result")->text(), HasSubstr("too_many_requests"));
}

TEST(StepAnswers, UnreadAnswersDoNotCountAsTheWorldsMemory) {
  Hosted host({.max_memory_bytes = 4 * mebibyte});
  must(host.create("w", R"({"map": {"generate": {"kind": "open", "width": 64, "height": 64}},
                            "creatures": [{"species": "slime", "count": 12000}]})"));
  std::vector<std::string> unread;
  OrProblem<std::string> answer;
  while ((answer = host.ask(&Host::step_and_show, "w", R"({"ticks": 0})", StepQuery{.with = StepExtra::state}))) {
    unread.push_back(std::move(*answer));
  }
  EXPECT_THAT(answer.error().detail, HasSubstr("the step was taken"));
  EXPECT_EQ(code_of(host.step("w", 1)), "ok");
}

TEST(Audience, ViewersWithOneSubscriptionShareEachFrame) {
  Hosted host;
  must(host.create("w", walkers, true));
  const auto first = host.watch("w");
  const auto second = host.watch("w");
  const auto quiet = host.watch("w", {.events = std::vector<std::string>()});
  must(host.step("w", 1));
  const Frame shared = next_frame(*first, "delta");
  EXPECT_EQ(next_frame(*second, "delta"), shared);
  EXPECT_THAT(shared->text(), HasSubstr(R"("type":"move")"));
  EXPECT_THAT(next_frame(*quiet, "delta")->text(), Not(HasSubstr(R"("type":"move")")));
}

}  // namespace
}  // namespace undercroft
