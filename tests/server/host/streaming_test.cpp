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

TEST(Audience, NothingIsEncodedForAViewerThatHasFallenBehind) {
  using namespace hosting;
  const auto timeline = Timeline::start(load_scenario(std::string_view(walkers)).value()).value();
  const Pace pace;
  Counters counters;
  MemoryBudget memory(100 * mebibyte);
  hosting::Audience audience(*timeline, pace, counters);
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
