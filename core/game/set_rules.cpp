// set_rules: moves a living world onto other rules, matching species and states by name.
#include <algorithm>
#include <set>
#include <tuple>

#include "core/actions/upkeep.hpp"
#include "core/brains/transitions.hpp"
#include "core/game/commands.hpp"
#include "core/rules/check_input.hpp"

namespace undercroft {
namespace {

struct Successor {
  const Kind* kind = nullptr;
  std::vector<std::optional<StateId>> states;
};

std::vector<Successor> find_successors(const Rules& before, const Rules& after) {
  std::vector<Successor> successors;
  for (const Kind& kind : before.kinds) {
    Successor& successor = successors.emplace_back(Successor{after.find_species(kind.name)});
    for (const CompiledState& state : kind.states) {
      successor.states.push_back(successor.kind == nullptr ? std::nullopt : successor.kind->find_state(state.name));
    }
  }
  return successors;
}

// Says what is in use that the new rules lack, or nothing.
std::string find_loss(const Game& game, const Rules& after, const std::vector<Successor>& successors) {
  const World& world = game.world;
  for (const Kind& kind : world.rules->kinds) {
    const Kind* next = successors[kind.id].kind;
    if (world.tallies[kind.id] == Tally{}) continue;
    if (next == nullptr) return "the species \"" + kind.name + "\" has been in this world";
    if (world.present.contains(kind.id) && (next->side == Side::hero) != (kind.side == Side::hero)) {
      return "a living \"" + kind.name + "\" cannot become, or stop being, a hero";
    }
  }
  Mistakes mistakes;
  for (const Wave& wave : waves_after(game.waves, world.wave)) check_party(after, wave, JsonPath(mistakes));
  if (!mistakes.empty()) return "a wave to come needs its heroes: " + mistakes.front().message;

  std::string loss;
  world.roster.for_each([&](const Creature& creature) {
    if (!loss.empty()) return;
    const Kind& kind = world.kind_of(creature);
    const Successor& successor = successors[kind.id];
    if (!successor.states[creature.mind.state]) {
      loss = "a \"" + kind.name + "\" is in the state \"" + kind.states[creature.mind.state].name + '"';
    } else if (!world.grid.fits(creature.cell, successor.kind->height)) {
      loss = "the \"" + kind.name + "\" at " + to_text(creature.cell) + " would not fit its cell";
    } else if (creature.has_statuses) {
      for (const HeldStatus& held : creature.holdings->statuses) {
        if (after.find_status(held.key) == nullptr)
          loss = "a \"" + kind.name + "\" has the status \"" + world.rules->statuses[held.id].name + '"';
      }
    }
  });
  return loss;
}

bool has_same_steps(const BehaviourSettings& one, const BehaviourSettings& other) {
  const auto* first = std::get_if<Sequence>(&one);
  const auto* second = std::get_if<Sequence>(&other);
  if (first == nullptr || second == nullptr) return one.index() == other.index();
  const auto behaviour = [](const SequenceStep& step) { return step.behaviour.index(); };
  return std::ranges::equal(first->steps, second->steps, {}, behaviour, behaviour);
}

std::set<i64> keys_of_reactions(const Rules& rules) {
  std::set<i64> keys;
  for (const CompiledReaction* reaction : rules.all_reactions) keys.insert(reaction->key);
  return keys;
}

// What was remembered of a reaction goes when it does, and a new timer counts from now.
void move_holdings_over(World& world, const Rules& after) {
  const Rules& before = *world.rules;
  const std::set<i64> kept = keys_of_reactions(after);
  const auto is_gone = [&](const Firing& firing) { return !kept.contains(firing.key); };
  WorldHoldings& own = world.holdings;
  own.counters = carry_over(after.source.counters, before.source.counters, own.counters);
  std::erase_if(own.fired, is_gone);
  std::erase_if(own.added, is_gone);
  std::set<i64> known = keys_of_reactions(before);
  for (const CompiledReaction* reaction : after.all_reactions) {
    if (reaction->source != nullptr && reaction->source->every && known.insert(reaction->key).second) {
      own.added.push_back({reaction->key, world.tick});
    }
  }
  std::ranges::sort(own.added, {}, &Firing::key);
  world.roster.for_each([&](const Creature& creature) {
    if (creature.holdings) std::erase_if(world.roster[creature.slot].holdings->fired, is_gone);
  });

  const auto rallies = std::exchange(world.rallies, {});
  for (std::size_t side = 0; side < before.side_names.size(); ++side) {
    const auto found = std::ranges::find(after.side_names, before.side_names[side]);
    if (found != after.side_names.end()) world.rallies[found - after.side_names.begin()] = rallies[side];
  }
  if (!before.blockers.empty() || !after.blockers.empty()) ++world.layout;
}

void move_over(World& world, Creature& creature, const Successor& successor) {
  const Kind& before = world.kind_of(creature);
  const Kind& after = *successor.kind;
  world.touch(creature);
  creature.species = after.id;
  creature.hp = std::min(creature.hp, after.max_hp);
  if (!before.vars.empty() || !after.vars.empty()) {
    std::vector<i32>& vars = creature.holdings.or_emplace().vars;
    vars = carry_over(after.vars, before.vars, vars);
  }
  // One with statuses has this done once they are those of the new rules.
  if (!creature.has_statuses)
    creature.decay_tick = after.decay_hp == 0 ? never : std::min(creature.decay_tick, world.tick + after.decay_ticks);

  Mind& mind = creature.mind;
  const StateId state = successor.states[mind.state].value_or(after.start);
  const std::string_view reason = reason_of(before, mind);
  const bool keeps_behaviour = has_same_steps(after.states[state].behaviour, before.states[mind.state].behaviour);
  if (!keeps_behaviour || after.height != before.height || after.moves != before.moves) restart_behaviour(creature);
  if (!keeps_behaviour) restart_timer(creature, after.states[state], world.tick);
  // An idler may be asleep for good, and the new rules may give it something to do.
  if (mind.is_idle || (creature.wake_tick == never && !after.is_dormant))
    creature.wake_tick = std::min(creature.wake_tick, world.tick + after.step_ticks);
  mind.state = state;
  mind.previous_state = successor.states[mind.previous_state].value_or(state);
  if (reason_of(after, mind) != reason) mind.reason = by_birth;
}

}  // namespace

Verdict obey(const Game& game, const SetRules& set) {
  World& world = game.world;
  auto after = patched(*world.rules, set.rules);
  if (!after) return refuse(std::move(after.error()));
  const std::vector<Successor> successors = find_successors(*world.rules, **after);
  if (std::string loss = find_loss(game, **after, successors); !loss.empty())
    return refuse(Refusal::in_use, std::move(loss));

  move_holdings_over(world, **after);
  // Sorting everybody into the indexes again is most of the cost, and most changes of a number need none of it.
  bool needs_reindex = (*after)->phases != world.rules->phases;
  world.roster.for_each([&](const Creature& creature) {
    const Successor& successor = successors[creature.species];
    const auto place = std::tuple(creature.species, world.kind_of(creature).phase, creature.due_tick());
    move_over(world, world.roster[creature.slot], successor);
    needs_reindex = needs_reindex || place != std::tuple(creature.species, successor.kind->phase, creature.due_tick());
  });
  std::vector<Tally> tallies((*after)->kinds.size());
  for (const Kind& kind : world.rules->kinds) {
    if (const Kind* next = successors[kind.id].kind) tallies[next->id] = world.tallies[kind.id];
  }
  world.tallies = std::move(tallies);
  if (!world.journal.events.empty()) world.journal.replaced_rules.push_back(world.rules);
  world.adopt(std::move(*after));
  world.schedule.assign_phases(*world.rules);
  if (needs_reindex) world.reindex();
  world.note_concerns();
  rebuild_upkeep(world);
  if (world.rules->statuses.empty()) return nobody;
  world.roster.for_each([&](const Creature& creature) {
    if (creature.has_statuses) limit_decay_wait(world, world.roster[creature.slot]);
  });
  return nobody;
}

}  // namespace undercroft
