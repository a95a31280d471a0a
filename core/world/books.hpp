// The accounts of nutrient, mana and lives.
#pragma once

#include <array>
#include <string>

#include "core/rules/vocabulary.hpp"

namespace undercroft {

// At every tick, soil + carried + lost = initial + brought + granted.
struct Book {
  i64 soil = 0;
  i64 carried = 0;
  i64 lost = 0;
  i64 initial = 0;
  i64 brought = 0;
  i64 granted = 0;

  static constexpr auto fields() {
    return field_table(field("soil", &Book::soil), field("carried", &Book::carried), field("lost", &Book::lost),
                       field("initial", &Book::initial), field("brought", &Book::brought),
                       field("granted", &Book::granted));
  }
};

// One species' record. population = placed + births + transforms_in - transforms_out - deaths - departures.
struct Tally {
  i64 population = 0;
  i64 meals = 0;
  i64 placed = 0;
  i64 transforms_in = 0;
  i64 transforms_out = 0;
  i64 departures = 0;
  i64 dealt_hp = 0;
  i64 taken_hp = 0;
  i32 level = 0;
  std::array<i64, count_of<BirthCause>> births{};
  std::array<i64, count_of<DeathCause>> deaths{};
  std::array<i64, count_of<Obstacle>> blocked{};

  bool operator==(const Tally&) const = default;
  static constexpr auto fields() {
    return field_table(field("population", &Tally::population), field("meals", &Tally::meals),
                       field("placed", &Tally::placed), field("transforms_in", &Tally::transforms_in),
                       field("transforms_out", &Tally::transforms_out), field("departures", &Tally::departures),
                       field("level", &Tally::level), field("births", &Tally::births), field("deaths", &Tally::deaths),
                       field("blocked", &Tally::blocked), field("dealt_hp", &Tally::dealt_hp),
                       field("taken_hp", &Tally::taken_hp));
  }
};

}  // namespace undercroft
