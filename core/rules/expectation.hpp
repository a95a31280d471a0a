// What a scenario says must happen. The batch runner checks these; the simulation never reads them.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "core/base/limits.hpp"
#include "core/rules/event_pattern.hpp"

namespace undercroft {

enum class Moment : u8 { end, always, ever, mean };
constexpr auto names_of(Moment /*tag*/) { return names("end", "always", "ever", "mean"); }

struct Expectation {
  std::string note;
  std::variant<Moment, Tick> at = Moment::end;
  std::string metric;
  std::string minus;
  std::string percent_of;
  std::optional<CreatureId> id;
  std::optional<i32> x;
  std::optional<i32> y;
  std::optional<Group> species;
  Boxed<Conditions> when;
  std::optional<EventPattern> event;
  std::optional<Tick> from;
  std::optional<Tick> by;
  std::optional<std::variant<i64, std::string>> equals;
  std::optional<i64> min;
  std::optional<i64> max;
  std::optional<i32> seeds;
  std::optional<i32> min_percent;
  std::optional<i32> max_percent;

  [[nodiscard]] bool is_at(Moment moment) const { return at == decltype(at){moment}; }

  static constexpr auto fields() {
    using X = Expectation;
    return field_table(
        field("note", &X::note, "What it shows, for people").at_most(limits::text_bytes),
        field("at", &X::at, "When it is read: a tick, the end, always, ever, or its mean over time")
            .range(0, limits::safe_integer),
        field("metric", &X::metric, "The metric to read or, with id or x and y, the field of that creature or cell")
            .at_most(std::size_t{4} * limits::name_bytes),
        field("minus", &X::minus, "A metric to take from it").at_most(std::size_t{4} * limits::name_bytes),
        field("percent_of", &X::percent_of, "A metric that it is read as a percentage of")
            .at_most(std::size_t{4} * limits::name_bytes),
        field("id", &X::id, "The creature that it is about").range(1, limits::safe_integer),
        field("x", &X::x, "The column of the cell that it is about").range(0, limits::map_side - 1),
        field("y", &X::y, "The row of that cell").range(0, limits::map_side - 1),
        field("species", &X::species, "A group whose living members are counted instead").at_most(limits::species),
        field("when", &X::when,
              "Conditions on each of those, or on the creature, the cell or the world. What meets them is counted"),
        field("event", &X::event, "The events to count instead. With no bound there must be at least one"),
        field("from", &X::from, "The first tick that always, ever, mean or an event looks at")
            .range(0, limits::safe_integer),
        field("by", &X::by, "The last such tick").range(0, limits::safe_integer),
        field("equals", &X::equals, "The exact value or count").at_most(limits::name_bytes),
        field("min", &X::min, "The least"), field("max", &X::max, "The most"),
        field("seeds", &X::seeds, "Checks it on this many seeds, counting up from the scenario's").range(1, 10'000),
        field("min_percent", &X::min_percent, "The least share of those seeds that it holds on. By default all")
            .range(0, 100, "%"),
        field("max_percent", &X::max_percent, "The most").range(0, 100, "%"));
  }
};

}  // namespace undercroft
