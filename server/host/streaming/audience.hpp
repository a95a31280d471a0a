// Everyone who watches one world.
//
// Viewers with equal subscriptions follow one feed, whose deltas are encoded once. A viewer joins a feed with a
// snapshot, and leaves it when it falls behind or needs another snapshot. A feed lasts only while somebody follows it,
// so a viewer that does not read costs a tick nothing.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "proto/messages/requests.hpp"
#include "server/host/base/services.hpp"
#include "server/host/history/timeline.hpp"
#include "server/host/streaming/byte_budget.hpp"
#include "server/host/streaming/compact_encoder.hpp"
#include "server/host/streaming/pending_delta.hpp"
#include "server/host/streaming/step_changes.hpp"
#include "server/host/streaming/viewer.hpp"

namespace undercroft::hosting {

// What the server encodes for all the guests of one world, in deltas and again in snapshots.
inline constexpr i64 guests_bytes_per_second = i64{32} << 20;

class Audience {
 public:
  Audience(Timeline& timeline, const Pace& pace, Counters& counters)
      : timeline_(timeline), pace_(pace), counters_(counters) {}

  // Admits a viewer, or changes its subscription. Either way it is sent a snapshot, now or by `send_due`.
  OrProblem<void> subscribe(const std::shared_ptr<Viewer>& viewer, const Subscribe& change);
  // For a viewer that fell behind, and has now read all that it had. `send_due` must follow this too.
  void restart(Viewer& viewer);
  void remove(Viewer& viewer);
  void dismiss(StreamEnd end);
  // Frees the frames of those who have stopped reading, by closing their streams. Says whether there were any.
  bool drop_stalled();

  // Gathers changes into the result, for as long as the caller holds it.
  std::shared_ptr<StepChanges> follow_step(Rect region, EventTypes events);

  // Takes the simulation's changes. It must follow every change, before any of the other calls.
  void gather();
  // Sends the frames that their rates allow, and says when the next will be due.
  Clock::time_point send_due(Clock::time_point now);
  // Brings a viewer up to date ahead of the result of its command or step.
  void send_now(Viewer& viewer);
  void send_status();

  [[nodiscard]] bool is_empty() const { return viewers_.empty(); }

 private:
  struct Feed {
    std::vector<Viewer*> viewers;
    StreamPoint sent;
    PendingDelta pending;
    std::optional<CompactEncoder> compact;
    Clock::time_point next_frame;
    ByteBudget budget;
    bool has_lost_changes = false;  // For want of memory. Its viewers need a snapshot.
  };
  using Feeds = std::map<Subscription, Feed>;

  // A snapshot is shared for as long as the world stands still and some viewer has yet to read it.
  using SnapshotKey = std::pair<Rect, Tick>;  // With the tick from which events were missed, or -1.

  [[nodiscard]] StreamPoint present() const { return {.seq = timeline_.seq(), .tick = timeline_.tick()}; }
  [[nodiscard]] bool has_delta(const Feeds::value_type& entry) const;
  [[nodiscard]] bool would_hurry_others(const Viewer& viewer) const;

  void open_feed(const Subscription& subscription);
  void join(Viewer& viewer);
  void leave(Viewer& viewer);
  void flush(const Subscription& subscription);
  void send_delta(Feeds::value_type& entry, Clock::time_point now);
  void send(Feed& feed, const SharedFrames& frames, Clock::time_point now);

  void queue_for_snapshot(Viewer& viewer);
  void stop_waiting(const Viewer& viewer);
  Clock::time_point send_snapshots(Clock::time_point now);
  void send_snapshot_in_turn(const std::shared_ptr<Viewer>& viewer, Clock::time_point now);
  OrProblem<void> send_snapshot(Viewer& viewer, Clock::time_point now);
  SharedFrames snapshot_for(const Viewer& viewer, Rect region, Clock::time_point now);
  void refresh_hello();
  void absorb(const Changes& changes);
  void prune_feeds();

  Timeline& timeline_;
  const Pace& pace_;
  Counters& counters_;
  std::map<const Viewer*, std::shared_ptr<Viewer>> viewers_;
  Feeds feeds_;
  std::vector<std::weak_ptr<StepChanges>> steps_;
  std::deque<Viewer*> awaiting_snapshot_;               // The owner's come before the guests'.
  std::vector<std::shared_ptr<Viewer>> awaiting_feed_;  // Their turn has come, and they join after its next delta.
  std::map<SnapshotKey, SharedFrames::weak_type> snapshots_;
  ByteBudget guests_snapshot_budget_;
  std::shared_ptr<const Rules> rules_;  // Those that `hello_` and the viewers' snapshots are of.
  SharedFrames hello_;
};

}  // namespace undercroft::hosting
