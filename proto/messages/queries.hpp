// The query of each route.
#pragma once

#include <optional>
#include <string>

#include "proto/messages/query.hpp"
#include "proto/messages/requests.hpp"

namespace undercroft {

inline constexpr i64 max_page_items = 10'000;

template <class Owner, class Member>
constexpr auto count_field(std::string_view name, Member Owner::* member, std::string_view meaning) {
  return field(name, member, meaning).range(0, limits::safe_integer);
}

// Parameters that several queries have.
template <class Q>
inline constexpr auto tick_parameter = count_field("tick", &Q::tick, "A past tick. By default the present");
template <class Q>
inline constexpr auto region_parameter = field("region", &Q::region, "X,Y,W,H: only this part of the map");
template <class Q>
inline constexpr auto scenario_parameter =
    field("scenario", &Q::scenario, "A built-in or saved scenario, in place of a body");
template <class Q>
inline constexpr auto seed_parameter = count_field("seed", &Q::seed, "Replaces the scenario's seed");
template <class Q>
inline constexpr auto ephemeral_parameter = field("ephemeral", &Q::ephemeral, "Keeps the world in memory only");
template <class Q>
inline constexpr auto span_parameters =
    field_table(count_field("from", &Q::from, "The first tick"), count_field("to", &Q::to, "The last tick, included"));

struct PageQuery {
  std::string cursor;
  std::size_t limit = 100;

  static constexpr auto fields() {
    return field_table(field("limit", &PageQuery::limit, "The most items on a page").range(1, max_page_items),
                       field("cursor", &PageQuery::cursor, "The `next_cursor` of the page before"));
  }
};

struct NewWorldQuery {
  std::optional<std::string> scenario;
  std::optional<i64> seed;
  bool ephemeral = false;

  static constexpr auto fields() {
    using Q = NewWorldQuery;
    return field_table(scenario_parameter<Q>, seed_parameter<Q>, ephemeral_parameter<Q>);
  }
};

struct UploadQuery {
  bool ephemeral = false;

  static constexpr auto fields() { return field_table(ephemeral_parameter<UploadQuery>); }
};

struct TickQuery {
  std::optional<Tick> tick;

  static constexpr auto fields() { return field_table(tick_parameter<TickQuery>); }
};

struct StateQuery {
  std::optional<Tick> tick;
  std::optional<Rect> region;

  static constexpr auto fields() { return field_table(tick_parameter<StateQuery>, region_parameter<StateQuery>); }
};

enum class StepExtra : u8 { state, changes };
constexpr auto names_of(StepExtra /*tag*/) { return names("state", "changes"); }

struct StepQuery {
  std::optional<StepExtra> with;
  std::optional<Rect> region;
  std::optional<Names> events;

  static constexpr auto fields() {
    using Q = StepQuery;
    return field_table(
        field("with", &Q::with, "`state` or `changes`: adds that to the step's answer"), region_parameter<Q>,
        field("events", &Q::events, "The event types among the changes; empty for none. By default all"));
  }
};

struct PathQuery {
  Cell from;
  Cell to;
  std::string species;

  static constexpr auto fields() {
    return field_table(field("from", &PathQuery::from, "X,Y: where the path starts").required(),
                       field("to", &PathQuery::to, "X,Y: where it ends").required(),
                       field("species", &PathQuery::species, "Who must fit through. By default a hero"));
  }
};

struct EventQuery {
  std::optional<Tick> from;
  std::optional<Tick> to;
  Names types;
  std::optional<i64> creature;
  PageQuery page;

  static constexpr auto fields() {
    using Q = EventQuery;
    return span_parameters<Q> +
           field_table(field("types", &Q::types, "Event types, such as `death,eat`. By default all"),
                       count_field("creature", &Q::creature, "Only the events whose `id` or `target` is this"),
                       field("page", &Q::page).flattened());
  }
};

struct SeriesQuery {
  std::optional<Tick> from;
  std::optional<Tick> to;
  std::optional<Tick> every;
  Names metrics;
  PageQuery page{.limit = 1000};

  static constexpr auto fields() {
    using Q = SeriesQuery;
    return span_parameters<Q> +
           field_table(
               field("every", &Q::every, "Ticks between samples. By default as stored").range(1, limits::safe_integer),
               field("metrics", &Q::metrics, "Such as `population.slime,dig_power`. By default all"),
               field("page", &Q::page).flattened());
  }
};

struct StreamQuery {
  std::optional<Rect> region;
  std::optional<Names> events;
  std::optional<i32> fps;
  std::optional<StreamForm> form;
  std::optional<i64> bytes_per_second;
  std::string token;

  static constexpr auto fields() {
    using Q = StreamQuery;
    return field_table(field("region", &Q::region,
                             "X,Y,W,H: watches only this rectangle, of at most 262,144 cells once clipped to the map. "
                             "By default the "
                             "whole map, if it is no larger"),
                       field("events", &Q::events,
                             "The event types to send, such as `death,eat`; empty for none. By default all")) +
           frame_fields<Q>() +
           field_table(field("token", &Q::token, "For clients that cannot send `Authorization: Bearer`"));
  }
};

struct SourceQuery {
  bool source = false;

  static constexpr auto fields() {
    return field_table(field("source", &SourceQuery::source, "Gives the text as it was saved, with its comments"));
  }
};

struct ValidationQuery {
  std::optional<std::string> scenario;

  static constexpr auto fields() { return field_table(scenario_parameter<ValidationQuery>); }
};

struct PreviewQuery {
  std::optional<std::string> scenario;
  std::optional<i64> seed;
  std::optional<Rect> region;

  static constexpr auto fields() {
    using Q = PreviewQuery;
    return field_table(scenario_parameter<Q>, seed_parameter<Q>, region_parameter<Q>);
  }
};

struct RunQuery {
  std::optional<std::string> scenario;
  std::optional<i64> seed;
  std::optional<Tick> ticks;

  static constexpr auto fields() {
    using Q = RunQuery;
    return field_table(scenario_parameter<Q>, seed_parameter<Q>,
                       count_field("ticks", &Q::ticks, "Replaces the scenario's `ticks`"));
  }
};

}  // namespace undercroft
