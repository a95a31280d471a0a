// A world as a stack of planes, each a number for every cell. They follow the world's changes, so keeping them up to
// date costs what happens, not the area.
#pragma once

#include <expected>
#include <memory>
#include <queue>
#include <span>
#include <string>
#include <vector>

#include "core/game/simulation.hpp"

namespace undercroft {

struct Plane {
  enum class Shows : u8 {
    terrain,
    nutrient,
    mana,
    lichen,
    entrance,
    king,
    leader,
    leader_hp,
    leader_mana,
    count,
    hp,
    metric
  };

  Shows shows = Shows::terrain;
  SpeciesSet species;
  const Metric* metric = nullptr;
};

// The ground, the heroes, and each other family that could come to be in this world.
std::vector<std::string> default_planes(const Simulation& simulation);
// An unknown name is reported at its index, and its plane stays empty.
std::vector<Plane> find_planes(const Rules& rules, std::span<const std::string> names, const JsonPath& place);

class Planes {
 public:
  Planes(const Simulation& simulation, std::span<const std::string> names);

  // False if the rules have changed, and the planes must be made again.
  [[nodiscard]] bool follow(const Simulation& simulation, const BriefChanges& changes);
  // Plane by plane and row by row. What lies off the map reads as 0.
  void copy(const Simulation& simulation, Rect region, std::span<i32> out);

 private:
  using Regrowth = std::pair<Tick, u32>;

  [[nodiscard]] u32 index(Cell cell) const { return static_cast<u32>((cell.y * bounds_.width) + cell.x); }
  [[nodiscard]] u32* values_of(std::size_t plane) { return &values_[plane * area_]; }
  void show_ground(const Simulation& simulation, std::span<const Cell> cells);
  void show(const BriefCreature& body);
  void count(const BriefCreature& body, i32 sign);
  void mark(std::size_t plane, std::optional<Cell> cell, i32 value);
  void show_game(const Simulation& simulation);

  std::shared_ptr<const Rules> rules_;
  std::vector<Plane> planes_;
  Rect bounds_;
  std::size_t area_;
  std::vector<u32> values_;  // Unsigned, so that a sum of HP which wraps comes right again.
  std::vector<std::vector<u32>> planes_by_species_;
  std::vector<BriefCreature> bodies_;  // By slot, as they are counted.
  std::priority_queue<Regrowth, std::vector<Regrowth>, std::greater<>> regrowth_;
  std::vector<std::optional<Cell>> marked_;  // By plane: the one cell that it marks.
};

}  // namespace undercroft
