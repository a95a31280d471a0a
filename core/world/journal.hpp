// What has happened and changed, kept only while someone listens. It has no effect on the world.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/rules/rules.hpp"
#include "core/world/creature.hpp"
#include "core/world/event.hpp"

namespace undercroft {

using EventSink = std::function<void(std::span<const Event>)>;

struct Journal {
  struct Touched {
    CreatureId id;
    Slot slot;
    Cell was;
  };

  EventTypes wanted_events = 0;
  bool wants_changes = false;
  EventSink spill;
  std::vector<Event> events;
  std::vector<Touched> creatures;
  std::vector<Cell> cells;
  std::vector<bool> is_cell_noted;
  std::vector<std::shared_ptr<const Rules>> replaced_rules;  // Which older events point into.

  Event& add_event() {
    constexpr std::size_t events_before_spill = 4096;
    if (events.size() >= events_before_spill && spill) {
      spill(events);
      events.clear();
    }
    static constinit const Event
        blank;  // Copying it is quicker than the string instruction that would clear a new one.
    return events.emplace_back(blank);
  }
};

}  // namespace undercroft
