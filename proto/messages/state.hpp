// A world's state, whole or in pieces, and the answers to questions about it. These views point into the simulation, so
// they are written before it next changes.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "proto/json/metrics.hpp"
#include "proto/messages/values.hpp"

namespace undercroft {

struct GameView {
  static constexpr std::string_view meaning = "The game as a whole, whatever the region";
  static constexpr std::size_t listed_heroes = 32;
  Status status;
  std::optional<NextWave> next_wave;
  std::vector<UpgradeView> upgrades;
  std::vector<CreatureView> heroes;

  bool operator==(const GameView&) const = default;
  static constexpr auto fields() {
    return field_table(field("status", &GameView::status).flattened(),
                       field("next_wave", &GameView::next_wave, "Who comes at next_wave_tick"),
                       field("upgrades", &GameView::upgrades),
                       field("heroes", &GameView::heroes, "The first 32 by id").at_most(listed_heroes));
  }
};

// One of a map's lists, which is written straight from the grid.
template <class Item>
struct MapLayer {
  using Shape = std::vector<Item>;
  void (*write_items)(JsonWriter& out, const Grid& grid, Rect patch) = nullptr;
  const Grid* grid = nullptr;
  Rect patch;

  void write(JsonWriter& out) const {
    out.begin_array();
    write_items(out, *grid, patch);
    out.end_array();
  }
};

struct MapPatch {
  static constexpr std::string_view meaning = "A rectangle of the map. The lists of numbers run row by row";
  Region region;
  MapLayer<std::string> rows;
  MapLayer<i64> nutrient, mana, lichen;

  static constexpr auto fields() {
    return field_table(
        field("region", &MapPatch::region).flattened(),
        field("rows", &MapPatch::rows,
              "The terrain: # soil, X bedrock, . floor, _ crawlway. The entrance and the king are in `game`"),
        field("nutrient", &MapPatch::nutrient), field("mana", &MapPatch::mana),
        field(
            "lichen", &MapPatch::lichen,
            "The tick from which each cell's lichen is grown, or -1. Empty, standing for all -1, on a map with none"));
  }
};

struct StateView {
  static constexpr std::string_view meaning = "A world, or a region of it, at one tick";
  i64 seq = 0;
  Tick tick = 0;
  std::string hash;
  bool exact = true;
  i32 width = 0;
  i32 height = 0;
  GameView game;
  Metrics metrics;
  MapPatch map;
  std::vector<CreatureView> creatures;

  static constexpr auto fields() {
    using S = StateView;
    return moment_fields<S>() +
           field_table(
               field("hash", &S::hash, "Of the whole world"),
               field("exact", &S::exact, "False for a past tick that another engine ran, and may have run otherwise"),
               field("width", &S::width), field("height", &S::height), field("game", &S::game),
               field("metrics", &S::metrics), field("map", &S::map, "The region, clipped to the map"),
               field("creatures", &S::creatures, "In order of id"));
  }
};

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

struct InspectionView {
  static constexpr std::string_view meaning = "A creature, and why it does what it does";
  Tick tick = 0;
  CreatureView creature;
  Inspection inspection;
  std::span<const StateChange> transitions;

  static constexpr auto fields() {
    using I = InspectionView;
    return field_table(field("tick", &I::tick), field("creature", &I::creature).flattened(),
                       field("inspection", &I::inspection).flattened(),
                       field("transitions", &I::transitions, "Its last few changes of state, oldest first"));
  }
};

struct PathView {
  std::optional<i64> length;
  std::span<const Cell> cells;

  static constexpr auto fields() {
    return field_table(field("length", &PathView::length, "In steps. Null when there is no path"),
                       field("cells", &PathView::cells, "Both ends included"));
  }
};

GameView game_of(const Simulation& simulation);
MapPatch map_patch_of(const Grid& grid, Rect patch);  // Which must lie on the map.

void write_event(JsonWriter& out, const Event& event);
std::string state_json(const Simulation& simulation, i64 seq, std::optional<Rect> region, bool exact = true);
std::string inspection_json(Tick tick, const Inspection& inspection, std::span<const StateChange> transitions);
std::string rules_json(const Ruleset& rules);  // Whole, since a client knows no defaults.
std::string path_json(const std::optional<std::vector<Cell>>& path);

}  // namespace undercroft
