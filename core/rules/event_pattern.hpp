// A filter of events, for expectations and reactions.
#pragma once

#include <optional>
#include <string>

#include "core/rules/conditions.hpp"

namespace undercroft {

// Matches the events that have all the given fields.
struct EventPattern {
  EventType type = EventType::move;
  std::optional<Wanted> tick, id, x, y, target, amount;
  std::optional<Group> species, target_species;
  std::optional<std::string> cause, from, to, reason, name, text;

  static constexpr auto fields() {
    using P = EventPattern;
    const auto words = [](std::string_view key, std::optional<std::string> P::* member, std::string_view meaning) {
      return field(key, member, meaning).at_most(limits::text_bytes);
    };
    return field_table(
        field("type", &P::type, "The event's type").required(), field("tick", &P::tick, "When it happens"),
        field("id", &P::id, "Who does it, or to whom it happens"),
        field("species", &P::species, "A group that this creature is in").at_most(limits::species),
        field("x", &P::x, "The column"), field("y", &P::y, "The row"), field("target", &P::target, "The other party"),
        field("target_species", &P::target_species, "A group that the other party is in").at_most(limits::species),
        field("amount", &P::amount, "How much"), words("cause", &P::cause, "Of a birth, transformation or death"),
        words("from", &P::from, "The state or species left"), words("to", &P::to, "The state or species entered"),
        words("reason", &P::reason, "Why, or by which reaction"),
        words("name", &P::name, "The skill, resource, family, outcome, command, status, variable or signal"),
        words("text", &P::text, "What is said"));
  }
};

}  // namespace undercroft
