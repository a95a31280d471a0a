#include "server/host/streaming/audience.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace undercroft::hosting {
namespace {

// A client that steps a world wants all that happened. One that watches it race cannot use so much.
constexpr std::size_t events_per_stepped_frame = 20'000;
constexpr std::size_t events_per_running_frame = 2000;

void add_frames(std::vector<Frame>& frames, std::vector<std::string> messages) {
  for (std::string& message : messages) {
    frames.push_back(std::make_shared<const net::Message>(std::move(message)));
  }
}

OrProblem<Subscription> changed(Subscription subscription, const Subscribe& change, Rect map) {
  if (change.region) {
    subscription.region = change.region->clipped_to(map);
    if (!is_watchable(*subscription.region)) {
      return problem(Problem::Kind::bad_input, "region_too_large",
                     fmt::format("a region of {} x {} cells is more than the {} that a stream can watch",
                                 subscription.region->width, subscription.region->height, max_watched_cells));
    }
  } else if (!subscription.region && is_watchable(map)) {
    subscription.region = map;
  }
  subscription.events = change.events.value_or(subscription.events);
  subscription.fps = std::clamp(change.fps.value_or(subscription.fps), 1, max_fps);
  return subscription;
}

}  // namespace

OrProblem<void> Audience::subscribe(const std::shared_ptr<Viewer>& viewer, const Subscribe& change) {
  const auto subscription = changed(viewer->subscription, change, timeline_.simulation().grid().bounds());
  if (!subscription) return std::unexpected(subscription.error());
  send_now(*viewer);
  remove(*viewer);

  const auto [entry, is_new] = channels_.try_emplace(*subscription);
  if (is_new) {
    entry->second.sent_seq = timeline_.seq();
    listen();
  }
  send_delta(*entry);
  entry->second.viewers.push_back(viewer);
  viewer->subscription = *subscription;
  viewer->is_admitted = true;
  ++counters_.viewers;
  restart(*viewer);
  return {};
}

void Audience::restart(Viewer& viewer) {
  if (!viewer.is_admitted) return;
  send_now(viewer);
  if (!viewer.outbox.has_room_for_snapshot()) return;

  refresh_hello();
  std::vector<Frame> frames;
  if (std::exchange(viewer.hello_edition, hello_edition_) != hello_edition_) {
    frames = hello_;
  }
  std::optional<Missed> missed;
  if (const std::optional<Tick> from_tick = std::exchange(viewer.missed_from_tick, std::nullopt)) {
    missed = Missed{.from_tick = *from_tick, .to_tick = timeline_.tick()};
  }
  if (const std::optional<Rect> region = viewer.subscription.region) {
    add_frames(frames, snapshot_messages(timeline_.simulation(), timeline_.seq(), pace_, *region, missed));
  }
  counters_.frames += frames.size();
  viewer.outbox.restart(frames);
}

// Whether the rules have changed.
bool Audience::refresh_hello() {
  if (rules_ == timeline_.simulation().rules()) return false;
  rules_ = timeline_.simulation().rules();
  std::vector<Frame> hello;
  add_frames(hello, hello_messages(timeline_.simulation()));
  if (!std::ranges::equal(hello, hello_,
                          [](const Frame& left, const Frame& right) { return left->text() == right->text(); })) {
    hello_ = std::move(hello);
    ++hello_edition_;
  }
  return true;
}

void Audience::remove(Viewer& viewer) {
  if (!std::exchange(viewer.is_admitted, false)) return;
  const auto entry = channels_.find(viewer.subscription);
  auto& viewers = entry->second.viewers;
  counters_.viewers -= std::erase_if(viewers, [&](const auto& member) { return member.get() == &viewer; });
  if (viewers.empty()) {
    channels_.erase(entry);
    listen();
  }
}

void Audience::dismiss(StreamEnd end) {
  for (const auto& [subscription, channel] : std::exchange(channels_, {})) {
    counters_.viewers -= channel.viewers.size();
    for (const auto& viewer : channel.viewers) {
      viewer->is_admitted = false;
      viewer->outbox.close(end);
    }
  }
}

void Audience::listen() {
  Listening listening;
  for (const auto& [subscription, channel] : channels_) {
    if (subscription.region) {
      listening = {.events = listening.events | subscription.events, .changes = true};
    }
  }
  timeline_.listen(listening);
}

void Audience::gather() {
  const Changes& changes = timeline_.take_changes();
  const Tick first_tick = std::exchange(gathered_tick_, timeline_.tick());
  const std::size_t max_events = pace_.running ? events_per_running_frame : events_per_stepped_frame;
  for (auto& [subscription, channel] : channels_) {
    if (subscription.region && channel.sent_seq != timeline_.seq()) {
      channel.pending.absorb(changes, *subscription.region, subscription.events, max_events);
      channel.first_pending_tick = channel.first_pending_tick.value_or(first_tick);
    }
  }
  if (!is_empty() && refresh_hello()) announce_rules();
}

// The hello goes ahead of the pending delta, which may already hold creatures of a new species.
void Audience::announce_rules() {
  for (const auto& [subscription, channel] : channels_) {
    for (const auto& viewer : channel.viewers) {
      if (viewer->hello_edition == hello_edition_ || !viewer->outbox.offer(hello_)) continue;
      viewer->hello_edition = hello_edition_;
      counters_.frames += hello_.size();
    }
    for (const auto& viewer : channel.viewers) restart(*viewer);
  }
}

Clock::time_point Audience::send_due(Clock::time_point now) {
  Clock::time_point next = Clock::time_point::max();
  for (auto& entry : channels_) {
    Channel& channel = entry.second;
    if (!channel.first_pending_tick) continue;
    if (now < channel.next_frame) {
      next = std::min(next, channel.next_frame);
      continue;
    }
    send_delta(entry);
    // A frame that was late lets the next come a little early, so that jitter does not merge ticks.
    const Clock::duration interval = Clock::duration(std::chrono::seconds(1)) / entry.first.fps;
    channel.next_frame = std::max(channel.next_frame + interval, now + (interval / 2));
  }
  return next;
}

void Audience::send_now(const Viewer& viewer) {
  if (viewer.is_admitted) send_delta(*channels_.find(viewer.subscription));
}

void Audience::send_delta(Channels::value_type& entry) {
  Channel& channel = entry.second;
  if (!channel.first_pending_tick) return;
  std::vector<Frame> frames;
  add_frames(frames, delta_messages(timeline_.simulation(), timeline_.seq(), channel.pending.finish()));
  offer(channel, frames);
  channel.pending.clear();
  channel.sent_seq = timeline_.seq();
  channel.first_pending_tick.reset();
}

void Audience::send_status() {
  if (is_empty()) return;
  const Frame status = std::make_shared<const net::Message>(status_message(timeline_.tick(), pace_));
  for (auto& entry : channels_) {
    send_delta(entry);
    offer(entry.second, {&status, 1});
  }
}

void Audience::offer(Channel& channel, std::span<const Frame> frames) {
  std::size_t stale = 0;
  for (const auto& viewer : channel.viewers) {
    if (!viewer->outbox.offer(frames)) {
      ++stale;
      if (!viewer->missed_from_tick) viewer->missed_from_tick = channel.first_pending_tick;
    }
  }
  counters_.frames += frames.size() * (channel.viewers.size() - stale);
  counters_.dropped_frames += frames.size() * stale;
}

}  // namespace undercroft::hosting
