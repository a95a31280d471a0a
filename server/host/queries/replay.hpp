// Answers a question about the past by replaying it on the workers, while the world itself goes on.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "server/host/worlds/world_handle.hpp"

namespace undercroft::hosting {

// A question about one world, on that world's turn.
struct QueryContext {
  WorldHandle& world;
  const Timeline& timeline;
  std::stop_token abandoned;
  Reply<std::string> reply;
};

// Shown the replay as it opens and after each tick, until it gives an answer.
using ReplayVisitor = std::move_only_function<std::optional<OrProblem<std::string>>(Replay&)>;

void run_replay(QueryContext context, ReplayPlan plan, Listening listening, ReplayVisitor visitor);
// The same for a page that needs the ticks from `base` to `until`. If it is a long way to `base`, the next page finds a
// bookmark there.
void replay_page(QueryContext context, Tick base, Tick until, Listening listening, ReplayVisitor visitor);
// Where a page that begins at `first` must end, at `last` or before.
Tick end_of_page(const Timeline& timeline, Tick base, Tick first, Tick last);

// The tick that was asked for, or else the present. A later one is a problem.
OrProblem<Tick> tick_so_far(const Timeline& timeline, std::optional<Tick> asked);

// The questions.
void show_state(QueryContext context, const StateQuery& query);
void show_creature(QueryContext context, const CreatureQuery& query);
void show_path(QueryContext context, const PathQuery& query);
void list_events(QueryContext context, const EventQuery& query);
void list_marks(QueryContext context);
void list_series(QueryContext context, const SeriesQuery& query);
void export_scenario(QueryContext context, const std::optional<Tick>& asked);
void export_recording(QueryContext context);

// Closes `items`, which is open, and the page.
std::string finish_page(JsonWriter& out, const std::optional<std::string>& next_cursor);
std::optional<i64> read_cursor_number(std::string_view digits);
std::unexpected<Problem> bad_cursor();

}  // namespace undercroft::hosting
