// Questions about a world. Each is first put to its timeline, on its strand. One about the past is then answered by a
// replay on the request workers, while the world itself goes on.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>

#include "server/host/worlds/world_handle.hpp"

namespace undercroft::hosting {

// Shown the replay as it opens and after each tick, until it gives an answer.
using ReplayVisitor = std::move_only_function<std::optional<std::string>(Replay&)>;

struct ReplayJob {
  ReplayPlan plan;
  Tick base = 0;        // The first tick that it needs to see. Bookmarks are left on the way there.
  Listening listening;  // Its `spill` is given every event, and those of a tick before the visitor sees that tick.
  ReplayVisitor visitor;
};

// The answer, or how to find it.
using QueryPlan = std::variant<std::string, ReplayJob>;
using Question = std::function<QueryPlan(const Timeline&)>;

Task<std::string> run_query(std::shared_ptr<WorldHandle> world, Call call, Question question);

// Where a page that begins at `first` must end, at `last` or before.
Tick end_of_page(const Timeline& timeline, Tick base, Tick first, Tick last);

// The tick that was asked for, or else the present. A later one is a problem.
Tick tick_so_far(const Timeline& timeline, std::optional<Tick> asked);

// The questions. They throw ProblemError.
QueryPlan show_state(const Timeline& timeline, const StateQuery& query);
QueryPlan show_rules(const Timeline& timeline, const std::optional<Tick>& asked);
QueryPlan show_creature(const Timeline& timeline, const CreatureQuery& query);
QueryPlan show_path(const Timeline& timeline, const PathQuery& query);
QueryPlan list_events(const Timeline& timeline, const EventQuery& query);
QueryPlan list_marks(const Timeline& timeline);
QueryPlan list_series(const Timeline& timeline, const SeriesQuery& query);
QueryPlan export_scenario(const Timeline& timeline, const std::optional<Tick>& asked);
QueryPlan export_recording(const Timeline& timeline);

// `items` were written one after another, with no brackets.
std::string finish_page(const JsonWriter& items, std::optional<std::string> next_cursor);
std::optional<i64> read_cursor_number(std::string_view digits);
std::unexpected<Problem> bad_cursor();

}  // namespace undercroft::hosting
