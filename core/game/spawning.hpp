// Puts creatures into a world from outside: at the start, or by command.
#pragma once

#include <optional>
#include <vector>

#include "core/rules/command.hpp"
#include "core/rules/refusal.hpp"
#include "core/world/world.hpp"

namespace undercroft {

std::optional<Refused> check_fit(const Grid& grid, const Kind& kind, Cell cell);
// The same, and that no thing keeps it off the cell.
std::optional<Refused> check_way_in(const World& world, const Kind& kind, Cell cell);
std::optional<Refused> check_room_for_heroes(const World& world, i32 count);

// The terrain must stay as it is while one of these lives.
class Spawner {
 public:
  enum class Occasion : u8 { start, command };
  Spawner(World& world, Occasion occasion) : world_(world), occasion_(occasion) {}

  // The spawn must have passed `check_spawn`. With `nowhere` for its cell, each goes on a random one.
  std::optional<Refused> check(const Spawn& spawn, const Kind& kind, Cell cell);
  // Returns the first one's id.
  CreatureId apply(const Spawn& spawn, const Kind& kind, Cell cell, Slot parent = no_slot);

 private:
  Creature& place(const Spawn& spawn, const Kind& kind, Cell cell, StateId state);
  void equip(Creature& creature, const Spawn& spawn, const Kind& kind);
  bool has_floor();
  Cell random_floor();
  const std::vector<Cell>& floor();

  World& world_;
  Occasion occasion_;
  std::optional<bool> has_floor_;
  std::optional<std::vector<Cell>> floor_;
};

}  // namespace undercroft
