// The viewers who share one subscription, and the changes that they have yet to be sent.
#pragma once

#include <compare>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "proto/messages/stream.hpp"
#include "server/host/base/memory.hpp"
#include "server/host/base/requests.hpp"
#include "server/host/streaming/outbox.hpp"
#include "server/host/threads/workers.hpp"

namespace undercroft::hosting {

struct Subscription {
  std::optional<Rect> region;  // Clipped to the map. None while a large map waits for one.
  EventTypes events = all_events;
  i32 fps = 30;

  auto operator<=>(const Subscription&) const = default;
};

struct Viewer {
  Viewer(Role granted, const MemoryAccount& account) : role(granted), memory(account) {}

  const Role role;
  const MemoryAccount memory;      // For what is made for it alone. A guest's counts in the guests' share.
  std::shared_ptr<void> seat;      // Among the guests' connections.
  std::shared_ptr<void> presence;  // Held by a player, for whom the world may be waiting.
  Outbox outbox;
  std::stop_source gone;

  // These belong to the world's turn.
  bool is_admitted = false;
  Subscription subscription;
  std::optional<Tick> missed_from_tick;
  i64 hello_edition = 0;  // The last that it was sent.
};

// Merges any number of ticks' changes into one delta for a region.
class PendingDelta {
 public:
  void absorb(const Changes& changes, Rect region, EventTypes types, std::size_t max_events);
  // Good until the next `clear`.
  const Delta& finish();
  void clear();

 private:
  struct Entry {
    CreatureView view;
    bool is_held = false;  // By the viewers, as of the last frame.
    bool is_in_view = false;
  };

  void note(const CreatureView& view, bool was_in_view, bool is_in_view);

  Delta delta_;
  std::vector<Entry> creatures_;
  boost::unordered_flat_map<CreatureId, std::size_t> creature_places_;
  boost::unordered_flat_map<i32, std::size_t> cell_places_;
  std::vector<std::shared_ptr<const Rules>> rules_;
};

struct Channel {
  std::vector<std::shared_ptr<Viewer>> viewers;
  PendingDelta pending;
  i64 sent_seq = 0;
  std::optional<Tick> first_pending_tick;
  Clock::time_point next_frame;
};

}  // namespace undercroft::hosting
