// Everyone who watches one world. Each frame is encoded once for all who share a subscription.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "proto/messages/requests.hpp"
#include "server/host/base/services.hpp"
#include "server/host/history/timeline.hpp"
#include "server/host/streaming/channel.hpp"

namespace undercroft::hosting {

class Audience {
 public:
  Audience(Timeline& timeline, const Pace& pace, Counters& counters)
      : timeline_(timeline), pace_(pace), counters_(counters) {}

  // Admits a viewer, or changes its subscription. Either way it is sent a snapshot.
  OrProblem<void> subscribe(const std::shared_ptr<Viewer>& viewer, const Subscribe& change);
  void restart(Viewer& viewer);
  void remove(Viewer& viewer);
  void dismiss(StreamEnd end);

  // Takes the simulation's changes. It must follow every change, before any of the other calls.
  void gather();
  // Sends the frames that their rates allow, and says when the next will be due.
  Clock::time_point send_due(Clock::time_point now);
  void send_now(const Viewer& viewer);
  void send_status();

  [[nodiscard]] bool is_empty() const { return channels_.empty(); }

 private:
  using Channels = std::map<Subscription, Channel>;

  void send_delta(Channels::value_type& entry);
  void offer(Channel& channel, std::span<const Frame> frames);
  bool refresh_hello();
  void announce_rules();
  void listen();

  Timeline& timeline_;
  const Pace& pace_;
  Counters& counters_;
  Channels channels_;
  std::shared_ptr<const Rules> rules_;  // That `hello_` and the viewers' snapshots are of.
  std::vector<Frame> hello_;
  i64 hello_edition_ = 0;
  Tick gathered_tick_ = 0;
};

}  // namespace undercroft::hosting
