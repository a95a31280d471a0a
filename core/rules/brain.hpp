// A brain as it is written: named states, each with one behaviour and ordered transitions.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/rules/behaviours.hpp"
#include "core/rules/reaction.hpp"

namespace undercroft {

// The states that `order` with a `step`, and `act`, put a creature in.
inline constexpr std::string_view controlled_state = "controlled";
inline constexpr std::string_view played_state = "played";

struct Transition {
  Conditions when;
  std::string to;
  bool back = false;

  static constexpr auto fields() {
    return field_table(field("when", &Transition::when, "Conditions that must all hold"),
                       field("to", &Transition::to, "The next state").at_most(limits::name_bytes),
                       field("back", &Transition::back, "In place of to: the state that it was in before"));
  }
};

struct State {
  BehaviourSettings behaviour;
  bool fights = true;
  std::vector<Transition> transitions;
  std::vector<ThenCommand> enter, exit;
  Named<Reaction> reactions;

  static constexpr auto fields() {
    return field_table(
        field("do", &State::behaviour, "The behaviour, whose settings stand beside it").flattened().required(),
        field("fights", &State::fights, "Whether a monster strikes an enemy in reach before anything else"),
        field("transitions", &State::transitions, "Tested in order, on waking and when the behaviour ends")
            .at_most(limits::transitions),
        field("enter", &State::enter, "Commands for when it comes into this state").at_most(limits::then_commands),
        field("exit", &State::exit, "Commands for when it goes to another").at_most(limits::then_commands),
        field("reactions", &State::reactions, "Those that it has while in this state").at_most(limits::reactions));
  }
};

struct Brain {
  std::string start;
  Named<State> states;

  static constexpr auto fields() {
    return field_table(
        field("start", &Brain::start, "The first state. Needed when there are several").at_most(limits::name_bytes),
        field("states", &Brain::states, "The states by name. With none, the creature idles").at_most(limits::states));
  }
};

}  // namespace undercroft
