// The frames that wait for one viewer. Its world fills it and its connection empties it, from any threads.
//
// A viewer that lets too much pile up, or stops reading, falls behind: it is given no more deltas until it has read
// what it has, and then starts again from a snapshot. Its results wait for that snapshot, so they still follow the
// changes that they caused.
#pragma once

#include <chrono>
#include <cstddef>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "server/host/streaming/frame.hpp"
#include "server/host/threads/workers.hpp"

namespace undercroft::hosting {

class Outbox {
 public:
  static constexpr std::size_t backlog_limit_bytes = std::size_t{512} * 1024;
  static constexpr std::size_t open_request_limit = 64;
  static constexpr std::chrono::seconds stall_time{5};

  // The world's side. These two say false if the viewer has fallen behind, and it then asks for a snapshot later.
  bool offer(const SharedFrames& frames, Clock::time_point now);
  bool await_snapshot();
  // Ends the wait. Either may be null.
  void resume(const SharedFrames& hello, const SharedFrames& snapshot);
  void answer(std::string result);
  void close(StreamEnd end);
  // Whether frames have been waiting for `stall_time`, and none has been taken.
  [[nodiscard]] bool is_stalled(Clock::time_point now) const;
  // Closes it without sending what is waiting.
  void abandon(StreamEnd end);

  // The connection's side.
  struct Taken {
    Frame frame;
    bool needs_snapshot = false;
  };
  Taken take();
  void set_wake(Wake wake);  // Once this returns, the one before is neither under way nor to come.
  void open_request();
  [[nodiscard]] bool saturated() const;
  [[nodiscard]] std::optional<StreamEnd> end() const;

 private:
  enum class State : std::uint8_t { following, behind, awaiting_snapshot };

  struct Entry {
    SharedFrames frames;
    bool is_result = false;
  };

  void append(Entry entry);
  void release_results();
  void wake();

  mutable std::mutex mutex_;
  Wake wake_;
  std::deque<Entry> waiting_;
  std::size_t next_frame_ = 0;  // Within the first entry.
  std::vector<SharedFrames> held_results_;
  std::size_t waiting_bytes_ = 0;
  std::size_t snapshot_bytes_ = 0;
  std::size_t open_requests_ = 0;  // Those whose results have not been taken.
  Clock::time_point moved_at_;     // When the queue last moved, or began.
  std::optional<StreamEnd> end_;
  State state_ = State::following;
  bool is_asleep_ = false;
};

}  // namespace undercroft::hosting
