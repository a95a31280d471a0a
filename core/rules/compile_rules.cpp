// Checks a ruleset and resolves its names.
#include <algorithm>

#include "core/rules/check_input.hpp"
#include "core/rules/compile_brain.hpp"

namespace undercroft {
namespace {

bool is_colour(std::string_view text) {
  return text.size() == 7 && text[0] == '#' && text.find_first_not_of("0123456789abcdefABCDEF", 1) == text.npos;
}

// What depends on no other species.
Kind outline_kind(const std::string& name, const Species& species, SpeciesId id, const Place& place) {
  Kind kind{species};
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

SpeciesSet find_all(const Rules& rules, const std::vector<std::string>& listed, const Place& place) {
  SpeciesSet all;
  for (std::size_t i = 0; i < listed.size(); ++i) all = all | rules.find_group(listed[i], place / i);
  return all;
}

void relate_kind(Rules& rules, Kind& kind, const Place& place) {
  kind.kin = rules.families.at(kind.family);
  if (kind.side != Side::neutral) {
    kind.allies = kind.side == Side::hero ? rules.heroes : rules.monsters;
    kind.enemies = kind.side == Side::hero ? rules.monsters : rules.heroes;
  }
  kind.prey = find_all(rules, kind.eats, place / "eats");
  for (const SpeciesId prey : kind.prey) rules.kinds[prey].predators.add(kind.id);
  if (const auto& breeding = kind.breeding) {
    const Place here = place / "breeding";
    if (breeding->load > 0 && !kind.eats.empty()) {
      (breeding->resource == Resource::nutrient ? kind.most_nutrient : kind.most_mana) = 2 * breeding->load;
    }
    kind.child = compile_product(rules, kind, breeding->child.empty() ? kind.name : breeding->child, here / "child");
    kind.rivals = breeding->rivals.empty() ? kind.kin : find_all(rules, breeding->rivals, here / "rivals");
  }
  if (kind.remains) {
    kind.remains_species = compile_product(rules, kind, kind.remains->species, place / "remains" / "species");
  }
  if (kind.when_poked) {
    kind.risen_species = compile_product(rules, kind, kind.when_poked->species, place / "when_poked" / "species");
  }
}

void check_tiers(const Rules& rules, const std::vector<Tier>& tiers, const Place& place) {
  for (std::size_t i = 0; i < tiers.size(); ++i) {
    const Kind* kind = rules.find_species(tiers[i].species, place / i / "species");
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
void check_size(const Ruleset& ruleset, const Place& place) {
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

}  // namespace

std::shared_ptr<const Rules> draft_rules(Ruleset ruleset, Mistakes& mistakes) {
  const Place place = Place(mistakes) / "rules";
  check_size(ruleset, place);
  if (!mistakes.empty()) return nullptr;
  auto rules = std::make_shared<Rules>();
  rules->source = std::move(ruleset);

  rules->kinds.reserve(rules->source.species.size());
  for (const auto& [name, species] : rules->source.species) {
    const auto id = static_cast<SpeciesId>(rules->kinds.size());
    const Kind& kind = rules->kinds.emplace_back(outline_kind(name, species, id, place / "species" / name));
    rules->families[kind.family].add(id);
    rules->phases = std::max(rules->phases, kind.phase + 1);
    if (kind.side == Side::hero) rules->heroes.add(id);
    if (kind.side == Side::monster) rules->monsters.add(id);
  }
  for (Kind& kind : rules->kinds) {
    relate_kind(*rules, kind, place / "species" / kind.name);
    compile_brain(*rules, kind, place);
    for (CompiledState& state : kind.states) state.index = rules->states++;
    drop_repeats(mistakes);
  }
  check_tiers(*rules, rules->source.digging.nutrient, place / "digging" / "nutrient");
  check_tiers(*rules, rules->source.digging.mana, place / "digging" / "mana");
  rules->metrics = list_metrics(*rules);
  return rules;
}

std::expected<std::shared_ptr<const Rules>, Mistakes> compile_rules(Ruleset ruleset) {
  Mistakes mistakes;
  std::shared_ptr<const Rules> rules = draft_rules(std::move(ruleset), mistakes);
  if (!mistakes.empty()) return std::unexpected(mistakes);
  return rules;
}

}  // namespace undercroft
