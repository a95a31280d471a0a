#include "server/host/streaming/audience.hpp"

#include <algorithm>
#include <new>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "server/host/base/guests.hpp"

namespace undercroft::hosting {
namespace {

// A client that watches a world race cannot use all that happens.
constexpr std::size_t events_per_running_frame = 2000;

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
  subscription.form = change.form.value_or(subscription.form);
  subscription.fps = change.fps.value_or(subscription.fps);
  subscription.bytes_per_second = change.bytes_per_second.value_or(subscription.bytes_per_second);
  return subscription;
}

// Does work whose memory is charged to a viewer, and which is given up if that is refused. A feed's is charged to the
// first of its viewers. None is the world's, which could otherwise be paused for what its viewers ask.
OrProblem<void> charged_to(const Viewer& viewer, auto work) {
  try {
    const MemoryScope scope(viewer.memory, Priority::request);
    work();
    return {};
  } catch (const ShareExceeded&) {
    return std::unexpected(too_many_requests("memory"));
  } catch (const std::bad_alloc&) {
    return std::unexpected(memory_full());
  }
}

}  // namespace

OrProblem<void> Audience::subscribe(const std::shared_ptr<Viewer>& viewer, const Subscribe& change) {
  const auto subscription = changed(viewer->subscription, change, timeline_.simulation().grid().bounds());
  if (!subscription) return std::unexpected(subscription.error());
  refresh_hello();
  if (viewer->is_following && !would_hurry_others(*viewer)) flush(viewer->subscription);
  leave(*viewer);
  viewer->subscription = *subscription;
  const bool is_new = viewers_.emplace(viewer.get(), viewer).second;
  viewer->is_admitted = true;
  counters_.viewers += is_new ? 1 : 0;

  // A newcomer that need not wait can still be refused in HTTP, which tells it more than a closed stream would.
  const Clock::time_point now = Clock::now();
  OrProblem<void> outcome;
  if (is_new && (!subscription->is_guest || guests_snapshot_budget_.ready_at() <= now) &&
      !would_hurry_others(*viewer)) {
    outcome = send_snapshot(*viewer, now);
    if (!outcome) remove(*viewer);
  } else {
    queue_for_snapshot(*viewer);
    send_snapshots(now);
  }
  prune_feeds();
  return outcome;
}

void Audience::restart(Viewer& viewer) {
  if (!viewer.is_admitted || viewer.is_following) return;
  queue_for_snapshot(viewer);
  send_snapshots(Clock::now());
  prune_feeds();
}

void Audience::remove(Viewer& viewer) {
  if (!std::exchange(viewer.is_admitted, false)) return;
  leave(viewer);
  stop_waiting(viewer);
  --counters_.viewers;
  viewers_.erase(&viewer);
  prune_feeds();
}

void Audience::dismiss(StreamEnd end) {
  feeds_.clear();
  awaiting_snapshot_.clear();
  awaiting_feed_.clear();
  counters_.viewers -= viewers_.size();
  for (const auto& [address, viewer] : std::exchange(viewers_, {})) {
    viewer->is_admitted = viewer->is_following = false;
    viewer->outbox.close(end);
  }
}

bool Audience::drop_stalled() {
  const Clock::time_point now = Clock::now();
  std::vector<std::shared_ptr<Viewer>> stalled;
  for (const auto& [address, viewer] : viewers_) {
    if (viewer->outbox.is_stalled(now)) stalled.push_back(viewer);
  }
  for (const std::shared_ptr<Viewer>& viewer : stalled) {
    viewer->outbox.abandon(StreamEnd::memory_full);
    remove(*viewer);
  }
  return !stalled.empty();
}

