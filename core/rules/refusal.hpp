// Why the rules turn a command down.
#pragma once

#include <string>

#include "core/base/mistake.hpp"
#include "core/base/names.hpp"

namespace undercroft {

enum class Refusal : u8 {
  invalid,
  outside_map,
  not_soil,
  out_of_reach,
  no_dig_power,
  nothing_to_poke,
  wave_in_progress,
  no_wave_left,
  no_entrance,
  unreachable,
  max_level,
  game_over,
  no_such_creature,
  no_room,
  occupied,
  on_a_trail,
  too_many,
  in_use,
  unsuited,
  under_orders,
  no_target,
  no_mana,
  dragging,
  king_taken,
  unlucky,
};
constexpr auto names_of(Refusal /*tag*/) {
  return names("invalid", "outside_map", "not_soil", "out_of_reach", "no_dig_power", "nothing_to_poke",
               "wave_in_progress", "no_wave_left", "no_entrance", "unreachable", "max_level", "game_over",
               "no_such_creature", "no_room", "occupied", "on_a_trail", "too_many", "in_use", "unsuited",
               "under_orders", "no_target", "no_mana", "dragging", "king_taken", "unlucky");
}

struct Refused {
  Refusal code = Refusal::invalid;
  std::string message;
  Mistakes mistakes;  // For `invalid`, which is bad input such as an unknown species. Pointers are into the command.
};

}  // namespace undercroft
