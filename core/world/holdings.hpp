// What a creature or the world keeps for its reactions: variables, statuses, and what has fired.
#pragma once

#include <string>
#include <vector>

#include "core/base/fields.hpp"

namespace undercroft {

// A `key` is a hash of a name in the rules, so that it stays as it is when they gain another.
struct HeldStatus {
  i64 key = 0;
  Tick since_tick = 0;
  Tick until_tick = never;
  u8 id = 0;  // Its number in the present rules. It is rebuilt from the key.

  static constexpr auto fields() {
    return field_table(field("key", &HeldStatus::key), field("since_tick", &HeldStatus::since_tick),
                       field("until_tick", &HeldStatus::until_tick));
  }
};

// When a reaction last fired for its holder, and how often it has.
struct Firing {
  i64 key = 0;
  Tick tick = 0;
  i64 count = 0;

  static constexpr auto fields() {
    return field_table(field("key", &Firing::key), field("tick", &Firing::tick), field("count", &Firing::count));
  }
};

// What a firing reads comes first.
struct Holdings {
  std::vector<i32> vars;  // In the order of its species' `vars`.
  std::vector<Firing> fired;
  Tick species_tick = 0;             // When it became its species, if that has timers.
  Tick alarm_tick = never;           // No timer or status of its is due before this. It is rebuilt, not saved.
  std::vector<HeldStatus> statuses;  // In order of name.
  std::string name;

  static constexpr auto fields() {
    return field_table(field("vars", &Holdings::vars), field("statuses", &Holdings::statuses),
                       field("fired", &Holdings::fired), field("species_tick", &Holdings::species_tick),
                       field("name", &Holdings::name));
  }
};

struct WorldHoldings {
  std::vector<i32> counters;  // In the order of the rules' `counters`.
  std::vector<Firing> fired;
  std::vector<Firing> added;  // The timers that `set_rules` has brought, by key, with the tick that each counts from.

  static constexpr auto fields() {
    return field_table(field("counters", &WorldHoldings::counters), field("fired", &WorldHoldings::fired),
                       field("added", &WorldHoldings::added));
  }
};

}  // namespace undercroft
