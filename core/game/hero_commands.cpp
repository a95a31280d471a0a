// act: the command of a hero's player. What comes of it on the hero's turn is in core/heroes/play.cpp.
#include "core/actions/move.hpp"
#include "core/brains/transitions.hpp"
#include "core/game/commands.hpp"
#include "core/heroes/play.hpp"

namespace undercroft {
namespace {

Intent intent_of(const Act& act) {
  if (act.step) return {.deed = Deed::step, .has_way = true, .way = *act.step};
  if (act.take_king) return {.deed = Deed::take_king};
  if (act.release) return {.deed = Deed::release};
  if (act.wait) return {.deed = Deed::wait};
  return {.deed = act.strike ? Deed::strike : Deed::skill,
          .has_way = act.direction.has_value(),
          .way = act.direction.value_or(Direction::up),
          .skill = act.skill};
}

// A trap holds a hero by giving him an order, and his player must not be a way out of that.
bool is_under_orders(const Creature& hero, const CompiledState& state) {
  const bool was_ordered = hero.mind.reason == by_order || (state.is_order && hero.mind.reason != by_birth);
  return was_ordered && !is_play(state.behaviour) && !does<Raid, Escort>(state.behaviour) &&
         state.name != controlled_state;
}

Mistakes check_skill_named(const Kind& kind, const Act& act) {
  if (act.skill.empty()) return {};
  const auto skill = kind.skills.find(act.skill);
  if (skill == kind.skills.end()) {
    std::vector<std::string_view> known;
    for (const auto& [name, each] : kind.skills) known.emplace_back(name);
    return {{"/skill", known.empty() ? "he has no skills" : unknown_name("skill", act.skill, known)}};
  }
  if (!act.direction || skill->second.effect == Effect::beam) return {};
  return {{"/direction", "only a strike or a beam is aimed; this skill finds its own targets"}};
}

std::optional<Refused> check_act(const World& world, const Creature& hero, const Act& act) {
  const Kind& kind = world.kind_of(hero);
  if (kind.side != Side::hero)
    return Refused{Refusal::unsuited, "only a hero can be played, not a \"" + kind.name + '"'};
  if (Mistakes mistakes = check_skill_named(kind, act); !mistakes.empty()) return refuse(std::move(mistakes)).error();
  if (!is_play(kind.states[*kind.find_state(played_state)].behaviour))
    return Refused{Refusal::unsuited, R"(these rules have a state "played" that does not do "play")"};
  if (world.outcome != Outcome::undecided) return Refused{Refusal::game_over, "the game is over"};
  if (const CompiledState& state = kind.states[hero.mind.state]; is_under_orders(hero, state))
    return Refused{Refusal::under_orders, "he has been ordered into the state \"" + state.name + '"'};
  return check_means(world, hero, intent_of(act));
}

}  // namespace

std::optional<Refusal> obstacle_to(const World& world, const Act& act) {
  const Slot slot = world.roster.find(act.id.value_or(nobody));
  if (slot == no_slot) return Refusal::no_such_creature;
  if (const auto refused = check_act(world, world.roster[slot], act)) return refused->code;
  world.renew_looks();
  return obstacle_to(world, world.roster[slot], intent_of(act));
}

bool is_ready_to_act(const World& world, const Creature& hero) {
  if (hero.notes->plan.intent) return false;
  return hero.wake_tick <= world.tick + 1 ||
         (hero.mind.is_idle && !is_play(world.kind_of(hero).states[hero.mind.state].behaviour));
}

Verdict obey(const Game& game, const Act& act) {
  World& world = game.world;
  const Self hero{world, *game.aim.who};
  if (auto refused = check_act(world, hero.body, act)) return std::unexpected(std::move(*refused));
  // The wait after a step or a blow runs its course. Only a rest is cut short.
  const bool was_resting = hero.body.mind.is_idle;
  if (!is_play(hero.state().behaviour)) {
    if (act.release) return nobody;
    enter_state(hero, *hero.kind.find_state(played_state), by_act);
    world.restarted.push_back(hero.body.slot);
  }
  hero.plan().intent.emplace() = intent_of(act);
  if (was_resting) wake(world, hero.body);
  return nobody;
}

}  // namespace undercroft
