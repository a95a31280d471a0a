#include <array>
#include <memory>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "server/host/streaming/outbox.hpp"
#include "tests/server/host/hosted.hpp"
#include "tests/server/host/walkers.hpp"

namespace undercroft {
namespace {

using hosting::Outbox;
using testing::HasSubstr;
using testing::Not;

Frame frame_of(std::size_t bytes, char letter = 'd') {
  return std::make_shared<const net::Message>(std::string(bytes, letter));
}

Frame next_frame(Stream& stream, const std::string& type) {
  Frame frame;
  wait_until([&] {
    frame = stream.take();
    return frame && frame->text().starts_with(R"({"type":")" + type);
  });
  return frame;
}

TEST(Outbox, AStalledViewerHoldsLittleAndGetsItsResultAfterTheSnapshot) {
  int wakes = 0;
  Outbox outbox;
  outbox.set_wake([&] { ++wakes; });
  EXPECT_FALSE(outbox.take().frame);
  const std::array delta{frame_of(1000)};
  for (int i = 0; i < 10'000; ++i) outbox.offer(delta);
  outbox.open_request();
  outbox.answer(frame_of(1, 'r'));
  EXPECT_EQ(wakes, 1);
  for (std::size_t i = 0; i <= Outbox::backlog_limit_bytes / 1000; ++i) ASSERT_EQ(outbox.take().frame, delta[0]);
  EXPECT_FALSE(outbox.offer(delta));

  EXPECT_TRUE(outbox.take().needs_snapshot);
  EXPECT_FALSE(outbox.take().needs_snapshot);
  outbox.restart(std::array{frame_of(1, 's')});
  EXPECT_TRUE(outbox.offer(std::array{frame_of(1)}));
  for (const char* text : {"s", "r", "d"}) EXPECT_EQ(outbox.take().frame->text(), text);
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
