// The past, recomputed: a simulation that starts from a keyframe, or from the scenario, and is given a log's commands
// as their ticks come round.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "core/game/simulation.hpp"
#include "proto/recording/damage.hpp"
#include "proto/recording/recording.hpp"

namespace undercroft {

struct ReplayPlan {
  std::shared_ptr<const Blueprint> blueprint;
  PackedKeyframe start;            // Without bytes, the replay starts from the scenario.
  std::vector<LoggedCommand> log;  // What comes after `start`.
  bool is_other_engines = false;   // Then this engine may refuse a logged command, which is passed over.
};

class Replay {
 public:
  // Both throw Damaged, which is a DamagedKeyframe if the plan's start is at fault.
  explicit Replay(ReplayPlan plan, const Listening& listening = {});
  void step();

  explicit Replay(Simulation simulation) : simulation_(std::move(simulation)) {}

  // A new command, once the log has run out.
  std::expected<Applied, Refused> apply(const Command& command);

  [[nodiscard]] Simulation& simulation() { return simulation_; }
  [[nodiscard]] const Simulation& simulation() const { return simulation_; }
  [[nodiscard]] Tick tick() const { return tick_; }  // The last one completed, even after a fault.
  [[nodiscard]] i64 commands() const { return commands_; }
  [[nodiscard]] i64 seq() const { return tick_ + commands_; }

 private:
  void apply_due_commands();

  Simulation simulation_;
  Tick tick_ = 0;
  i64 commands_ = 0;
  std::vector<LoggedCommand> log_;  // The next is last.
  bool is_other_engines_ = false;
};

// The parts of a recording, to and from their stored forms. Unpacking throws Damaged.
// A scenario is refused if its resolved rules take it past a document's limits, since it could not be read back.
[[nodiscard]] std::expected<std::string, Mistakes> pack_scenario(const Scenario& scenario);
[[nodiscard]] std::shared_ptr<const Blueprint> unpack_scenario(std::string_view packed);
[[nodiscard]] LoggedCommand pack_command(Tick tick, const Command& command);
[[nodiscard]] Command unpack_command(const LoggedCommand& logged);
[[nodiscard]] PackedKeyframe pack_keyframe(const Simulation& simulation, i64 commands);

}  // namespace undercroft
