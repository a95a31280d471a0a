#include "core/rules/idle_settings.hpp"

#include <algorithm>

#include "core/rules/compile_mechanics.hpp"

namespace undercroft {
namespace {

// The classic orders are open to all, so only the brain shows what a species is meant for.
template <class... Settings>
bool ever_does(const Kind& kind) {
  return std::ranges::any_of(kind.brain.states,
                             [](const auto& named) { return does<Settings...>(named.second.behaviour); });
}

bool breeds_on_the_way(const BehaviourSettings& behaviour) {
  bool breeds = false;
  for_each_step(behaviour, [&](const auto& settings) {
    if constexpr (requires { settings.breeds; }) breeds = breeds || settings.breeds;
  });
  return breeds;
}

void check_diet(const Kind& kind, const JsonPath& place) {
  const bool has_prey = !kind.prey.empty();
  const bool hunts = ever_does<Hunt, Wander>(kind);
  const bool feeds_for_load = kind.breeding && kind.breeding->load > 0;
  if (has_prey && hunts && kind.meal_hp == 0 && kind.decay_hp > 0 && !feeds_for_load &&
      (kind.hears & bit_of(EventType::eat)) == 0) {
    (place / "eats").report(R"(its meals heal nothing: give it "meal_hp")");
  }
  if (kind.meal_hp > 0 && !has_prey) (place / "meal_hp").report(R"(it has no prey: give it "eats")");
  if (kind.meal_hp > 0 && has_prey && !hunts)
    (place / "meal_hp").report(R"(it never eats: no state does "hunt" or "wander")");
  if (kind.sight_cells > 0 && !has_prey) {
    (place / "sight_cells")
        .report(R"(this is only how far "hunt" sees what it "eats"; for enemies, use "enemy_in_sight")");
  }
  if (kind.lichen_hp > 0 && !ever_does<Graze>(kind)) (place / "lichen_hp").report(R"(no state does "graze")");
  if (kind.transport && !ever_does<Drift, Wander>(kind))
    (place / "transport").report(R"(no state does "drift" or "wander")");
}

void check_breeding(const Kind& kind, const JsonPath& place) {
  if (!kind.breeding) return;
  const auto breeds = [](const auto& named) { return breeds_on_the_way(named.second.behaviour); };
  if (!ever_does<Breed>(kind) && std::ranges::none_of(kind.brain.states, breeds)) {
    place.report(R"(nothing makes it breed: add a state that does "breed", or "breeds": true to a "hunt" or "graze")");
  }
  if (kind.breeding->needs_nest && !ever_does<Nest>(kind)) (place / "needs_nest").report(R"(no state does "nest")");
  if (kind.breeding->territory_cells == 0 && kind.rivals != kind.kin) {
    (place / "rivals").report(R"(rivals count only within "territory_cells", which is 0)");
  }
}

void check_arms(const Kind& kind, const JsonPath& place) {
  const bool is_hero = kind.side == Side::hero;
  if (kind.side == Side::neutral && !ever_does<Chase>(kind)) {
    constexpr std::string_view no_enemies =
        R"(a neutral creature has no enemies to fight: give it another "side", or "reactions")";
    if (kind.attack > 0) (place / "attack").report(std::string(no_enemies));
    if (!kind.skills.empty()) (place / "skills").report(std::string(no_enemies));
  }
  if (kind.attack == 0 && !is_hero) {
    constexpr std::string_view never_strikes = R"(with no "attack" it never strikes)";
    if (kind.magic) (place / "magic").report(std::string(never_strikes));
    if (kind.reach_cells > 1) (place / "reach_cells").report(std::string(never_strikes));
  }
  if (kind.remains && kind.remains->causes.empty()) (place / "remains" / "causes").report("no death leaves it");
}

void check_transitions(const State& state, const CompiledState& compiled, const JsonPath& place) {
  const auto* idle = std::get_if<Idle>(&state.behaviour);
  const bool never_ends =
      (idle != nullptr && idle->ticks == 0) ||
      (compiled.steps.size() == 1 && does<Wander, Drift, Hunt, Graze, Gather, Patrol, Roam>(state.behaviour));
  bool is_shadowed = false;
  for (std::size_t i = 0; i < state.transitions.size(); ++i) {
    if (is_shadowed) {
      (place / i).report("it is never tested: a transition above it has no conditions");
    } else if (compiled.transitions[i].needs_ending && never_ends) {
      (place / i / "when").report("this behaviour never finishes or fails");
    }
    is_shadowed = is_shadowed || compiled.transitions[i].reason == "always";
  }
}

void check_brain(const Kind& kind, const JsonPath& place) {
  for (const CompiledState& compiled : kind.states) {
    if (compiled.is_order) continue;
    const State& state = kind.brain.states.at(compiled.name);
    const JsonPath here = place / compiled.name;
    if (breeds_on_the_way(state.behaviour) && !kind.breeding)
      (here / "breeds").report(R"(the species has no "breeding")");
    if (kind.side == Side::hero && !state.fights && compiled.fights) {
      (here / "fights").report(R"(a hero fights in every state, unless his species says "fights": false)");
    }
    check_transitions(state, compiled, here / "transitions");
  }
}

// A creature with no "within" hears only the events that it takes part in.
void check_own_hearing(const Kind* kind, const CompiledReaction& reaction, const JsonPath& place) {
  const Reaction& source = *reaction.source;
  const EventType type = source.on->type;
  const std::string such = "no " + std::string(name_of(type)) + " event";
  if (source.as == Part::target) {
    if (!has_target(type)) (place / "as").report("it can never fire: " + such + " has a target");
    if (kind != nullptr && !kind->members(reaction.targets).contains(kind->id)) {
      (place / "on" / "target_species").report("it can never fire: its holder is the target, and is not one of these");
    }
  } else if (source.within && !source.as) {
    if (!has_cell(type)) (place / "within").report("it can never fire: " + such + " has a place; let the world react");
  } else if (!has_subject(type)) {
    (place / "on" / "type")
        .report("it can never fire: " + such + R"( has a subject; add "within", or let the world react)");
  } else if (kind != nullptr && !kind->members(reaction.subjects).contains(kind->id)) {
    (place / "on" / "species")
        .report(R"(it can never fire: a creature hears only its own events, unless it has "within" or "as")");
  } else if (kind != nullptr && type == EventType::attack && kind->attack == 0 && kind->skills.empty() &&
             kind->side != Side::hero) {
    (place / "on" / "type")
        .report(R"(it can never fire: with no "attack" it never strikes; for blows that it takes, add "as": "target")");
  } else if (kind != nullptr && kind->is_dormant && type == EventType::move && !source.on->cause) {
    (place / "on").report(R"(it hears only its own moves, and a thing makes none; add "within")");
  }
}

// The commands of a species' reaction that are refused whenever it fires.
void check_commands(const Rules& rules, const Kind& kind, const CompiledReaction& reaction, const JsonPath& place) {
  const Reaction& source = *reaction.source;
  const bool is_on_own_death = source.on->type == EventType::death && !source.within && source.as != Part::target;
  for (std::size_t i = 0; i < reaction.then.size(); ++i) {
    const CompiledCommand& command = reaction.then[i];
    if (command.who.way != CompiledAim::Way::spot) continue;
    const Spot who = command.who.spot;
    const bool changes_var =
        (std::holds_alternative<AddNumber>(*command.source) || std::holds_alternative<SetNumber>(*command.source)) &&
        command.named >= first_declared_var;
    bool has_var = false;
    for (const SpeciesId species : kind.members(who == Spot::target ? reaction.targets : reaction.subjects)) {
      has_var = has_var || rules.kinds[species].find_var(command.named);
    }
    if (who == Spot::target && !has_target(source.on->type) && !ever_does<Chase, Follow, Run>(kind)) {
      (place / i / "who").report(R"(it is always refused: such events have no target; did you mean "subject"?)");
    } else if (is_on_own_death && who != Spot::target && needs_a_creature(*command.source) &&
               !std::holds_alternative<PassLoad>(*command.source)) {
      (place / i).report(
          R"(it is always refused: its holder is dead; "spawn" another, or react to an "attack" instead)");
    } else if (changes_var && who != Spot::self && !has_var) {
      (place / i / "var").report(R"(it is always refused: none of those species has this in its "vars")");
    }
  }
}

void check_hearing(const Rules& rules, const Kind* kind, const Reactions& reactions, Mistakes& warnings) {
  for (const CompiledReaction& reaction : reactions.on_events) {
    const JsonPath place(warnings, reaction.pointer);
    check_own_hearing(kind, reaction, place);
    if (kind == nullptr) continue;
    check_commands(rules, *kind, reaction, place / "then");
    if (reaction.source->within && reaction.subjects.relations != 0 && kind->members(reaction.subjects).empty()) {
      (place / "on" / "species").report("it can never fire: for this species, that group is empty");
    }
  }
}

void check_any_reaction(const CompiledReaction& reaction, const JsonPath& place) {
  if (reaction.then.empty()) (place / "then").report("it has no commands");
  if (!reaction.source->on) return;
  for (const auto& [key, group] :
       {std::pair{"species", reaction.subjects}, std::pair{"target_species", reaction.targets}}) {
    if (group.fixed.empty() && group.relations == 0)
      (place / "on" / key).report("it can never fire: this group is empty");
  }
  const EventPattern& on = *reaction.source->on;
  if (on.target_species && !has_target(on.type)) {
    (place / "on" / "target_species").report("it can never fire: such events have no target");
  }
}

void report_idle_reactions(const Rules& rules, Mistakes& warnings) {
  for (const Kind& kind : rules.kinds) {
    check_hearing(rules, &kind, kind.own_reactions, warnings);
    for (const CompiledState& state : kind.states) {
      if (!state.is_order) check_hearing(rules, &kind, state.reactions, warnings);
    }
  }
  for (const CompiledStatus& status : rules.statuses) {
    check_hearing(rules, nullptr, status.reactions, warnings);
    for (const CompiledReaction& timer : status.reactions.on_timers) {
      if (status.ticks == 0 || timer.source->every <= status.ticks) continue;
      (JsonPath(warnings, timer.pointer) / "every").report("the status is over before this, unless it is given again");
    }
  }
  for (const CompiledReaction* reaction : rules.all_reactions) {
    if (reaction->source != nullptr) check_any_reaction(*reaction, JsonPath(warnings, reaction->pointer));
  }
}

}  // namespace

void report_uncaused_reactions(const Rules& rules, std::span<const TimedCommand> script, std::span<const Spawn> placed,
                               Mistakes& warnings) {
  Named<bool> signals;
  Named<bool> statuses;
  const auto note_statuses = [&](const Spawn& spawn) {
    for (const std::string& status : spawn.statuses) statuses[status] = true;
  };
  const auto note = [&](const Command& command) {
    if (const auto* signal = std::get_if<SendSignal>(&command)) signals[signal->signal] = true;
    if (const auto* give = std::get_if<GiveStatus>(&command)) statuses[give->status] = true;
    if (const auto* spawn = std::get_if<Spawn>(&command)) note_statuses(*spawn);
  };
  std::ranges::for_each(placed, note_statuses);
  std::ranges::for_each(script, note, &TimedCommand::command);
  for (const CompiledReaction* reaction : rules.all_reactions) {
    for (const CompiledCommand& command : reaction->then) note(*command.source);
  }

  std::vector<std::string_view> sent;
  for (const auto& [name, is_sent] : signals) sent.emplace_back(name);
  for (const CompiledReaction* reaction : rules.all_reactions) {
    if (reaction->source == nullptr || !reaction->source->on || warnings.size() >= limits::mistakes) continue;
    const EventPattern& on = *reaction->source->on;
    if (on.type != EventType::signal || (on.name ? signals.contains(*on.name) : !signals.empty())) continue;
    const std::string_view nearest = nearest_name(on.name.value_or(""), sent);
    (JsonPath(warnings, reaction->pointer) / "on" / "name")
        .report("nothing here sends this signal, so it can fire only for a client" +
                (nearest.empty() ? "" : "; did you mean \"" + std::string(nearest) + "\"?"));
  }
  for (const CompiledStatus& status : rules.statuses) {
    if (statuses.contains(status.name) || (status.reactions.hears == 0 && status.reactions.on_timers.empty())) continue;
    (JsonPath(warnings) / "rules" / "statuses" / status.name)
        .report("nothing here gives this status, so its reactions can fire only for a client");
  }
}

void report_idle_settings(const Rules& rules, Mistakes& warnings) {
  const JsonPath place = JsonPath(warnings) / "rules";
  report_idle_reactions(rules, warnings);
  for (const Kind& kind : rules.kinds) {
    const JsonPath here = place / "species" / kind.name;
    check_diet(kind, here);
    check_breeding(kind, here / "breeding");
    check_arms(kind, here);
    check_brain(kind, here / "brain" / "states");
    if (kind.side == Side::hero && rules.source.species.at(kind.name).decay_hp > Species{}.decay_hp) {
      (here / "decay_hp").report("heroes never decay");
    }
  }
}

}  // namespace undercroft