void Audience::absorb(const Changes& changes) {
  for (const auto& followed : steps_) {
    if (const auto step = followed.lock()) step->absorb(changes);
  }
  const std::size_t max_events = pace_.running ? events_per_running_frame : events_per_stepped_frame;
  for (auto& entry : feeds_) {
    const Subscription& wanted = entry.first;
    Feed& feed = entry.second;
    if (!wanted.region || feed.viewers.empty() || feed.has_lost_changes) continue;
    const auto merge = [&] { feed.pending.absorb(changes, wanted.region.value_or(Rect()), wanted.events, max_events); };
    feed.has_lost_changes = !charged_to(*feed.viewers.front(), merge);
  }
}

void Audience::gather() {
  snapshots_.clear();
  absorb(timeline_.take_changes());
  if (std::erase_if(steps_, [](const auto& step) { return step.expired(); }) > 0) prune_feeds();
  if (is_empty() || rules_ == timeline_.simulation().rules()) return;

  // New rules may change every creature, so everyone starts again. The last delta still brings its events.
  refresh_hello();
  const Clock::time_point now = Clock::now();
  for (auto& entry : feeds_) {
    send_delta(entry, now);
    while (!entry.second.viewers.empty()) queue_for_snapshot(*entry.second.viewers.back());
  }
  send_snapshots(now);
  prune_feeds();
}

Clock::time_point Audience::send_due(Clock::time_point now) {
  Clock::time_point next = Clock::time_point::max();
  for (auto& entry : feeds_) {
    if (!has_delta(entry)) continue;
    Feed& feed = entry.second;
    if (const Clock::time_point due = std::max(feed.next_frame, feed.budget.ready_at()); now < due) {
      next = std::min(next, due);
      continue;
    }
    send_delta(entry, now);
    // A frame that was late lets the next come a little early, so that jitter does not merge ticks.
    const Clock::duration interval = Clock::duration(std::chrono::seconds(1)) / entry.first.fps;
    feed.next_frame = std::max(feed.next_frame + interval, now + (interval / 2));
  }
  next = std::min(next, send_snapshots(now));
  prune_feeds();
  return next;
}

void Audience::send_now(Viewer& viewer) {
  if (viewer.is_following) flush(viewer.subscription);
  if (viewer.subscription.is_playing) return;
  const bool was_following = viewer.is_following;
  leave(viewer);
  viewer.subscription.is_playing = true;
  if (was_following) {
    flush(viewer.subscription);
    if (charged_to(viewer, [&] { open_feed(viewer.subscription); })) {
      join(viewer);
    } else {
      queue_for_snapshot(viewer);
    }
  }
  prune_feeds();
}

void Audience::send_status() {
  snapshots_.clear();
  if (feeds_.empty()) return;
  const SharedFrames status = share_frames({status_message(timeline_.tick(), pace_)});
  const Clock::time_point now = Clock::now();
  for (auto& entry : feeds_) {
    send_delta(entry, now);
    send(entry.second, status, now);
  }
  prune_feeds();
}

bool Audience::has_delta(const Feeds::value_type& entry) const {
  return entry.first.region && !entry.second.viewers.empty() && entry.second.sent.seq != timeline_.seq();
}

// To join or leave a feed with nothing missed takes a delta ahead of its time, which a guest may not force on others.
bool Audience::would_hurry_others(const Viewer& viewer) const {
  if (!viewer.subscription.is_guest || viewer.subscription.is_playing) return false;
  const auto entry = feeds_.find(viewer.subscription);
  return entry != feeds_.end() && has_delta(*entry) && entry->second.viewers.size() > (viewer.is_following ? 1U : 0U);
}

// One that is there already must have been flushed.
void Audience::open_feed(const Subscription& subscription) {
  const auto found = feeds_.find(subscription);
  if (found != feeds_.end() && !found->second.viewers.empty()) return;
  Feed feed{.sent = present()};
  if (subscription.region && subscription.form == StreamForm::compact) {
    feed.compact.emplace(timeline_.simulation(), *subscription.region);
  }
  feeds_.insert_or_assign(subscription, std::move(feed));
}

