// One client that watches a world, and what it has asked to be sent.
#pragma once

#include <compare>
#include <memory>
#include <optional>
#include <stop_token>

#include "proto/messages/requests.hpp"
#include "server/host/base/memory.hpp"
#include "server/host/base/requests.hpp"
#include "server/host/streaming/outbox.hpp"

namespace undercroft::hosting {

// Viewers with equal subscriptions are sent the same frames.
struct Subscription {
  std::optional<Rect> region;  // Clipped to the map. None while a large map waits for one.
  EventTypes events = all_events;
  StreamForm form = StreamForm::full;
  i32 fps = 30;
  i64 bytes_per_second = default_stream_bytes_per_second;
  // Guests' frames count against their share of the world's time and memory.
  bool is_guest = false;
  // A viewer that gives commands or steps gets a delta before each result, whatever its rates. Those who only watch
  // are kept apart from it, so that theirs hold.
  bool is_playing = false;

  auto operator<=>(const Subscription&) const = default;
};

// How far a viewer, or all who share a subscription, have been brought.
struct StreamPoint {
  i64 seq = 0;
  Tick tick = 0;
};

struct Viewer {
  Viewer(Role granted, const MemoryAccount& account)
      : role(granted), memory(account), subscription{.is_guest = granted != Role::owner} {}

  const Role role;
  const MemoryAccount memory;                              // For its frames. A guest's counts in the guests' share.
  const MemoryAccount input_memory = memory.open_child();  // Apart, since a small account is refused last.
  std::shared_ptr<void> seat;                              // Among the guests' connections.
  std::shared_ptr<void> presence;                          // Held by a player, for whom the world may be waiting.
  Outbox outbox;
  std::stop_source gone;

  // Only the world's strand touches these.
  bool is_admitted = false;
  bool is_following = false;  // It is in the feed of its subscription.
  Subscription subscription;
  std::optional<StreamPoint> left_at;  // Where it last stopped following.
  SharedFrames hello;                  // The last that it was sent.
};

}  // namespace undercroft::hosting
