// What each type of event means, and what it says beyond who and where, for the contracts and the manual.
#pragma once

#include <string_view>

#include "core/rules/vocabulary.hpp"

namespace undercroft {

constexpr std::string_view meaning_of(EventType type) {
  switch (type) {
    case EventType::move:
      return "A creature stepped to `x`, `y`";
    case EventType::birth:
      return "A creature came into the world, by a `cause`. `target` is its parent";
    case EventType::death:
      return "A creature died, of a `cause`. `target` is its killer";
    case EventType::transform:
      return "A creature turned `from` one species `to` another";
    case EventType::eat:
      return "A creature ate `target`, a meal of `amount` HP";
    case EventType::graze:
      return "A creature ate lichen, a meal of `amount` HP";
    case EventType::exchange:
      return "A creature took `amount` of the resource `name` from a block or, below 0, gave it";
    case EventType::attack:
      return "A creature hit `target` for `amount` HP";
    case EventType::skill:
      return "A creature used the skill `name`, first on `target`";
    case EventType::state:
      return "A brain went `from` one state `to` another, for a `reason`";
    case EventType::no_path:
      return "A search for a path failed, in the state `name`";
    case EventType::nest:
      return "A creature made its nest";
    case EventType::dig:
      return "A block was dug";
    case EventType::poke:
      return "The keeper poked a creature";
    case EventType::upgrade:
      return "The family `name` rose to the level `amount`";
    case EventType::place_king:
      return "The king was put on a cell";
    case EventType::capture:
      return "A hero seized the king";
    case EventType::rescue:
      return "The king's carrier lost him";
    case EventType::leave:
      return "A hero left by the entrance";
    case EventType::wave_start:
      return "The wave numbered `amount` entered";
    case EventType::wave_end:
      return "That wave is over";
    case EventType::outcome:
      return "The game was decided, as `name` says";
    case EventType::extinction:
      return "The last of a family of monsters is gone";
    case EventType::suppressed:
      return "A birth did not happen, at the limit on creatures";
    case EventType::refused:
      return "The scenario's command `name` was refused, for a `reason`";
  }
  return {};
}

}  // namespace undercroft
