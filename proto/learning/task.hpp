// One side's part in a scenario as a task for learning: numbered actions, which of them are legal, and a reward.
#pragma once

#include <expected>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "proto/learning/playthrough.hpp"

namespace undercroft {

struct TaskSettings {
  Tick max_ticks = 0;
  std::vector<std::pair<std::string, double>> reward;  // Metrics and their weights.
};

struct TaskStep {
  double reward = 0;
  bool is_terminated = false;
  bool is_truncated = false;
  std::optional<Refusal> refusal;
};

// It holds no world, so one task serves many, on any threads.
class LearningTask {
 public:
  using Made = std::expected<std::unique_ptr<LearningTask>, Mistakes>;

  LearningTask(const LearningTask&) = delete;
  LearningTask& operator=(const LearningTask&) = delete;
  virtual ~LearningTask() = default;

  // Action 0 waits.
  [[nodiscard]] virtual i64 actions() const = 0;
  [[nodiscard]] virtual std::optional<Command> command_of(const Simulation& simulation, i64 action) const = 0;
  virtual void write_mask(const Simulation& simulation, std::span<u8> legal) const = 0;

  // Runs a new world until the first decision.
  virtual void begin(Playthrough& /*playthrough*/) const {}
  // Takes the action, then runs until the next decision, the outcome or the last tick.
  TaskStep step(Playthrough& playthrough, i64 action) const;

 protected:
  // `win` is the outcome that this side plays for.
  LearningTask(const Simulation& example, const TaskSettings& settings, Outcome win, const JsonPath& place);

  // Runs no further than the outcome or the last tick.
  void run(Playthrough& playthrough, Tick ticks, Until until) const;

 private:
  struct Term {
    const Metric* metric;
    double weight;
  };

  // The part of `step` that is each side's own. Gives why the action was illegal, if it was.
  virtual std::optional<Refusal> take(Playthrough& playthrough, i64 action) const = 0;
  [[nodiscard]] double score(const Simulation& simulation) const;

  std::shared_ptr<const Rules> rules_;
  Tick max_ticks_;
  Outcome win_;
  std::vector<Term> terms_;
};

// After action 0, for each of `ops` in turn, comes one for each cell row by row, each family, or just one. Each is
// followed by `step_ticks`.
LearningTask::Made make_keeper_task(const Simulation& example, const TaskSettings& settings,
                                    std::span<const std::string> ops, Ticks step_ticks);

// It plays the first of the living heroes, with a decision for each of his turns. After action 0 come four steps,
// taking the king, and then the strike and each skill of the scenario's heroes: unaimed and, if it can be aimed, each
// way.
LearningTask::Made make_hero_task(const Simulation& example, const TaskSettings& settings);

}  // namespace undercroft
