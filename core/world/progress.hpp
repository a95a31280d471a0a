// The state of a world beside its ground and creatures: the clock, the books and the game.
#pragma once

#include <array>

#include "core/base/geometry.hpp"
#include "core/base/limits.hpp"
#include "core/base/random.hpp"
#include "core/world/books.hpp"

namespace undercroft {

struct Rally {
  i32 attack = 0;
  Tick until_tick = 0;

  static constexpr auto fields() {
    return field_table(field("attack", &Rally::attack), field("until_tick", &Rally::until_tick));
  }
};

struct Progress {
  Tick tick = 0;
  Random random;
  i64 actions = 0;
  CreatureId last_id = nobody;
  i64 arrivals = 0;
  std::array<i64, count_of<EventType>> events{};
  Book nutrient;
  Book mana;
  i64 layout = 0;  // Counts changes to the terrain and to the king's place.
  i64 dig_power = 0;
  i32 wave = 0;  // How many have entered.
  bool wave_active = false;
  Tick wave_tick = 0;
  Outcome outcome = Outcome::undecided;
  Cell entrance = nowhere;
  Cell king = nowhere;
  CreatureId carrier = nobody;
  std::array<Rally, limits::sides> rallies{};

  Book& book(Resource resource) { return resource == Resource::nutrient ? nutrient : mana; }
  [[nodiscard]] const Book& book(Resource resource) const { return resource == Resource::nutrient ? nutrient : mana; }

  static constexpr auto fields() {
    using P = Progress;
    return field_table(field("tick", &P::tick), field("random", &P::random), field("actions", &P::actions),
                       field("last_id", &P::last_id), field("arrivals", &P::arrivals), field("events", &P::events),
                       field("nutrient", &P::nutrient), field("mana", &P::mana), field("layout", &P::layout),
                       field("dig_power", &P::dig_power), field("wave", &P::wave),
                       field("wave_active", &P::wave_active), field("wave_tick", &P::wave_tick),
                       field("outcome", &P::outcome), field("entrance", &P::entrance), field("king", &P::king),
                       field("carrier", &P::carrier), field("rallies", &P::rallies));
  }
};

}  // namespace undercroft
