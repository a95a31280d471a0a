// The keeper's part in a scenario as a task for learning: numbered actions, which of them are legal, and a reward.
#pragma once

#include <expected>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "proto/learning/playthrough.hpp"

namespace undercroft {

struct TaskSettings {
  Ticks step_ticks = ticks_per_second;
  Tick max_ticks = 0;
  std::vector<std::string> ops;                        // Which of the keeper's commands are actions.
  std::vector<std::pair<std::string, double>> reward;  // Metrics and their weights.
};

struct TaskStep {
  double reward = 0;
  bool is_terminated = false;
  bool is_truncated = false;
  std::optional<Refusal> refusal;
};

// It holds no world, so one task serves many, on any threads.
class KeeperTask {
 public:
  static std::expected<KeeperTask, Mistakes> make(const Simulation& example, TaskSettings settings);

  // Action 0 waits. Then, for each op in turn, comes one for each cell row by row, each family, or just one.
  [[nodiscard]] i64 actions() const { return actions_; }
  [[nodiscard]] std::optional<Command> command_of(i64 action) const;
  void write_mask(const Simulation& simulation, std::span<u8> legal) const;

  // Gives the action's command, then runs until the next decision, the outcome or the last tick.
  TaskStep step(Playthrough& playthrough, i64 action) const;

 private:
  struct Run {
    Command first;
    i64 count = 1;
  };
  struct Term {
    const Metric* metric;
    double weight;
  };

  [[nodiscard]] double score(const Simulation& simulation) const;

  TaskSettings settings_;
  std::shared_ptr<const Rules> rules_;
  i32 width_ = 0;
  i64 actions_ = 1;
  std::vector<Run> runs_;
  std::vector<Term> terms_;
};

}  // namespace undercroft
