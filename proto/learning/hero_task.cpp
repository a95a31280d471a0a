// The heroes' task: one act for each turn of the first of them.
#include <tuple>

#include "core/rules/rules.hpp"
#include "proto/learning/task.hpp"

namespace undercroft {
namespace {

class HeroTask final : public LearningTask {
 public:
  HeroTask(const Simulation& example, const TaskSettings& settings, const JsonPath& place)
      : LearningTask(example, settings, Outcome::heroes_won, place) {
    const Rules& rules = *example.rules();
    const SpeciesSet heroes = example.blueprint()->cast & rules.heroes;
    if (heroes.empty()) (place / "scenario").report("it has no hero to play; give it waves");
    Named<bool> is_beam;
    for (const SpeciesId species : heroes) {
      for (const auto& [name, skill] : rules.kinds[species].skills) is_beam[name] |= skill.effect == Effect::beam;
    }
    acts_.push_back({.wait = true});
    for (const Direction way : four_ways) acts_.push_back({.step = way});
    acts_.push_back({.take_king = true});
    add_attack({.strike = true}, true);
    for (const auto& [name, can_be_aimed] : is_beam) add_attack({.skill = name}, can_be_aimed);
  }

  [[nodiscard]] i64 actions() const override { return std::ssize(acts_); }

  [[nodiscard]] std::optional<Command> command_of(const Simulation& simulation, i64 action) const override {
    const CreatureId hero = first_hero(simulation);
    if (hero == nobody) return std::nullopt;
    return act_of(hero, action);
  }

  void write_mask(const Simulation& simulation, std::span<u8> legal) const override {
    const CreatureId hero = first_hero(simulation);
    legal.front() = 1;
    for (i64 action = 1; action < actions(); ++action)
      legal[action] = simulation.obstacle_to(act_of(hero, action)) ? 0 : 1;
  }

  void begin(Playthrough& playthrough) const override { run(playthrough, never, Until::first_hero_ready); }

 private:
  static CreatureId first_hero(const Simulation& simulation) {
    const std::vector<CreatureView> heroes = simulation.heroes();
    return heroes.empty() ? nobody : heroes.front().id;
  }

  void add_attack(Act act, bool can_be_aimed) {
    acts_.push_back(act);
    if (!can_be_aimed) return;
    for (const Direction way : four_ways) {
      act.direction = way;
      acts_.push_back(act);
    }
  }

  [[nodiscard]] Act act_of(CreatureId hero, i64 action) const {
    Act act = acts_.at(action);
    act.id = hero;
    return act;
  }

  // He waits in place of an illegal action, since with no act at all his own brain would take the turn.
  std::optional<Refusal> take(Playthrough& playthrough, i64 action) const override {
    const Simulation& simulation = playthrough.simulation();
    const CreatureId hero = first_hero(simulation);
    const std::optional<Refusal> refusal = action == 0 ? std::nullopt : simulation.obstacle_to(act_of(hero, action));
    if (hero != nobody) std::ignore = playthrough.apply(act_of(hero, refusal ? 0 : action));
    run(playthrough, 1, Until::outcome);
    begin(playthrough);
    return refusal;
  }

  std::vector<Act> acts_;
};

}  // namespace

LearningTask::Made make_hero_task(const Simulation& example, const TaskSettings& settings) {
  Mistakes mistakes;
  auto task = std::make_unique<HeroTask>(example, settings, JsonPath(mistakes));
  if (!mistakes.empty()) return std::unexpected(std::move(mistakes));
  return task;
}

}  // namespace undercroft
