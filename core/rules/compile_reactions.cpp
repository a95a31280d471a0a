// Reactions, and the index of who hears what.
#include <algorithm>

#include "core/rules/compile_brain.hpp"
#include "core/rules/compile_mechanics.hpp"

namespace undercroft {
namespace {

SpeciesSet everybody(const Rules& rules) {
  SpeciesSet all;
  for (const Kind& kind : rules.kinds) all.add(kind.id);
  return all;
}

void check_trigger(const Scope& scope, const Reaction& reaction, const JsonPath& place) {
  if (reaction.on.has_value() == reaction.every.has_value()) {
    place.report(reaction.on ? R"(give "on" or "every", not both; "rest_ticks" limits how often an event sets it off)"
                             : R"(a reaction needs either "on", for events, or "every", for a timer)");
  }
  for (const auto& [key, is_given] :
       {std::pair{"as", reaction.as.has_value()}, std::pair{"within", reaction.within.has_value()}}) {
    if (is_given && reaction.every) (place / key).report(R"(this is for events; with "every", use "when" or "who")");
    if (is_given && reaction.on && !scope.has_self)
      (place / key).report(R"(the world hears all events, or those in a "region")");
  }
  if (reaction.region && reaction.every) (place / "region").report(R"(this is for events, and needs "on")");
  if (reaction.on && reaction.on->type == EventType::cut) (place / "on" / "type").report("nothing can react to a cut");
}

CompiledReaction compile_reaction(Scope scope, const std::string& name, const Reaction& reaction,
                                  const JsonPath& place) {
  check_name(name, place);
  check_trigger(scope, reaction, place);
  if (const auto& on = reaction.on) {
    scope.has_subject = has_subject(on->type);
    scope.has_target = has_target(on->type) || scope.has_self;
    scope.has_cell = has_cell(on->type) || scope.has_self;
  }
  scope.is_reaction = true;
  CompiledReaction compiled = compile_then(scope, name, reaction.then, place / "then");
  compiled.source = &reaction;
  compiled.pointer = place.pointer();
  compiled.key = key_of_name(place.pointer());
  if (reaction.when) compiled.when = compile_conditions(scope, *reaction.when, place / "when");
  compiled.rests = reaction.once || reaction.rest_ticks > 0;
  if (!reaction.on) return compiled;
  compiled.type = reaction.on->type;
  compiled.part = reaction.within ? reaction.as : reaction.as.value_or(Part::subject);
  compiled.within = reaction.within;
  if (reaction.region) {
    compiled.region = std::visit(
        [](const auto& given) {
          const auto& [x, y, width, height] = given;
          return Rect{x, y, width, height};
        },
        *reaction.region);
    if (compiled.region->empty())
      (place / "region").report("expected [x, y, width, height], with a size of at least 1");
  }

  // `check_pattern` reports the mistakes in these, once all names are known.
  Mistakes ignored;
  const EventPattern& on = *reaction.on;
  const auto group = [&](const std::optional<Group>& given) {
    return given ? compile_group(scope.rules, *given, true, JsonPath(ignored)) : CompiledGroup{everybody(scope.rules)};
  };
  compiled.subjects = group(on.species);
  compiled.targets = group(on.target_species);
  compiled.has_details = on.tick || on.id || on.x || on.y || on.target || on.amount || on.cause || on.from || on.to ||
                         on.reason || on.name || on.text;
  compiled.has_filter = compiled.has_details || on.species || on.target_species || reaction.region;
  return compiled;
}

// What a list of commands can bring into the world.
SpeciesSet products_of(const Rules& rules, const CompiledReaction& reaction) {
  SpeciesSet products;
  for (const CompiledCommand& command : reaction.then) {
    if (std::holds_alternative<Spawn>(*command.source) || std::holds_alternative<ChangeSpecies>(*command.source)) {
      products.add(static_cast<SpeciesId>(command.named));
    }
    if (std::holds_alternative<Dig>(*command.source)) products = products | rules.dug;
  }
  return products;
}

void list_reaction(Rules& rules, const CompiledReaction& reaction, SpeciesSet& products) {
  if (reaction.source == nullptr && reaction.then.empty()) return;
  rules.all_reactions.push_back(&reaction);
  products = products | products_of(rules, reaction);
}

void list_reactions(Rules& rules, const Reactions& reactions, SpeciesSet& products) {
  rules.heard_events |= reactions.hears;
  for (const auto* list : {&reactions.on_events, &reactions.on_timers}) {
    for (const CompiledReaction& reaction : *list) list_reaction(rules, reaction, products);
  }
}

enum class HeldBy : u8 { species_or_state, status };

void join_audiences(Rules& rules, Kind& kind, const Reactions& reactions, HeldBy source) {
  kind.hears |= reactions.hears;
  for (const CompiledReaction& reaction : reactions.on_events) {
    const auto type = std::to_underlying(reaction.type);
    Audience& audience = rules.audiences[type];
    audience.subjects = audience.subjects | kind.members(reaction.subjects);
    if (source == HeldBy::status) audience.has_statuses = true;
    if (source != HeldBy::status) audience.parties.add(kind.id);
    if (reaction.part) continue;
    audience.near.add(kind.id);
    kind.earshot[type] = std::max(kind.earshot[type], static_cast<u8>(*reaction.within));
  }
}

void index_kind(Rules& rules, Kind& kind) {
  list_reactions(rules, kind.own_reactions, kind.products);
  join_audiences(rules, kind, kind.own_reactions, HeldBy::species_or_state);
  for (const CompiledReaction& after : kind.after_skills) list_reaction(rules, after, kind.products);
  for (const CompiledState& state : kind.states) {
    list_reactions(rules, state.reactions, kind.products);
    list_reaction(rules, state.enter, kind.products);
    list_reaction(rules, state.exit, kind.products);
    join_audiences(rules, kind, state.reactions, HeldBy::species_or_state);
  }
  for (const CompiledStatus& status : rules.statuses) join_audiences(rules, kind, status.reactions, HeldBy::status);
}

}  // namespace

CompiledReaction compile_then(Scope scope, std::string_view name, std::span<const ThenCommand> then,
                              const JsonPath& place) {
  scope.is_reaction = true;
  CompiledReaction compiled{.name = std::string(name), .pointer = then.empty() ? "" : place.pointer()};
  for (std::size_t i = 0; i < then.size() && scope.admits_part(); ++i) {
    compiled.then.push_back(compile_command(scope, then[i].command, {}, place / i));
  }
  return compiled;
}

Reactions compile_reactions(const Scope& scope, const Named<Reaction>& reactions, const JsonPath& place) {
  Reactions compiled;
  for (const auto& [name, reaction] : reactions) {
    if (!scope.admits_part()) break;
    (reaction.on ? compiled.on_events : compiled.on_timers)
        .push_back(compile_reaction(scope, name, reaction, place / name));
    if (reaction.on) compiled.hears |= bit_of(reaction.on->type);
  }
  return compiled;
}

void index_reactions(Rules& rules, Mistakes& mistakes) {
  list_reactions(rules, rules.reactions, rules.products);
  const std::size_t of_the_world = rules.all_reactions.size();
  for (const CompiledReaction& reaction : rules.reactions.on_events) {
    Audience& audience = rules.audiences[std::to_underlying(reaction.type)];
    audience.has_world = true;
    audience.subjects = audience.subjects | reaction.subjects.fixed;
  }
  for (const CompiledStatus& status : rules.statuses) list_reactions(rules, status.reactions, rules.products);
  for (Kind& kind : rules.kinds) index_kind(rules, kind);

  const std::array<const Rules*, 1> only{&rules};
  for (std::size_t i = 0; i < rules.all_reactions.size() && mistakes.size() < limits::mistakes; ++i) {
    const CompiledReaction& reaction = *rules.all_reactions[i];
    if (reaction.source == nullptr || !reaction.source->on) continue;
    check_pattern(*reaction.source->on, only, i >= of_the_world, JsonPath(mistakes, reaction.pointer) / "on");
  }
}

}  // namespace undercroft
