// Something that happened. Fields at their default do not apply, and are not written.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/rules/vocabulary.hpp"

namespace undercroft {

// Its texts point into the rules, which `Changes` keeps alive.
struct Event {
  Tick tick = 0;
  EventType type = EventType::move;
  CreatureId id = nobody;
  std::string_view species;
  i32 x = -1;
  i32 y = -1;
  CreatureId target = nobody;
  std::string_view target_species;
  i32 amount = 0;
  std::string_view cause;
  std::string_view from;
  std::string_view to;
  std::string_view reason;
  std::string_view name;
  std::string_view text;
  std::shared_ptr<const std::string> words;  // Holds a name or text that came with a command from outside.

  static constexpr auto fields() {
    return field_table(
               field("tick", &Event::tick, "When it happened").required(),
               field("type", &Event::type, "What happened").required(),
               field("id", &Event::id, "Who did it, or to whom it happened"),
               field("species", &Event::species, "That creature's species"),
               field("x", &Event::x, "Where: the creature's cell, or the block dug or exchanged with"),
               field("y", &Event::y),
               field("target", &Event::target, "The other party: prey, victim, killer or parent"),
               field("target_species", &Event::target_species),
               field("amount", &Event::amount,
                     "HP dealt or gained; units taken (or, below 0, given); a wave's number; a level"),
               field("cause", &Event::cause, "Of a birth, transformation or death"),
               field("from", &Event::from, "The state or species left"),
               field("to", &Event::to, "The state or species entered"),
               field("reason", &Event::reason,
                     "The reaction that caused it, or else why a state changed or a command was refused"),
               field("name", &Event::name, "The skill, resource, family, outcome, command, status, variable or signal"),
               field("text", &Event::text, "What was said"))
        .omissible();
  }
};

}  // namespace undercroft
