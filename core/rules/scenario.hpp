// A scenario as it is written, with its rules resolved: a live world, a batch input and a regression test in one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/rules/command.hpp"
#include "core/rules/expectation.hpp"
#include "core/rules/ruleset.hpp"
#include "core/rules/wave.hpp"

namespace undercroft {

enum class Layout : u8 { solid, open, maze, caves, rooms };
constexpr auto names_of(Layout /*tag*/) { return names("solid", "open", "maze", "caves", "rooms"); }

struct Generator {
  Layout kind = Layout::solid;
  i32 width = 61;
  i32 height = 41;
  i32 spacing_cells = 2;
  i32 loops_percent = 0;
  i32 chambers_percent = 0;

  static constexpr auto fields() {
    using G = Generator;
    return field_table(
        field("kind", &G::kind, "solid is an entrance shaft in soil. Each kind has an entrance in its top row")
            .required(),
        field("width", &G::width, "Columns").range(3, limits::map_side, "cells"),
        field("height", &G::height, "Rows").range(3, limits::map_side, "cells"),
        field("spacing_cells", &G::spacing_cells, "How far apart a maze's corridors are").range(2, 64, "cells"),
        field("loops_percent", &G::loops_percent, "The share of a maze's other walls that are opened")
            .range(0, 100, "%"),
        field("chambers_percent", &G::chambers_percent, "The share of a maze's crossings widened to 3 x 2")
            .range(0, 100, "%"));
  }
};

struct Patch {
  i32 x = 0;
  i32 y = 0;
  i32 width = 1;
  i32 height = 1;
  std::optional<Terrain> terrain;
  std::optional<Range> nutrient;
  std::optional<Range> mana;
  std::optional<Range> lichen;

  static constexpr auto fields() {
    return cell_fields<Patch>() +
           field_table(
               field("width", &Patch::width, "Columns covered").range(1, limits::map_side, "cells"),
               field("height", &Patch::height, "Rows covered").range(1, limits::map_side, "cells"),
               field("terrain", &Patch::terrain, "Replaces the terrain"),
               field("nutrient", &Patch::nutrient, "In each soil block").range(0, limits::block_amount, "units"),
               field("mana", &Patch::mana, "In each soil block").range(0, limits::block_amount, "units"),
               field("lichen", &Patch::lichen, "On each floor cell, as for the map")
                   .range(-limits::wait_ticks, limits::wait_ticks, "ticks"));
  }
};

struct Map {
  std::vector<std::string> rows;
  std::optional<Generator> generate;
  Range nutrient;
  Range mana;
  i32 fertile_percent = 100;
  std::optional<Range> lichen;
  std::vector<Patch> cells;
  std::optional<Cell> entrance;
  std::optional<Cell> king;

  static constexpr auto fields() {
    return field_table(
        field("rows", &Map::rows, "The terrain: # soil, X bedrock, . floor, _ crawlway, E entrance, K king")
            .at_most(limits::map_side),
        field("generate", &Map::generate, "Seeded terrain, in place of rows"),
        field("nutrient", &Map::nutrient, "In each soil block").range(0, limits::block_amount, "units"),
        field("mana", &Map::mana, "In each soil block").range(0, limits::block_amount, "units"),
        field("fertile_percent", &Map::fertile_percent, "The share of blocks that get those amounts")
            .range(0, 100, "%"),
        field("lichen", &Map::lichen, "Puts lichen on all floor, grown at this tick. 0 or less is grown already")
            .range(-limits::wait_ticks, limits::wait_ticks, "tick"),
        field("cells", &Map::cells, "Changes to cells or rectangles, applied in order"),
        field("entrance", &Map::entrance, "The entrance, in place of an E").range(0, limits::map_side - 1),
        field("king", &Map::king, "The king, in place of a K").range(0, limits::map_side - 1));
  }
};

enum class BaseRules : u8 { classic, living, none };
constexpr auto names_of(BaseRules /*tag*/) { return names("classic", "living", "none"); }

struct Scenario {
  i32 version = 1;
  std::string name;
  std::string description;
  i64 seed = 1;
  Tick ticks = 72'000;
  Map map;
  BaseRules ruleset = BaseRules::classic;
  Ruleset rules;
  std::vector<Spawn> creatures;
  std::vector<Wave> waves;
  std::vector<TimedCommand> commands;
  std::vector<Expectation> expect;

  static constexpr auto fields() {
    using S = Scenario;
    return field_table(
        field("version", &S::version, "The version of this format").range(1, 1),
        field("name", &S::name, "A title").at_most(limits::text_bytes),
        field("description", &S::description, "What to watch for").at_most(limits::text_bytes),
        field("seed", &S::seed, "Decides all that is random").range(0, limits::safe_integer),
        field("ticks", &S::ticks, "Batch runs stop here, or at an outcome").range(0, limits::safe_integer, "ticks"),
        field("map", &S::map, "The ground").required(),
        field("ruleset", &S::ruleset, "The rules to start from. With none, only those in this file apply"),
        field("rules", &S::rules, "A merge patch over that ruleset"),
        field("creatures", &S::creatures, "Who is there at the start. Ids count up from 1 in this order"),
        field("waves", &S::waves, "Parties of heroes, in order of time").at_most(limits::waves),
        field("commands", &S::commands, "Commands to give on the way"),
        field("expect", &S::expect, "What `undercroft test` checks"));
  }
};

}  // namespace undercroft
