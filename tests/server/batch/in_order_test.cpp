#include "server/batch/in_order.hpp"

#include <atomic>
#include <stdexcept>

#include <gtest/gtest.h>

namespace undercroft {
namespace {

TEST(InOrder, TakesEveryResultInOrderAndRunsOnlySoFarAhead) {
  constexpr i64 jobs = 4;
  constexpr i64 window = jobs * 256;
  std::atomic<i64> started = 0;
  i64 taken = 0;
  // The first piece lasts until the others have filled the window.
  const auto work = [&](i64 index) {
    ++started;
    while (index == 0 && started < window) std::this_thread::yield();
    return index * index;
  };
  run_in_order(5000, jobs, work, [&](i64 index, i64 square) {
    EXPECT_EQ(index, taken++);
    EXPECT_EQ(square, index * index);
    EXPECT_LE(started, index + window);
  });
  EXPECT_EQ(taken, 5000);
}

TEST(InOrder, ThrowsTheEarliestFailureAfterAllBeforeIt) {
  for (const i64 jobs : {1, 8}) {
    i64 taken = 0;
    const auto work = [](i64 index) { return index < 700 ? index : throw std::runtime_error(std::to_string(index)); };
    try {
      run_in_order(1'000'000'000, jobs, work, [&](i64 /*index*/, i64 /*result*/) { ++taken; });
      ADD_FAILURE();
    } catch (const std::runtime_error& error) {
      EXPECT_STREQ(error.what(), "700");
    }
    EXPECT_EQ(taken, 700);
  }
}

}  // namespace
}  // namespace undercroft
