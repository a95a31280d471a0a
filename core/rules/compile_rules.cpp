// Checks a ruleset and resolves its names.
#include <algorithm>

#include "core/rules/check_input.hpp"
#include "core/rules/compile_brain.hpp"

namespace undercroft {
namespace {

bool is_colour(std::string_view text) {
  return text.size() == 7 && text[0] == '#' && text.find_first_not_of("0123456789abcdefABCDEF", 1) == text.npos;
}

Side find_side(const Rules& rules, std::string_view name, const JsonPath& place) {
  const auto found =
      std::ranges::find_if(rules.side_names, [&](const std::string& each) { return same_name(each, name); });
  if (found != rules.side_names.end()) return static_cast<Side>(found - rules.side_names.begin());
  place.report(
      unknown_name("side", name, std::vector<std::string_view>(rules.side_names.begin(), rules.side_names.end())));
  return Side::monster;
}

void name_sides(Rules& rules, const JsonPath& place) {
  rules.side_names.assign(built_in_sides.begin(), built_in_sides.end());
  for (const std::string& name : rules.side_names) rules.sides[name] = {};
  for (const auto& [name, side] : rules.source.sides) {
    check_name(name, place / name);
    if (rules.sides.try_emplace(name).second) rules.side_names.push_back(name);
  }
  if (rules.side_names.size() > limits::sides) {
    place.report("there may be at most " + std::to_string(limits::sides) + " sides, with monster, hero and neutral");
  }
}

void declare_enmity(Rules& rules, Side one, Side other) {
  const auto members = [&](Side side) { return rules.sides.at(rules.side_names[std::to_underlying(side)]); };
  for (const SpeciesId species : members(one))
    rules.kinds[species].enemies = rules.kinds[species].enemies | members(other);
  for (const SpeciesId species : members(other))
    rules.kinds[species].enemies = rules.kinds[species].enemies | members(one);
  rules.has_feuds = rules.has_feuds || (one != Side::hero && other != Side::hero);
}

void relate_sides(Rules& rules, const JsonPath& place) {
  declare_enmity(rules, Side::monster, Side::hero);
  for (const auto& [name, rule] : rules.source.sides) {
    const Side side = find_side(rules, name, place / name);
    const std::span<const std::string> enemies = items_of(rule.enemies);
    for (std::size_t i = 0; i < enemies.size(); ++i) {
      const JsonPath here =
          std::holds_alternative<std::string>(rule.enemies) ? place / name / "enemies" : place / name / "enemies" / i;
      const Side enemy = find_side(rules, enemies[i], here);
      if (side == Side::neutral || enemy == Side::neutral) here.report("the neutral are nobody's enemies");
      declare_enmity(rules, side, enemy);
    }
  }
}

// What depends on no other species.
Kind outline_kind(const Rules& rules, const std::string& name, const Species& species, SpeciesId id,
                  const JsonPath& place) {
  Kind kind{species};
  kind.side = find_side(rules, kind.side_name, place / "side");
  kind.side_name = rules.side_names[std::to_underlying(kind.side)];
  kind.id = id;
  kind.name = name;
  check_name(name, place);
  if (kind.family.empty()) {
    kind.family = name;
  } else {
    check_name(kind.family, place / "family");
  }
  for (const auto& [skill, settings] : kind.skills) {
    check_name(skill, place / "skills" / skill);
    if (settings.min_targets > limits::skill_targets) {
      (place / "skills" / skill / "min_targets")
          .report("a skill has at most " + std::to_string(limits::skill_targets) + " targets");
    }
  }
  if (!is_colour(kind.colour)) (place / "colour").report("expected a colour such as \"#40c060\"");

  kind.max_hp = std::max(kind.max_hp, kind.hp);
  kind.hungry_below_hp = share_of(kind.max_hp, kind.hungry_percent);
  kind.hurt_below_hp = share_of(kind.max_hp, kind.hurt_percent);
  if (kind.side == Side::hero) {
    kind.decay_hp = 0;
    if (kind.moves != Movement::four_way) (place / "moves").report("a hero moves \"four_way\"");
    if (kind.height != hero_height) (place / "height").report("a hero has height 2, as has the king whom he drags");
    if (kind.when_poked) (place / "when_poked").report("a hero cannot be poked");
  }
  return kind;
}

// Enters it in the lists that groups and commands find it by.
void register_kind(Rules& rules, Kind& kind, const JsonPath& place) {
  rules.families[kind.family].add(kind.id);
  rules.sides.at(kind.side_name).add(kind.id);
  for (const std::string& tag : items_of(kind.tags)) {
    check_name(tag, place / "tags");
    rules.tagged[tag].add(kind.id);
  }
  rules.phases = std::max(rules.phases, kind.phase + 1);
  if (kind.side == Side::hero) rules.heroes.add(kind.id);
  if (kind.side == Side::monster) rules.monsters.add(kind.id);
  for (const auto& [name, start] : kind.vars) {
    check_name(name, place / "vars" / name);
    const auto known =
        std::ranges::find_if(rules.var_names, [&](const std::string& each) { return same_name(each, name); });
    kind.var_ids.push_back(static_cast<VarId>(known - rules.var_names.begin()));
    if (known == rules.var_names.end()) rules.var_names.push_back(name);
    if (kind.var_ids.back() < first_declared_var)
      (place / "vars" / name).report("every creature has this already, as its load");
  }
  name_states(rules, kind);
}

void find_prey(Rules& rules, Kind& kind, const JsonPath& place) {
  if (kind.side != Side::neutral) kind.allies = rules.sides.at(kind.side_name);
  const CompiledGroup eaten = compile_group(rules, kind.eats, true, place / "eats");
  if (eaten.relations >= 1U << std::to_underlying(Relation::prey)) {
    (place / "eats").report("my.prey and my.predators follow from this, so they cannot stand in it");
  }
  kind.prey = kind.members(eaten);
  for (const SpeciesId prey : kind.prey) rules.kinds[prey].predators.add(kind.id);
}

void relate_kind(Rules& rules, Kind& kind, const JsonPath& place) {
  kind.kin = rules.families.at(kind.family);
  kind.blocked = kind.members(compile_group(rules, kind.blocks, true, place / "blocks"));
  if (kind.side == Side::hero && !kind.blocked.empty()) (place / "blocks").report("a hero cannot block others");
  if (const auto& breeding = kind.breeding) {
    const JsonPath here = place / "breeding";
    if (breeding->load > 0 && !items_of(kind.eats).empty()) {
      (breeding->resource == Resource::nutrient ? kind.most_nutrient : kind.most_mana) = 2 * breeding->load;
    }
    kind.child = compile_product(rules, kind, breeding->child.empty() ? kind.name : breeding->child, here / "child");
    kind.rivals = items_of(breeding->rivals).empty()
                      ? kind.kin
                      : kind.members(compile_group(rules, breeding->rivals, true, here / "rivals"));
  }
  if (kind.remains) {
    kind.remains_species = compile_product(rules, kind, kind.remains->species, place / "remains" / "species");
  }
  if (kind.when_poked) {
    kind.risen_species = compile_product(rules, kind, kind.when_poked->species, place / "when_poked" / "species");
  }
}

// Species that the same things keep out share one picture of the ground.
void find_grounds(Rules& rules, const JsonPath& place) {
  for (Kind& kind : rules.kinds) {
    SpeciesSet blockers;
    for (const Kind& other : rules.kinds) {
      if (other.blocked.contains(kind.id)) blockers.add(other.id);
    }
    if (blockers.empty()) continue;
    const auto known = std::ranges::find(rules.blockers, blockers);
    kind.ground = static_cast<u8>(known - rules.blockers.begin() + 1);
    if (known == rules.blockers.end()) rules.blockers.push_back(blockers);
  }
  if (rules.blockers.size() > limits::blocked_groups) {
    place.report("\"blocks\" divides the species into " + std::to_string(rules.blockers.size()) +
                 " groups that different things keep out; the limit is " + std::to_string(limits::blocked_groups));
  }
}

void compile_kind(Scope scope, Kind& kind, const JsonPath& place) {
  const JsonPath here = place / "species" / kind.name;
  scope.kind = &kind;
  compile_brain(scope, kind, place);
  kind.own_reactions = compile_reactions(scope, kind.reactions, here / "reactions");
  for (const auto& [name, skill] : kind.skills) {
    kind.after_skills.push_back(compile_then(scope, name, skill.then, here / "skills" / name / "then"));
  }
  kind.has_upkeep =
      kind.has_upkeep || !kind.vars.empty() || !kind.own_reactions.on_timers.empty() || !kind.blocked.empty();
  // A brainless species with none of these takes its one turn, as the hashes of its worlds record.
  const bool has_mechanics =
      !kind.reactions.empty() || !kind.vars.empty() || !kind.blocked.empty() || !items_of(kind.tags).empty();
  kind.is_dormant =
      has_mechanics && scope.rules.source.species.at(kind.name).brain.states.empty() && !kind.states[kind.start].fights;
  kind.is_unusual = kind.has_upkeep || kind.is_dormant || kind.side == Side::hero;
}

CompiledStatus compile_status(const Scope& scope, const std::string& name, const StatusRule& rule,
                              const JsonPath& place) {
  check_name(name, place);
  CompiledStatus status{.key = key_of_name(name),
                        .ticks = rule.ticks,
                        .reactions = compile_reactions(scope, rule.reactions, place / "reactions"),
                        .name = name};
  const auto fill = []<class Changes>(std::array<i32, count_of<Stat>>& numbers, const Changes& changes, i32 usual) {
    for_each_field<Changes>([&](const auto& field) {
      numbers[std::ranges::find(enum_names<Stat>, field.name) - enum_names<Stat>.begin()] =
          (changes.*field.member).value_or(usual);
    });
  };
  fill(status.percent, rule.percent, 100);
  fill(status.plus, rule.plus, 0);
  return status;
}

void name_counters(Rules& rules, const JsonPath& place) {
  for (const auto& [name, start] : rules.source.counters) {
    rules.counter_names.push_back(name);
    check_name(name, place / name);
    if (same_name(name, "dig_power")) (place / name).report("the world has this already, as what the keeper has left");
  }
}

void check_tiers(Rules& rules, const std::vector<Tier>& tiers, const JsonPath& place) {
  for (std::size_t i = 0; i < tiers.size(); ++i) {
    const Kind* kind = rules.find_species(tiers[i].species, place / i / "species");
    if (kind != nullptr) rules.dug.add(kind->id);
    if (kind != nullptr && kind->side == Side::hero) (place / i / "species").report("a hero cannot be dug up");
    if (i > 0 && tiers[i].at_least <= tiers[i - 1].at_least) {
      (place / i / "at_least").report("must be more than the " + std::to_string(tiers[i - 1].at_least) + " before it");
    }
  }
}

// A mistake in an order is found once for each species.
void drop_repeats(Mistakes& mistakes) {
  Mistakes kept;
  for (Mistake& mistake : mistakes) {
    if (std::ranges::find(kept, mistake.pointer, &Mistake::pointer) == kept.end()) kept.push_back(std::move(mistake));
  }
  mistakes = std::move(kept);
}

// Each species gets its own copy of every order.
void check_size(const Ruleset& ruleset, const JsonPath& place) {
  const auto transitions_in = [](const Named<State>& states) {
    std::size_t count = 0;
    for (const auto& [name, state] : states) count += state.transitions.size();
    return count;
  };
  std::size_t transitions = transitions_in(ruleset.orders) * ruleset.species.size();
  for (const auto& [name, species] : ruleset.species) transitions += transitions_in(species.brain.states);
  if (ruleset.species.size() > limits::species) {
    (place / "species").report("there may be at most " + std::to_string(limits::species) + " species");
  } else if (transitions > limits::all_transitions) {
    place.report(std::to_string(transitions) +
                 " transitions, counting each order's once for every species; the limit is " +
                 std::to_string(limits::all_transitions));
  }
}

// All the names that a brain or a reaction could use.
void outline_rules(Rules& rules, const JsonPath& place) {
  name_sides(rules, place / "sides");
  rules.var_names.assign(enum_names<Resource>.begin(), enum_names<Resource>.end());
  rules.kinds.reserve(rules.source.species.size());
  for (const auto& [name, species] : rules.source.species) {
    const auto id = static_cast<SpeciesId>(rules.kinds.size());
    const JsonPath here = place / "species" / name;
    register_kind(rules, rules.kinds.emplace_back(outline_kind(rules, name, species, id, here)), here);
  }
  relate_sides(rules, place / "sides");
  for (Kind& kind : rules.kinds) find_prey(rules, kind, place / "species" / kind.name);
  for (Kind& kind : rules.kinds) relate_kind(rules, kind, place / "species" / kind.name);
  find_grounds(rules, place / "species");
  name_counters(rules, place / "counters");
  rules.metrics = list_metrics(rules);
}

}  // namespace

std::shared_ptr<const Rules> draft_rules(Ruleset ruleset, Mistakes& mistakes) {
  const JsonPath place = JsonPath(mistakes) / "rules";
  check_size(ruleset, place);
  if (!mistakes.empty()) return nullptr;
  auto rules = std::make_shared<Rules>();
  rules->source = std::move(ruleset);
  outline_rules(*rules, place);

  i64 parts_left = limits::mechanic_parts;
  const Scope of_a_creature{.rules = *rules,
                            .has_self = true,
                            .has_subject = true,
                            .has_target = true,
                            .has_cell = true,
                            .parts_left = &parts_left};
  for (Kind& kind : rules->kinds) {
    compile_kind(of_a_creature, kind, place);
    for (CompiledState& state : kind.states) state.index = rules->states++;
    drop_repeats(mistakes);
  }
  for (const auto& [name, status] : rules->source.statuses) {
    rules->statuses.push_back(compile_status(of_a_creature, name, status, place / "statuses" / name));
  }
  rules->reactions =
      compile_reactions({.rules = *rules, .parts_left = &parts_left}, rules->source.reactions, place / "reactions");
  if (parts_left < 0) {
    place.report("there may be at most " + std::to_string(limits::mechanic_parts) +
                 " reactions, commands and conditions, counting each order's once for every species");
  }
  check_tiers(*rules, rules->source.digging.nutrient, place / "digging" / "nutrient");
  check_tiers(*rules, rules->source.digging.mana, place / "digging" / "mana");
  index_reactions(*rules, mistakes);
  drop_repeats(mistakes);
  return rules;
}

std::expected<std::shared_ptr<const Rules>, Mistakes> compile_rules(Ruleset ruleset) {
  Mistakes mistakes;
  std::shared_ptr<const Rules> rules = draft_rules(std::move(ruleset), mistakes);
  if (!mistakes.empty()) return std::unexpected(mistakes);
  return rules;
}

}  // namespace undercroft
