// A world that a program plays in its own process. It logs the commands and nothing else, so a step costs no more for
// the events and the recording: those are recomputed when they are asked for.
#pragma once

#include <expected>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "proto/learning/planes.hpp"

namespace undercroft {

// An outcome also ends the wait for a hero.
enum class Until : u8 { last_tick, outcome, first_hero_ready };

class Playthrough {
 public:
  // With no names, the planes are the default ones.
  static std::expected<Playthrough, Mistakes> start(std::shared_ptr<const Blueprint> blueprint, i64 seed,
                                                    std::optional<std::vector<std::string>> planes);

  // Goes on exactly as this one does.
  [[nodiscard]] Playthrough copy() const;

  // Runs some of the ticks, in no more than a few tens of milliseconds, and gives how many are left.
  [[nodiscard]] Tick run_some(Tick ticks, Until until = Until::last_tick);
  [[nodiscard]] bool has_reached(Until until) const;
  std::expected<Applied, Refused> apply(const Command& command);

  // `out` has a value for each plane and each cell of the region.
  void observe(Rect region, std::span<i32> out);
  // A JSON list of the events from a tick on, or else of those since the last call.
  [[nodiscard]] std::string take_events(EventTypes types, std::optional<Tick> from_tick);
  // The accepted commands, as a scenario lists them.
  [[nodiscard]] std::string commands_json() const;
  // The bytes of a recording file.
  [[nodiscard]] std::expected<std::string, Mistakes> record() const;

  [[nodiscard]] const Simulation& simulation() const { return simulation_; }
  [[nodiscard]] const std::vector<std::string>& plane_names() const { return *plane_names_; }
  [[nodiscard]] i64 seed() const { return seed_; }
  [[nodiscard]] i64 seq() const { return simulation_.tick() + std::ssize(log_); }

 private:
  // A second run of the same world, somewhere behind this one.
  struct Rerun {
    Simulation simulation;
    std::size_t commands = 0;
  };

  Playthrough(Simulation simulation, i64 seed) : simulation_(std::move(simulation)), seed_(seed) {}

  void update_planes();
  [[nodiscard]] Rerun start_again(EventTypes types) const;
  // Calls `visit` with the events of each tick, once its commands have been given.
  template <class Visit>
  void catch_up(Rerun& rerun, Visit visit) const;

  Simulation simulation_;
  i64 seed_;
  std::vector<std::shared_ptr<const TimedCommand>> log_;
  std::shared_ptr<const std::vector<std::string>> plane_names_;
  std::optional<Planes> planes_;  // From the first observation on.
  BriefChanges changes_;
  std::shared_ptr<const Rerun> events_taken_;  // Where the last call for events stopped. Copies share it.
};

}  // namespace undercroft
