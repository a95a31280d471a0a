// Metrics over time: from the chronicle where its samples will do, and otherwise by replay.
#include <algorithm>
#include <utility>

#include "proto/json/write.hpp"
#include "proto/messages/answers.hpp"
#include "server/host/queries/replay.hpp"

namespace undercroft::hosting {
namespace {

// The points of one page: the multiples of `every` from `first` to `last`, and the present if it is `last`.
struct SeriesPager {
  std::vector<std::string> metrics;
  Tick every = 1;
  Tick next = 0;
  Tick last = 0;
  bool ends_at_present = false;
  std::size_t room = 0;
  JsonWriter out;

  void move_to(Tick earliest) {
    next = (earliest + every - 1) / every * every;
    if (ends_at_present && earliest <= last) next = std::min(next, last);
  }
  [[nodiscard]] bool wants_more() const { return next <= last && room > 0; }
  [[nodiscard]] std::string finish() const {
    return to_json(
        SeriesPage{every, {{out.text()}, next <= last ? std::optional(std::to_string(next)) : std::nullopt}});
  }

  template <class WriteValue>
  void add_point(WriteValue write) {
    out.begin_object();
    out.key("tick").number(next);
    for (std::size_t i = 0; i < metrics.size(); ++i) write(out.key(metrics[i]), i);
    out.end_object();
    --room;
    move_to(next + 1);
  }
  void add_point_from(const Simulation& simulation);
};

// A metric is 0 while the rules in force lack its species.
void SeriesPager::add_point_from(const Simulation& simulation) {
  add_point([&](JsonWriter& value, std::size_t i) {
    const Metric* metric = simulation.rules()->find_metric(metrics[i]);
    if (metric == nullptr || !metric->is_text()) return value.number(metric != nullptr ? simulation.read(*metric) : 0);
    value.string(metric->measure == Measure::hash ? simulation.hash() : name_of(simulation.outcome()));
  });
}

struct Selection {
  std::vector<std::string> names;
  bool is_sampled = true;
};

Selection select_metrics(const Timeline& timeline, const std::vector<std::string>& asked) {
  const std::vector<std::string>& columns = timeline.chronicle().columns;
  Selection selection;
  const auto add = [&](const std::string& name) {
    if (name != "tick" && std::ranges::find(selection.names, name) == selection.names.end()) {
      selection.names.push_back(name);
    }
  };
  if (asked.empty()) {
    selection.names = columns;
    for (const Reading& reading : timeline.simulation().readings()) add(reading.metric->name);
  }
  for (const std::string& name : asked) {
    Mistakes mistakes;
    const Metric* metric = timeline.simulation().rules()->find_metric(name, JsonPath(mistakes));
    if (metric == nullptr && std::ranges::find(columns, name) == columns.end()) {
      throw ProblemError(bad_parameter("metrics", mistakes.front().message));
    }
    add(metric != nullptr ? metric->name : name);
    if (metric != nullptr && (metric->is_text() || metric->listing == Listing::on_request)) {
      selection.is_sampled = false;
    }
  }
  return selection;
}

std::string read_from_chronicle(SeriesPager page, const Timeline& timeline) {
  const Chronicle& chronicle = timeline.chronicle();
  std::vector<std::size_t> columns;
  for (const std::string& name : page.metrics) {
    columns.push_back(std::ranges::find(chronicle.columns, name) - chronicle.columns.begin());
  }
  while (page.wants_more()) {
    if (page.next == timeline.tick()) {
      page.add_point_from(timeline.simulation());
      continue;
    }
    const std::vector<i64> values = chronicle.values_of(page.next / chronicle.every_ticks);
    page.add_point(
        [&](JsonWriter& value, std::size_t i) { value.number(columns[i] < values.size() ? values[columns[i]] : 0); });
  }
  return page.finish();
}

}  // namespace

QueryPlan list_series(const Timeline& timeline, const SeriesQuery& query) {
  const Chronicle& chronicle = timeline.chronicle();
  Selection selection = select_metrics(timeline, query.metrics);
  const std::optional<Tick> first =
      query.page.cursor.empty() ? query.from.value_or(0) : read_cursor_number(query.page.cursor);
  if (!first) throw ProblemError(bad_cursor());

  SeriesPager page{.metrics = std::move(selection.names),
                   .every = std::clamp<Tick>(query.every.value_or(chronicle.every_ticks), 1, limits::safe_integer),
                   .last = std::min(query.to.value_or(never), timeline.tick()),
                   .ends_at_present = query.to.value_or(never) >= timeline.tick(),
                   .room = query.page.limit};
  page.move_to(std::clamp<Tick>(*first, 0, limits::safe_integer));
  if (!page.wants_more() ||
      (selection.is_sampled && page.every % chronicle.every_ticks == 0 && chronicle.covers(timeline.tick()))) {
    return read_from_chronicle(std::move(page), timeline);
  }
  const Tick base = page.next;
  const Tick until = end_of_page(timeline, base, base, page.last);
  auto visitor = [page = std::move(page), until](Replay& replay) mutable -> std::optional<std::string> {
    if (replay.tick() == page.next) page.add_point_from(replay.simulation());
    if (page.wants_more() && page.next <= until) return std::nullopt;
    return page.finish();
  };
  return ReplayJob{.plan = timeline.plan(base, until), .base = base, .visitor = std::move(visitor)};
}

}  // namespace undercroft::hosting
