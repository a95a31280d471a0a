// Past events are not kept: each page replays the ticks that it covers.
#include <algorithm>
#include <functional>
#include <memory>
#include <utility>

#include <fmt/format.h>

#include "proto/messages/state.hpp"
#include "server/host/queries/replay.hpp"

namespace undercroft::hosting {
namespace {

// A page ends after a few seconds' replay, even if it has found nothing.
constexpr i64 page_budget_actions = 30'000'000;

// A place among the matching events, spelt TICK.SKIPPED.
struct Position {
  Tick tick = 0;
  i64 skipped = 0;
};

std::optional<Position> read_position(std::string_view cursor) {
  const std::size_t dot = cursor.find('.');
  if (dot == std::string_view::npos) return std::nullopt;
  const auto tick = read_cursor_number(cursor.substr(0, dot));
  const auto skipped = read_cursor_number(cursor.substr(dot + 1));
  return tick && skipped ? std::optional(Position{*tick, *skipped}) : std::nullopt;
}

struct EventPager {
  Position start;
  Tick last_tick = 0;       // Of the query.
  Tick last_page_tick = 0;  // That this replay can be trusted for.
  EventTypes types = 0;
  std::optional<CreatureId> creature;
  std::size_t room = 0;
  JsonWriter out;
  Position next;  // Of the next matching event. It stays at the first that the page has no room for.
  bool is_full = false;
  std::optional<i64> first_work;

  void take(std::span<const Event> events) {
    for (const Event& event : events) {
      if (is_full || event.tick < start.tick || !matches(event)) continue;
      if (event.tick != next.tick) next = {.tick = event.tick};
      if (next.tick > start.tick || next.skipped >= start.skipped) {
        is_full = room == 0;
        if (is_full) continue;
        --room;
        write_event(out, event);
      }
      ++next.skipped;
    }
  }

  std::optional<std::string> finish_if_through(const Replay& replay) {
    const Tick tick = replay.tick();
    if (is_full) return finish_page(out, fmt::format("{}.{}", next.tick, next.skipped));
    if (tick < start.tick) return std::nullopt;
    if (tick >= last_tick) return finish_page(out, std::nullopt);
    const i64 work = tick + replay.simulation().actions();
    first_work = first_work.value_or(work);
    if (tick < last_page_tick && work - *first_work < page_budget_actions) return std::nullopt;
    return finish_page(out, fmt::format("{}.0", tick + 1));
  }

  [[nodiscard]] bool matches(const Event& event) const {
    return (bit_of(event.type) & types) != 0 && (!creature || event.id == creature || event.target == creature);
  }
};

}  // namespace

QueryPlan list_events(const Timeline& timeline, const EventQuery& query) {
  const EventTypes types = query.types.empty() ? all_events : or_throw(read_event_types(query.types, "types"));
  const std::optional<Position> start =
      query.page.cursor.empty() ? Position{.tick = query.from.value_or(0)} : read_position(query.page.cursor);
  if (!start) throw ProblemError(bad_cursor());

  EventPager pager{.start = *start,
                   .last_tick = std::min(query.to.value_or(never), timeline.tick()),
                   .types = types,
                   .creature = query.creature,
                   .room = query.page.limit};
  if (start->tick > pager.last_tick) return finish_page(pager.out, std::nullopt);
  // A keyframe comes after the events of its own tick.
  const Tick base = start->tick - 1;
  const Tick until = end_of_page(timeline, base, start->tick, pager.last_tick);
  pager.last_page_tick = until;
  const auto shared = std::make_shared<EventPager>(std::move(pager));
  return ReplayJob{.plan = timeline.plan(base, until),
                   .base = base,
                   .listening = {.events = types, .spill = std::bind_front(&EventPager::take, shared)},
                   .visitor = std::bind_front(&EventPager::finish_if_through, shared)};
}

QueryPlan list_marks(const Timeline& timeline) {
  JsonWriter out;
  for (const Mark& mark : timeline.chronicle().marks) write_event(out, mark.event());
  return finish_page(out, std::nullopt);
}

}  // namespace undercroft::hosting
