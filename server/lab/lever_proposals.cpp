// Which settings are worth a try for each cause. A proposal claims nothing: only those that are seen to help are shown.
#include <algorithm>

#include <fmt/format.h>

#include "server/lab/levers.hpp"

namespace undercroft::lab {
namespace {

class Proposals {
 public:
  explicit Proposals(const Blueprint& blueprint) : blueprint_(&blueprint) {}

  void add_for(const FamilyReport& report, const Diagnosis& diagnosis) {
    const Kind* const own = adult_of(*blueprint_->rules, report.family);
    const Kind* const other = adult_of(*blueprint_->rules, diagnosis.other_family);
    if (own == nullptr) return;
    switch (diagnosis.cause) {
      case Cause::killed:
        return arm(*own);
      case Cause::eaten:
        if (other != nullptr) restrain(*other);
        return hasten_breeding(*own);
      case Cause::overshoot:
        restrain(*own);
        [[fallthrough]];
      case Cause::food_lost:
        if (other != nullptr) feed(*other);
        return feed(*own);
      case Cause::barren:
      case Cause::leak:
        feed(*own);
        return slow_breeding(*own);
      default:
        feed(*own);
        return hasten_breeding(*own);
    }
  }

  void add_for(const WaveReport& wave) {
    constexpr std::size_t most_defenders = 3;
    std::vector<std::pair<i64, std::string>> defenders;
    for (const auto& [species, each] : wave.defenders) defenders.emplace_back(each.dealt_hp + each.taken_hp, species);
    std::ranges::sort(defenders, std::greater{});
    defenders.resize(std::min(defenders.size(), most_defenders));
    for (const auto& defender : defenders) {
      if (const Kind* kind = blueprint_->rules->find_species(defender.second)) arm(*kind);
    }
    const Wave& written = waves_after(blueprint_->scenario.waves, wave.wave - 1).front();
    const auto index = &written - blueprint_->scenario.waves.data();
    add(fmt::format("waves.{}.level", index), written.level, written.level / 2);
    add(fmt::format("waves.{}.at", index), written.at, written.at + (2 * 60 * Tick{ticks_per_second}));
    for (const auto& hero : wave.heroes) {
      if (const Kind* kind = blueprint_->rules->find_species(hero.first))
        add(*kind, "attack", kind->attack, kind->attack / 2);
    }
    const Ruleset& rules = blueprint_->rules->source;
    add("rules.drag_ticks", rules.drag_ticks, 2 * i64{rules.drag_ticks});
  }

  std::vector<Lever> take() { return std::move(levers_); }

 private:
  void add(std::string_view path, const auto& now, const auto& tried) {
    Lever lever{fmt::format("{}={}", path, tried), fmt::format("{}={}", path, now)};
    if (lever.set != lever.now && std::ranges::find(levers_, lever.set, &Lever::set) == levers_.end()) {
      levers_.push_back(std::move(lever));
    }
  }

  void add(const Kind& kind, std::string_view key, const auto& now, const auto& tried) {
    add(fmt::format("rules.species.{}.{}", kind.name, key), now, tried);
  }

  void twice(const Kind& kind, std::string_view key, i32 now, i32 in_place_of_zero = 0) {
    add(kind, key, now, now == 0 ? in_place_of_zero : 2 * i64{now});
  }

  void half(const Kind& kind, std::string_view key, i32 now) { add(kind, key, now, now / 2); }

  void slow_breeding(const Kind& kind) {
    if (!kind.breeding) return;
    for (const i32 cells : {4, 8, 16}) twice(kind, "breeding.territory_cells", kind.breeding->territory_cells, cells);
    twice(kind, "breeding.rest_ticks", kind.breeding->rest_ticks, 10 * kind.step_ticks);
    twice(kind, "breeding.load", kind.breeding->load);
    half(kind, "breeding.chance_permille", kind.breeding->chance_permille);
  }

  void hasten_breeding(const Kind& kind) {
    if (!kind.breeding) return;
    const Breeding& breeding = *kind.breeding;
    half(kind, "breeding.load", breeding.load);
    half(kind, "breeding.rest_ticks", breeding.rest_ticks);
    half(kind, "breeding.territory_cells", breeding.territory_cells);
    add(kind, "breeding.chance_permille", breeding.chance_permille, std::clamp(2 * breeding.chance_permille, 50, 1000));
    add(kind, "breeding.needs_nest", breeding.needs_nest, false);
  }

  // Makes a predator take less.
  void restrain(const Kind& kind) {
    slow_breeding(kind);
    half(kind, "hungry_percent", kind.hungry_percent);
    half(kind, "sight_cells", kind.sight_cells);
    half(kind, "meal_hp", kind.meal_hp);
    twice(kind, "meal_hp", kind.meal_hp);
    for (std::size_t i = 0; const Spawn& spawn : blueprint_->scenario.creatures) {
      if (same_name(spawn.species, kind.name))
        add(fmt::format("creatures.{}.count", i), spawn.count, (spawn.count + 3) / 4);
      ++i;
    }
  }

  void feed(const Kind& kind) {
    if (!kind.prey.empty()) {
      twice(kind, "meal_hp", kind.meal_hp);
      add(kind, "meal_hp", kind.meal_hp, std::max(kind.meal_hp, kind.hp));
      twice(kind, "sight_cells", kind.sight_cells, 4);
    }
    if (kind.lichen_hp > 0) {
      const Ticks regrow_ticks = blueprint_->rules->source.regrow_ticks;
      for (const i32 factor : {2, 16}) add("rules.regrow_ticks", regrow_ticks, regrow_ticks / factor);
      twice(kind, "lichen_hp", kind.lichen_hp);
    }
    if (kind.transport) {
      const Map& map = blueprint_->scenario.map;
      const auto [least, most] = kind.transport->resource == Resource::nutrient ? map.nutrient : map.mana;
      add(fmt::format("map.{}", name_of(kind.transport->resource)), fmt::format("[{},{}]", least, most),
          fmt::format("[{},{}]", std::max(1, 3 * least), std::max(5, 3 * most)));
      twice(kind, "transport.heal_hp", kind.transport->heal_hp, 1);
    }
    if (kind.decay_hp > 0) twice(kind, "decay_ticks", kind.decay_ticks);
  }

  void arm(const Kind& kind) {
    twice(kind, "hp", kind.hp);
    for (const i32 more : {5, 20}) {
      add(kind, "attack", kind.attack, kind.attack + more);
      add(kind, "defence", kind.defence, kind.defence + more);
    }
  }

  const Blueprint* blueprint_;
  std::vector<Lever> levers_;
};

}  // namespace

std::vector<Lever> propose_levers(const Blueprint& blueprint, const Explanation& explanation) {
  Proposals proposals(blueprint);
  if (!explanation.waves.empty() && explanation.waves.back().result == WaveResult::lost)
    proposals.add_for(explanation.waves.back());
  for (const FamilyReport& report : explanation.families) {
    if (report.diagnosis) proposals.add_for(report, *report.diagnosis);
  }
  return proposals.take();
}

}  // namespace undercroft::lab
