// A running world. It is used by one thread at a time, and no const call changes what happens next.
#pragma once

#include <expected>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/game/views.hpp"
#include "core/rules/blueprint.hpp"
#include "core/rules/refusal.hpp"
#include "core/world/grid.hpp"

namespace undercroft {

struct Keyframe;

// What to record from the start, so that the events of tick 0 are not missed.
struct Listening {
  EventTypes events = 0;
  bool changes = false;  // To creatures and cells.
  // One tick can have millions of events. If this is set, it takes them a few thousand at a time as they pile up, and
  // the changes hold only the rest. It is called in the middle of a tick, so it must not use the simulation.
  std::function<void(std::span<const Event>)> spill;
};

struct Applied {
  CreatureId first_id = nobody;  // The first creature that the command brought into the world.
};

struct Reading {
  const Metric* metric;
  i64 value;
};

// Any call may throw BrokenInvariant, after which the world must not be used.
class Simulation {
 public:
  // Tick 0, with its waves and commands. It fails on what depends on the ground, such as a creature in a wall.
  static std::expected<Simulation, Mistakes> start(std::shared_ptr<const Blueprint> blueprint, i64 seed,
                                                   Listening listening = {});
  // Checks the keyframe throughout, so it may come from anywhere.
  static std::expected<Simulation, Mistakes> restore(std::shared_ptr<const Blueprint> blueprint, Keyframe keyframe);

  // A copy goes on exactly as the original does. It starts with nobody listening.
  Simulation(const Simulation& other);
  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(const Simulation& other);
  Simulation& operator=(Simulation&& other) noexcept;
  ~Simulation();

  // One tick, then the waves and the scenario's commands that are due. A world goes on living after its outcome.
  void step();
  // Between ticks. A refused command changes nothing.
  std::expected<Applied, Refused> apply(const Command& command);
  [[nodiscard]] Keyframe save() const;
  // Gives back the memory of the dead, once they hold an eighth of the places. Take the changes first.
  void compact();

  // Recording costs time, and memory until the changes are taken.
  void listen(Listening listening);
  // Replaces the contents of `changes`, reusing its memory.
  void take_changes(Changes& changes);
  void take_changes(BriefChanges& changes);

  [[nodiscard]] Tick tick() const;
  [[nodiscard]] i64 actions() const;
  [[nodiscard]] i64 population() const;
  [[nodiscard]] Outcome outcome() const;
  [[nodiscard]] Status status() const;
  [[nodiscard]] std::vector<BriefCreature> bodies() const;
  [[nodiscard]] std::optional<NextWave> next_wave() const;
  [[nodiscard]] std::vector<UpgradeView> upgrades() const;
  [[nodiscard]] const std::shared_ptr<const Blueprint>& blueprint() const;
  [[nodiscard]] const std::shared_ptr<const Rules>& rules() const;  // Those in force.

  // Sixteen hex digits over the whole state. It costs a pass over the map and the creatures.
  [[nodiscard]] std::string hash() const;
  // The metric must be one of `rules()->metrics`, and not text: those are `outcome()` and `hash()`.
  [[nodiscard]] i64 read(const Metric& metric) const;
  // Whether conditions hold of a living creature, or else of the world and a cell. They must be compiled by
  // `compile_probe` for the rules in force.
  [[nodiscard]] bool holds(std::span<const Test> tests, CreatureId id = nobody, Cell cell = nowhere) const;
  // The numeric metrics that a summary lists.
  [[nodiscard]] std::vector<Reading> readings() const;

  [[nodiscard]] const Grid& grid() const;
  [[nodiscard]] CellView cell(Cell cell) const;
  // In order of id. A region costs in proportion to its area and those in it.
  [[nodiscard]] std::vector<CreatureView> creatures(std::optional<Rect> region = {}) const;
  [[nodiscard]] std::vector<CreatureView> heroes() const;
  [[nodiscard]] std::optional<Inspection> inspect(CreatureId id) const;
  // A shortest four-way path, both ends included. None if either end is closed or off the map.
  [[nodiscard]] std::optional<std::vector<Cell>> path(Cell from, Cell to, i32 height = hero_height) const;
  // Whether a keeper's command would be accepted, as 1 or 0: for one with a cell, at each cell row by row.
  void find_legal(const Command& command, std::span<u8> legal) const;
  // Why a well-formed act would be refused, at once or if its hero's turn were now.
  [[nodiscard]] std::optional<Refusal> obstacle_to(const Act& act) const;
  // Whether it is the moment to choose an act for the first of `heroes()`: none waits, and his turn can be next tick.
  [[nodiscard]] bool is_first_hero_ready() const;

  // For a world at tick 0: what is allowed but probably not meant, such as an unreachable king, waypoint or state.
  [[nodiscard]] Mistakes warnings() const;
  // Recounts everything the slow way, and lists the invariants that do not hold.
  [[nodiscard]] Mistakes audit() const;

 private:
  struct Engine;
  explicit Simulation(std::unique_ptr<Engine> engine);
  std::unique_ptr<Engine> engine_;
};

}  // namespace undercroft
