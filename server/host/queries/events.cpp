// Past events are not kept: each page replays the ticks that it covers.
#include <algorithm>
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
  Changes changes;
  std::optional<i64> first_work;

  std::optional<std::string> operator()(Replay& replay) {
    replay.simulation().take_changes(changes);
    const Tick tick = replay.tick();
    if (tick < start.tick) return std::nullopt;
    i64 seen = 0;
    for (const Event& event : changes.events) {
      if (!matches(event) || (seen++ < start.skipped && tick == start.tick)) continue;
      if (room == 0) return finish_page(out, fmt::format("{}.{}", tick, seen - 1));
      --room;
      write_event(out, event);
    }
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
  return replay_page(timeline, base, until, {.events = types}, std::move(pager));
}

QueryPlan list_marks(const Timeline& timeline) {
  JsonWriter out;
  for (const Mark& mark : timeline.chronicle().marks) write_event(out, mark.event());
  return finish_page(out, std::nullopt);
}

}  // namespace undercroft::hosting