void Audience::join(Viewer& viewer) {
  feeds_.at(viewer.subscription).viewers.push_back(&viewer);
  viewer.is_following = true;
  viewer.left_at.reset();
}

void Audience::leave(Viewer& viewer) {
  if (!std::exchange(viewer.is_following, false)) return;
  Feed& feed = feeds_.at(viewer.subscription);
  feed.viewers.erase(std::find(feed.viewers.rbegin(), feed.viewers.rend(), &viewer).base() - 1);
  if (viewer.subscription.region) viewer.left_at = feed.sent;
}

void Audience::flush(const Subscription& subscription) {
  if (const auto entry = feeds_.find(subscription); entry != feeds_.end()) send_delta(*entry, Clock::now());
}

void Audience::send_delta(Feeds::value_type& entry, Clock::time_point now) {
  if (!has_delta(entry)) return;
  Feed& feed = entry.second;
  SharedFrames frames;
  const auto encode = [&] {
    const Simulation& simulation = timeline_.simulation();
    const Delta& delta = feed.pending.finish();
    frames = share_frames(feed.compact ? feed.compact->encode(simulation, timeline_.seq(), delta)
                                       : delta_messages(simulation, timeline_.seq(), delta));
  };
  if (feed.has_lost_changes || !charged_to(*feed.viewers.front(), encode)) {
    feed.pending = PendingDelta();  // To make room for the snapshot.
    while (!feed.viewers.empty()) queue_for_snapshot(*feed.viewers.back());
    return;
  }
  send(feed, frames, now);
  feed.pending.clear();
  feed.sent = present();
  const i64 share = entry.first.is_guest ? guests_bytes_per_second / std::ssize(feeds_) : max_stream_bytes_per_second;
  feed.budget.spend(size_bytes(frames), std::min(entry.first.bytes_per_second, share), now);
}

// A new hello goes ahead of anything else, since a delta may already hold creatures of a new species.
void Audience::send(Feed& feed, const SharedFrames& frames, Clock::time_point now) {
  for (std::size_t place = feed.viewers.size(); place-- > 0;) {
    Viewer& viewer = *feed.viewers[place];
    if (viewer.hello != hello_ && viewer.outbox.offer(hello_, now)) viewer.hello = hello_;
    if (!viewer.outbox.offer(frames, now)) {
      counters_.dropped_frames += frames->size();
      leave(viewer);
    }
  }
  counters_.frames += frames->size() * feed.viewers.size();
}

void Audience::queue_for_snapshot(Viewer& viewer) {
  leave(viewer);
  stop_waiting(viewer);
  if (!viewer.outbox.await_snapshot()) return;
  awaiting_snapshot_.insert(viewer.subscription.is_guest ? awaiting_snapshot_.end() : awaiting_snapshot_.begin(),
                            &viewer);
}

void Audience::stop_waiting(const Viewer& viewer) {
  std::erase(awaiting_snapshot_, &viewer);
  std::erase_if(awaiting_feed_, [&](const auto& waiting) { return waiting.get() == &viewer; });
}

// Says when the rest will be due, but for those who wait for a feed.
Clock::time_point Audience::send_snapshots(Clock::time_point now) {
  for (const std::shared_ptr<Viewer>& viewer : std::exchange(awaiting_feed_, {})) {
    if (viewer->is_admitted) send_snapshot_in_turn(viewer, now);
  }
  while (!awaiting_snapshot_.empty()) {
    Viewer& viewer = *awaiting_snapshot_.front();
    if (viewer.subscription.is_guest && now < guests_snapshot_budget_.ready_at()) {
      return guests_snapshot_budget_.ready_at();
    }
    awaiting_snapshot_.pop_front();
    const std::shared_ptr<Viewer> kept = viewers_.at(&viewer);
    send_snapshot_in_turn(kept, now);
  }
  return Clock::time_point::max();
}

