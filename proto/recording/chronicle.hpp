// What a world keeps of its whole past so that charts and timelines need no replay: evenly spaced samples of its
// metrics, and its rare events. Its size is bounded: when the samples fill up, every other one goes.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/game/simulation.hpp"

namespace undercroft {

inline constexpr EventTypes mark_types = bit_of(EventType::wave_start) | bit_of(EventType::wave_end) |
                                         bit_of(EventType::capture) | bit_of(EventType::rescue) |
                                         bit_of(EventType::outcome) | bit_of(EventType::extinction);

// An event that owns its texts.
struct Mark {
  Tick tick = 0;
  EventType type = EventType::move;
  CreatureId id = nobody;
  std::string species;
  i32 x = -1;
  i32 y = -1;
  i32 amount = 0;
  std::string name;

  bool operator==(const Mark&) const = default;
  [[nodiscard]] Event event() const {
    return {.tick = tick, .type = type, .id = id, .species = species, .x = x, .y = y, .amount = amount, .name = name};
  }
  static constexpr auto fields() {
    return field_table(field("tick", &Mark::tick), field("type", &Mark::type), field("id", &Mark::id),
                       field("species", &Mark::species), field("x", &Mark::x), field("y", &Mark::y),
                       field("amount", &Mark::amount), field("name", &Mark::name));
  }
};

struct Chronicle {
  static constexpr std::size_t max_samples = 512;
  static constexpr std::size_t max_marks = 500;
  static constexpr std::size_t max_columns = 8192;

  Tick every_ticks = ticks_per_second;
  std::vector<std::string> columns;  // Metric names.
  // The nth is of tick n * every_ticks: its values by column, with commas between. What is left out is 0.
  std::vector<std::string> samples;
  std::vector<Mark> marks;
  std::optional<Tick> outcome_tick;
  std::optional<Tick> engine_changed_tick;
  // The other engine left no save of that tick, so this one ran the ticks since this earlier one again.
  std::optional<Tick> rerun_from_tick;

  // Called as each tick is left behind, when no more commands can change it.
  void leave(const Simulation& simulation, Tick tick) {
    if (tick == every_ticks * std::ssize(samples)) [[unlikely]] {
      add_sample(simulation);
    }
  }
  void note(const Event& event);
  // Forgets what a replay from this tick will add again.
  void rewind_to(Tick tick);

  [[nodiscard]] bool was_rerun(Tick tick) const {
    return tick > rerun_from_tick.value_or(never) && tick <= engine_changed_tick;
  }
  [[nodiscard]] bool covers(Tick present) const { return every_ticks * std::ssize(samples) >= present; }
  [[nodiscard]] std::vector<i64> values_of(std::size_t sample) const;  // One for each column.
  [[nodiscard]] std::size_t memory_bytes() const {
    return samples.size() * (sizeof(std::string) + (3 * columns.size()));
  }

  [[nodiscard]] std::string pack() const;
  static Chronicle unpack(std::string_view packed);  // Throws Damaged.

  static constexpr auto fields() {
    using C = Chronicle;
    return field_table(field("every_ticks", &C::every_ticks).range(1, limits::safe_integer).required(),
                       field("columns", &C::columns).at_most(max_columns),
                       field("samples", &C::samples).at_most(max_samples), field("marks", &C::marks).at_most(max_marks),
                       field("outcome_tick", &C::outcome_tick).range(0, limits::safe_integer),
                       field("engine_changed_tick", &C::engine_changed_tick).range(0, limits::safe_integer),
                       field("rerun_from_tick", &C::rerun_from_tick).range(0, limits::safe_integer));
  }

 private:
  void add_sample(const Simulation& simulation);
};

}  // namespace undercroft
