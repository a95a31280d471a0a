// The keeper's task: one command, or none, every so many ticks.
#include "proto/learning/task.hpp"

namespace undercroft {
namespace {

class KeeperTask final : public LearningTask {
 public:
  KeeperTask(const Simulation& example, const TaskSettings& settings, std::span<const std::string> ops,
             Ticks step_ticks, const JsonPath& place)
      : LearningTask(example, settings, Outcome::dungeon_won, place), step_ticks_(step_ticks) {
    if (step_ticks < 1) (place / "step_ticks").report("must be at least 1");
    for (std::size_t i = 0; i < ops.size(); ++i) add_runs(example, ops[i], place / "actions" / i);
    for (const Run& each : runs_) actions_ += each.count;
  }

  [[nodiscard]] i64 actions() const override { return actions_; }

  [[nodiscard]] std::optional<Command> command_of(const Simulation& simulation, i64 action) const override {
    if (action-- <= 0) return std::nullopt;
    const i32 width = simulation.grid().width;
    for (const Run& each : runs_) {
      if (action >= each.count) {
        action -= each.count;
        continue;
      }
      Command command = each.first;
      const auto aim = [&]<class Op>(Op* chosen) {
        if (chosen != nullptr) *chosen = {static_cast<i32>(action % width), static_cast<i32>(action / width)};
      };
      aim(std::get_if<Dig>(&command));
      aim(std::get_if<Poke>(&command));
      aim(std::get_if<PlaceKing>(&command));
      return command;
    }
    return std::nullopt;
  }

  void write_mask(const Simulation& simulation, std::span<u8> legal) const override {
    legal.front() = 1;
    std::size_t at = 1;
    for (const Run& each : runs_) {
      simulation.find_legal(each.first, legal.subspan(at, static_cast<std::size_t>(each.count)));
      at += static_cast<std::size_t>(each.count);
    }
  }

 private:
  // Actions that differ only in their cell.
  struct Run {
    Command first;
    i64 count = 1;
  };

  void add_runs(const Simulation& example, const std::string& op, const JsonPath& place) {
    const i64 cells = i64{example.grid().width} * example.grid().height;
    if (op == Dig::name) {
      runs_.push_back({Dig(), cells});
    } else if (op == Poke::name) {
      runs_.push_back({Poke(), cells});
    } else if (op == PlaceKing::name) {
      runs_.push_back({PlaceKing(), cells});
    } else if (op == StartWave::name) {
      runs_.push_back({StartWave()});
    } else if (op == Upgrade::name) {
      for (const UpgradeView& offer : example.upgrades()) runs_.push_back({Upgrade{std::string(offer.family)}});
    } else {
      constexpr auto ops = names(Dig::name, Poke::name, PlaceKing::name, StartWave::name, Upgrade::name);
      place.report(unknown_name("keeper's command", op, ops));
    }
  }

  std::optional<Refusal> take(Playthrough& playthrough, i64 action) const override {
    std::optional<Refusal> refusal;
    if (const std::optional<Command> command = command_of(playthrough.simulation(), action)) {
      if (const auto applied = playthrough.apply(*command); !applied) refusal = applied.error().code;
    }
    run(playthrough, step_ticks_, Until::outcome);
    return refusal;
  }

  Ticks step_ticks_;
  i64 actions_ = 1;
  std::vector<Run> runs_;
};

}  // namespace

LearningTask::Made make_keeper_task(const Simulation& example, const TaskSettings& settings,
                                    std::span<const std::string> ops, Ticks step_ticks) {
  Mistakes mistakes;
  auto task = std::make_unique<KeeperTask>(example, settings, ops, step_ticks, JsonPath(mistakes));
  if (!mistakes.empty()) return std::unexpected(std::move(mistakes));
  return task;
}

}  // namespace undercroft
