// What a scenario says must happen. The batch runner checks these; the simulation never reads them.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "core/base/limits.hpp"
#include "core/rules/vocabulary.hpp"

namespace undercroft {

enum class Moment : u8 { end, always, ever };
constexpr auto names_of(Moment /*tag*/) { return names("end", "always", "ever"); }

// Matches the events that have all the given fields.
struct EventPattern {
  EventType type = EventType::move;
  std::optional<i64> tick, id, x, y, target, amount;
  std::optional<std::string> species, target_species, cause, from, to, reason, name;

  static constexpr auto fields() {
    using P = EventPattern;
    const auto text = [](std::string_view key, std::optional<std::string> P::* member, std::string_view meaning) {
      return field(key, member, meaning).at_most(limits::text_bytes);
    };
    return field_table(
        field("type", &P::type, "The event's type").required(), field("tick", &P::tick, "When it happens"),
        field("id", &P::id, "Who does it, or to whom it happens"),
        text("species", &P::species, "That creature's species"), field("x", &P::x, "The column"),
        field("y", &P::y, "The row"), field("target", &P::target, "The other party"),
        text("target_species", &P::target_species, "The other party's species"),
        field("amount", &P::amount, "How much"), text("cause", &P::cause, "Of a birth, transformation or death"),
        text("from", &P::from, "The state or species left"), text("to", &P::to, "The state or species entered"),
        text("reason", &P::reason, "Why"), text("name", &P::name, "The skill, resource, family, outcome or command"));
  }
};

struct Expectation {
  std::string note;
  std::variant<Moment, Tick> at = Moment::end;
  std::string metric;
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
        field("at", &X::at, "When the metric is read: a tick, the end, always or ever").range(0, limits::safe_integer),
        field("metric", &X::metric, "The metric to read").at_most(std::size_t{4} * limits::name_bytes),
        field("event", &X::event, "The events to count instead. With no bound there must be at least one"),
        field("from", &X::from, "The first tick that always, ever or an event looks at").range(0, limits::safe_integer),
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
