// Merges any number of ticks' changes into one delta for a region.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "proto/messages/stream.hpp"

namespace undercroft::hosting {

class PendingDelta {
 public:
  void absorb(const Changes& changes, Rect region, EventTypes types, std::size_t max_events);
  // Good until the next `clear`.
  const Delta& finish();
  void clear();

 private:
  struct Entry {
    CreatureView view;
    Cell from;             // Where it was at the last frame, or just before it came into the region.
    Ticks step_ticks = 0;  // Of its latest step.
    bool is_held = false;  // By the viewers, as of the last frame.
    bool is_in_view = false;
  };

  void note(const Changes::Changed& change, bool was_in_view, bool is_in_view);
  void list_steps();

  Delta delta_;
  std::vector<Entry> creatures_;
  boost::unordered_flat_map<CreatureId, std::size_t> creature_places_;
  boost::unordered_flat_map<i32, std::size_t> cell_places_;
  std::vector<std::shared_ptr<const Rules>> rules_;
};

}  // namespace undercroft::hosting
