#include "core/game/saving.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/actions/trail.hpp"
#include "core/actions/upkeep.hpp"
#include "core/game/audit.hpp"

namespace undercroft {
namespace {

void restore_tallies(World& world, const Named<Tally>& species, const JsonPath& place) {
  if (!std::ranges::equal(species, world.rules->kinds, same_name, &Named<Tally>::value_type::first, &Kind::name)) {
    return place.report("are not those of the rules");
  }
  for (const auto& [name, tally] : species) world.tallies.push_back(tally);
}

void restore_creatures(World& world, std::vector<Creature> creatures) {
  world.roster.reserve(creatures.size());
  for (Creature& saved : creatures) {
    Creature& creature = world.roster.add(saved.id);
    saved.slot = creature.slot;
    creature = std::move(saved);
    creature.is_noted = false;
    if (creature.notes && creature.notes->trail) rebuild_trail_bits(world.grid, trail_of(creature));
  }
  // Freed before the indexes are built, so that restoring a world takes less memory than saving it did.
  creatures = std::vector<Creature>();
  world.reindex();
  rebuild_upkeep(world);
}

}  // namespace

void pack_creatures(World& world) {
  std::vector<Creature> living;
  living.reserve(static_cast<std::size_t>(world.population));
  world.roster.for_each([&](const Creature& creature) { living.push_back(std::move(world.roster[creature.slot])); });
  world.roster = Roster();
  world.journal.creatures.clear();
  restore_creatures(world, std::move(living));
}

Keyframe save_world(const World& world, const Blueprint& blueprint) {
  Keyframe keyframe{.engine = engine_revision,
                    .progress = static_cast<const Progress&>(world),
                    .grid = world.grid,
                    .holdings = world.holdings};
  if (world.rules != blueprint.rules) keyframe.rules = world.rules->source;
  for (const Kind& kind : world.rules->kinds) keyframe.species.emplace(kind.name, world.tallies[kind.id]);
  keyframe.creatures.reserve(static_cast<std::size_t>(world.population));
  world.roster.for_each([&](const Creature& creature) { keyframe.creatures.push_back(creature); });
  return keyframe;
}

Mistakes restore_world(World& world, const Blueprint& blueprint, Keyframe keyframe) {
  auto rules = keyframe.rules ? compile_rules(std::move(*keyframe.rules)) : blueprint.rules;
  if (!rules) return std::move(rules.error());
  world.adopt(std::move(*rules));
  static_cast<Progress&>(world) = keyframe.progress;
  world.grid = std::move(keyframe.grid);
  world.holdings = std::move(keyframe.holdings);

  Mistakes mistakes;
  const JsonPath place(mistakes);
  const JsonPath creatures = place / "creatures";
  restore_tallies(world, keyframe.species, place / "species");
  audit_ground(world, blueprint, place);
  if (keyframe.creatures.size() > limits::creatures) creatures.report("there are too many");
  if (std::ranges::adjacent_find(keyframe.creatures, std::greater_equal(), &Creature::id) != keyframe.creatures.end()) {
    creatures.report("are not in order of id");
  }
  if (!mistakes.empty()) return mistakes;
  for (const Creature& creature : keyframe.creatures) audit_creature(world, creature, creatures);
  if (!mistakes.empty()) return mistakes;

  restore_creatures(world, std::move(keyframe.creatures));
  audit_totals(world, blueprint, place);
  return mistakes;
}

}  // namespace undercroft
