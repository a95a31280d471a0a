// A world's state, whole or in pieces, and the answers to questions about it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/game/simulation.hpp"
#include "proto/json/writer.hpp"

namespace undercroft {

struct StateChange {
  Tick tick = 0;
  std::string from;
  std::string to;
  std::string reason;

  static constexpr auto fields() {
    return field_table(field("tick", &StateChange::tick), field("from", &StateChange::from),
                       field("to", &StateChange::to), field("reason", &StateChange::reason));
  }
};

void write_creature(JsonWriter& out, const CreatureView& creature);
void write_event(JsonWriter& out, const Event& event);
void write_game(JsonWriter& out, const Simulation& simulation);
void write_rect_keys(JsonWriter& out, Rect rect);
void write_map_patch(JsonWriter& out, const Grid& grid, Rect patch);  // Which must lie on the map.

std::string state_json(const Simulation& simulation, i64 seq, std::optional<Rect> region, bool exact = true);
std::string inspection_json(Tick tick, const Inspection& inspection, std::span<const StateChange> transitions);
std::string rules_json(const Ruleset& rules);  // Whole, since a client knows no defaults.
std::string path_json(const std::optional<std::vector<Cell>>& path);

}  // namespace undercroft
