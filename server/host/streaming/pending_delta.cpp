#include "server/host/streaming/pending_delta.hpp"

#include <algorithm>
#include <utility>

#include "proto/recording/chronicle.hpp"

namespace undercroft::hosting {
namespace {

// What concerns the whole game reaches every region.
bool is_seen_from(Rect region, const Event& event) {
  return event.x < 0 || (bit_of(event.type) & mark_types) != 0 || region.contains({event.x, event.y});
}

}  // namespace

void PendingDelta::note(const Changes::Changed& change, bool was_in_view, bool is_in_view) {
  if (!was_in_view && !is_in_view) return;
  const auto [place, is_new] = creature_places_.try_emplace(change.now.id, creatures_.size());
  if (is_new) creatures_.push_back({.from = change.was, .is_held = was_in_view});
  Entry& entry = creatures_[place->second];
  entry.view = change.now;
  entry.is_in_view = is_in_view;
  if (change.was != change.now.cell()) entry.step_ticks = change.step_ticks;
}

void PendingDelta::absorb(const Changes& changes, Rect region, EventTypes types, std::size_t max_events) {
  for (const auto& rules : changes.rules) {
    if (std::ranges::find(rules_, rules) == rules_.end()) rules_.push_back(rules);
  }
  for (const Changes::Changed& change : changes.creatures) {
    note(change, region.contains(change.was), region.contains(change.now.cell()));
  }
  for (const auto& [id, was] : changes.removed) {
    note({.now = {.id = id}, .was = was}, region.contains(was), false);
  }
  for (const CellView& cell : changes.cells) {
    if (!region.contains({cell.x, cell.y})) continue;
    const auto [place, is_new] = cell_places_.try_emplace((cell.y * limits::map_side) + cell.x, delta_.cells.size());
    (is_new ? delta_.cells.emplace_back() : delta_.cells[place->second]) = cell;
  }
  for (const Event& event : changes.events) {
    if ((bit_of(event.type) & types) == 0 || !is_seen_from(region, event)) continue;
    if (delta_.missed) {
      delta_.missed->to_tick = event.tick;
    } else if (delta_.events.size() < max_events) {
      delta_.events.push_back(event);
    } else {
      delta_.missed = Missed{.from_tick = event.tick, .to_tick = event.tick};
    }
  }
}

const Delta& PendingDelta::finish() {
  for (const Entry& entry : creatures_) {
    if (entry.is_in_view) {
      delta_.creatures.push_back(entry.view);
    } else if (entry.is_held) {
      delta_.removed.push_back(entry.view.id);
    }
  }
  list_steps();
  return delta_;
}

void PendingDelta::list_steps() {
  std::vector<std::pair<Step, CreatureId>> steps;
  for (const auto& [view, from, step_ticks, is_held, is_in_view] : creatures_) {
    if (!is_in_view || from == nowhere || from == view.cell()) continue;
    steps.emplace_back(Step{.dx = view.x - from.x, .dy = view.y - from.y, .ticks = step_ticks}, view.id);
  }
  std::ranges::sort(steps);
  std::vector<Steps>& entries = delta_.steps;
  for (const auto& [step, id] : steps) {
    const bool fits = !entries.empty() && entries.back().step == step && entries.back().ids.size() < max_ids_per_entry;
    if (!fits) entries.push_back({.step = step});
    entries.back().ids.push_back(id);
  }
}

void PendingDelta::clear() {
  constexpr std::size_t entries_worth_room = 512;
  if (delta_.events.size() + creatures_.size() + delta_.cells.size() > entries_worth_room) *this = PendingDelta();
  delta_.events.clear();
  delta_.creatures.clear();
  delta_.steps.clear();
  delta_.removed.clear();
  delta_.cells.clear();
  delta_.missed.reset();
  creatures_.clear();
  creature_places_.clear();
  cell_places_.clear();
  rules_.clear();
}

}  // namespace undercroft::hosting
