// The frames that wait for one viewer. Its world fills it and its connection empties it, from any threads.
//
// A viewer that lets too much pile up goes stale: it is given no more deltas until it has read what it has, and then
// starts again from a snapshot. Its results wait for that snapshot, so they still follow the changes that they caused.
#pragma once

#include <cstddef>
#include <deque>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "server/host/streaming/frame.hpp"

namespace undercroft::hosting {

class Outbox {
 public:
  static constexpr std::size_t backlog_limit_bytes = std::size_t{512} * 1024;
  static constexpr std::size_t open_request_limit = 64;

  // The world's side.
  bool offer(std::span<const Frame> frames);  // false when the viewer is stale
  void restart(std::span<const Frame> snapshot);
  bool has_room_for_snapshot();  // if not, the viewer is stale from here on
  void answer(Frame result);
  void close(StreamEnd end);

  // The connection's side.
  struct Taken {
    Frame frame;
    bool needs_snapshot = false;
  };
  Taken take();
  void set_wake(Wake wake);  // once this returns, the one before is not under way or to come
  void open_request();
  [[nodiscard]] bool saturated() const;
  [[nodiscard]] std::optional<StreamEnd> end() const;

 private:
  enum class Freshness : std::uint8_t { fresh, stale, awaiting_snapshot };

  void append(std::span<const Frame> frames, bool are_results = false);

  mutable std::mutex mutex_;
  Wake wake_;
  std::deque<std::pair<Frame, bool>> frames_;
  std::vector<Frame> held_results_;
  std::size_t waiting_bytes_ = 0;
  std::size_t snapshot_bytes_ = 0;
  std::size_t open_requests_ = 0;  // whose results have not been taken
  std::optional<StreamEnd> end_;
  Freshness freshness_ = Freshness::fresh;
  bool asleep_ = false;
};

}  // namespace undercroft::hosting