void Audience::send_snapshot_in_turn(const std::shared_ptr<Viewer>& viewer, Clock::time_point now) {
  if (would_hurry_others(*viewer)) {
    awaiting_feed_.push_back(viewer);
  } else if (!send_snapshot(*viewer, now) && viewer->is_admitted) {
    viewer->outbox.close(StreamEnd::memory_full);
    remove(*viewer);
  }
}

OrProblem<void> Audience::send_snapshot(Viewer& viewer, Clock::time_point now) {
  const std::optional<Rect> region = viewer.subscription.region;
  flush(viewer.subscription);
  // The first look at a region builds an index in the simulation, which must not be given up halfway.
  if (region && *region != timeline_.simulation().grid().bounds())
    std::ignore = timeline_.simulation().creatures(Rect{0, 0, 1, 1});
  SharedFrames snapshot;
  const auto prepare = [&] {
    if (region) snapshot = snapshot_for(viewer, *region, now);
    open_feed(viewer.subscription);
  };
  OrProblem<void> prepared = charged_to(viewer, prepare);
  if (!prepared) {
    timeline_.free_change_buffers();
    drop_stalled();
    if (viewer.is_admitted) prepared = charged_to(viewer, prepare);
  }
  if (!prepared) return prepared;
  join(viewer);
  counters_.frames += snapshot ? snapshot->size() : 0;
  viewer.outbox.resume(std::exchange(viewer.hello, hello_) == hello_ ? nullptr : hello_, snapshot);
  return {};
}

SharedFrames Audience::snapshot_for(const Viewer& viewer, Rect region, Clock::time_point now) {
  std::optional<Missed> missed;
  if (viewer.left_at && viewer.left_at->seq != timeline_.seq()) {
    missed = Missed{.from_tick = viewer.left_at->tick, .to_tick = timeline_.tick()};
  }
  std::erase_if(snapshots_, [](const auto& entry) { return entry.second.expired(); });
  SharedFrames::weak_type& shared = snapshots_[{region, missed ? missed->from_tick : -1}];
  if (SharedFrames snapshot = shared.lock()) return snapshot;
  SharedFrames snapshot =
      share_frames(snapshot_messages(timeline_.simulation(), timeline_.seq(), pace_, region, missed));
  if (viewer.subscription.is_guest) guests_snapshot_budget_.spend(size_bytes(snapshot), guests_bytes_per_second, now);
  shared = snapshot;
  return snapshot;
}

// Rules that leave the species as they were keep the same hello, which nobody is then sent again.
void Audience::refresh_hello() {
  if (rules_ == timeline_.simulation().rules()) return;
  rules_ = timeline_.simulation().rules();
  std::vector<std::string> texts = hello_messages(timeline_.simulation());
  if (!hello_ || !std::ranges::equal(texts, *hello_, {}, {}, &net::Message::text))
    hello_ = share_frames(std::move(texts));
}

// Closes the feeds that nobody follows, and has the simulation record what the others need.
void Audience::prune_feeds() {
  std::erase_if(feeds_, [](const auto& entry) { return entry.second.viewers.empty(); });
  Listening listening;
  for (const auto& [subscription, feed] : feeds_) {
    if (subscription.region) listening = {.events = listening.events | subscription.events, .changes = true};
  }
  for (const auto& followed : steps_) {
    if (const auto step = followed.lock()) listening = {.events = listening.events | step->events, .changes = true};
  }
  listening.spill = [this](std::span<const Event> events) { absorb({.events = {events.begin(), events.end()}}); };
  timeline_.listen(std::move(listening));
}

std::shared_ptr<StepChanges> Audience::follow_step(Rect region, EventTypes events) {
  auto step = std::make_shared<StepChanges>(timeline_.simulation(), timeline_.seq(), region, events);
  steps_.push_back(step);
  prune_feeds();
  return step;
}

}  // namespace undercroft::hosting
