#include "core/brains/conditions.hpp"

#include <algorithm>

#include "core/actions/feeding.hpp"
#include "core/actions/upkeep.hpp"
#include "core/base/check.hpp"
#include "core/rules/compile_brain.hpp"
#include "core/space/metrics.hpp"
#include "core/space/senses.hpp"

namespace undercroft {
namespace {

bool holds_of_cell(const World& world, Cell cell, const Test& test) {
  const Grid& grid = world.grid;
  if (!grid.contains(cell)) return test.sense == Sense::terrain && static_cast<Terrain>(test.value) == Terrain::bedrock;
  switch (test.sense) {
    case Sense::terrain:
      return grid.at(cell) == static_cast<Terrain>(test.value);
    case Sense::nutrient:
      return test.bounds.contains(grid.nutrient[grid.index(cell)]);
    case Sense::mana:
      return test.bounds.contains(grid.mana[grid.index(cell)]);
    case Sense::open_sides:
      return test.bounds.contains(std::popcount(open_sides(grid, cell, 1)));
    default:
      return (test.value != 0) == (grid.lichen_tick(cell) <= world.tick);
  }
}

bool all_hold_of_cell(const World& world, Cell cell, std::span<const Test> tests) {
  return std::ranges::all_of(tests, [&](const Test& test) { return holds_of_cell(world, cell, test); });
}

bool is_so_crowded(const Situation& situation, const Test& test) {
  const Interval& bounds = test.bounds;
  // Past this many, one more cannot change the answer.
  const i64 enough =
      std::clamp<i64>(bounds.most == Interval{}.most ? bounds.least : bounds.most + 1, 0, limits::creatures);
  std::vector<Slot>& found = situation.world.counted;
  const std::size_t before = found.size();
  find_creatures(
      situation,
      {situation.members(test.species), situation.here(), test.value, test.sense == Sense::in_sight, test.parts}, found,
      static_cast<std::size_t>(enough));
  const auto count = static_cast<i64>(found.size() - before);
  found.resize(before);
  return bounds.contains(count);
}

bool can_breed(const Situation& situation, const Creature& body, const Kind& kind) {
  World* world = situation.changeable;
  if (world != nullptr) return is_ready_to_breed({*world, world->roster[body.slot], kind});
  return kind.breeding && !obstacle_to_breeding(situation.world, body, kind);
}

// A transition has these folded into its bounds.
bool holds_of_numbers(const World& world, const Creature& body, const Test& test) {
  const Kind& kind = world.kind_of(body);
  const i32 value = test.value;
  switch (test.sense) {
    case Sense::after_ticks:
      return world.tick - body.entered_tick >= value;
    case Sense::hungry:
      return (value != 0) == (body.hp < kind.hungry_below_hp);
    case Sense::hurt:
      return (value != 0) == (body.hp < kind.hurt_below_hp);
    case Sense::hp_at_most:
      return body.hp <= value;
    case Sense::hp_below_percent:
      return body.hp < share_of(kind.max_hp, value);
    case Sense::hp_at_least_percent:
      return body.hp >= share_of(kind.max_hp, value);
    case Sense::nutrient_at_least:
      return body.nutrient >= value;
    case Sense::mana_at_least:
      return body.mana >= value;
    default:
      fail_invariant("each condition has a test");
  }
}

bool holds_of_self(const Situation& situation, const Creature& body, const Test& test) {
  const World& world = situation.world;
  const Kind& kind = world.kind_of(body);
  const i32 value = test.value;
  const bool wanted = value != 0;
  const auto is_near = [&](SpeciesSet sought, Sight sight = Sight::through_walls) {
    return nearest(world, body, sought, value, sight) != no_slot;
  };
  switch (test.sense) {
    case Sense::ordered:
      return wanted == (body.mind.reason == by_order);
    case Sense::has_nest:
      return wanted == has_nest(world, body);
    case Sense::home_within:
      return distance(body.cell, body.home) <= value;
    case Sense::home_beyond:
      return distance(body.cell, body.home) > value;
    case Sense::room_to_nest:
      return wanted == room_to_nest(world.grid, body.cell, kind.height).has_value();
    case Sense::can_breed:
      return wanted == can_breed(situation, body, kind);
    case Sense::enemy_within:
      return is_near(kind.enemies);
    case Sense::no_enemy_within:
      return !is_near(kind.enemies);
    case Sense::enemy_in_sight:
      return is_near(kind.enemies, Sight::clear_line);
    case Sense::prey_within:
      return is_near(kind.prey);
    case Sense::predator_within:
      return is_near(kind.predators);
    case Sense::species:
      return kind.members(test.species).contains(kind.id);
    case Sense::state:
      return same_name(kind.states[body.mind.state].name, test.state);
    case Sense::status:
      return find_held(body, static_cast<StatusId>(value)) != nullptr;
    case Sense::ahead:
      return all_hold_of_cell(world, body.cell + body.facing, test.parts);
    default:
      return holds_of_numbers(world, body, test);
  }
}

// Conditions within conditions are paid for, and none holds once the tick's looks are spent.
bool all_parts_hold(const Situation& situation, std::span<const Test> tests) {
  situation.world.look_budget -= std::ssize(tests) + 1;
  return situation.world.look_budget >= 0 && all_hold(situation, tests);
}

}  // namespace

bool holds_other_than_var(const Situation& situation, const Test& test) {
  const World& world = situation.world;
  const bool wanted = test.value != 0;
  switch (test.sense) {
    case Sense::finished:
      return wanted == (situation.ending == Ending::finished);
    case Sense::failed:
      return wanted == (situation.ending == Ending::failed);
    case Sense::king_taken:
      return wanted == (world.carrier != nobody && (situation.self == nullptr || world.carrier != situation.self->id));
    case Sense::chance_permille:
      return situation.changeable->random.chance(test.value, 1000);
    case Sense::soil_sides:
      return world.grid.contains(situation.here()) &&
             std::popcount(soil_sides(world.grid, situation.here())) >= test.value;
    case Sense::metric: {
      const Metric& metric = world.rules->metrics[test.value];
      if (metric.measure == Measure::richest) world.look_budget -= static_cast<i64>(world.grid.size());
      return test.bounds.contains(read_metric(world, metric));
    }
    case Sense::ground:
      return all_hold_of_cell(world, situation.here(), test.parts);
    case Sense::near:
    case Sense::in_sight:
      return is_so_crowded(situation, test);
    case Sense::subject:
    case Sense::target: {
      const Creature* other = test.sense == Sense::subject ? situation.subject : situation.aimed_at();
      return other != nullptr && all_parts_hold(situation.of(*other), test.parts);
    }
    case Sense::negated:
      return !all_parts_hold(situation, test.parts) && world.look_budget >= 0;
    case Sense::any:
      return std::ranges::any_of(test.parts,
                                 [&](const Test& choice) { return all_parts_hold(situation, choice.parts); });
    default:
      return situation.self != nullptr && holds_of_self(situation, *situation.self, test);
  }
}

const Creature* Situation::aimed_at() const {
  if (target != nullptr || self == nullptr || !self->notes) return target;
  const Slot slot = world.roster.find(self->notes->plan.target);
  return slot == no_slot ? nullptr : &world.roster[slot];
}

void find_creatures(const Situation& situation, const Scan& scan, std::vector<Slot>& found, std::size_t enough) {
  const World& world = situation.world;
  if ((scan.radius || scan.needs_sight) && !world.grid.contains(scan.centre)) return;
  // Conditions may look around in their turn, so they are tested once this search is over.
  const std::size_t first = found.size();
  const auto consider = [&](const Creature& other) {
    if (&other == situation.self || (scan.radius && distance(scan.centre, other.cell) > *scan.radius)) return false;
    if (scan.needs_sight) world.look_budget -= distance(scan.centre, other.cell);
    if (!scan.needs_sight || has_clear_line(world.grid, scan.centre, other.cell)) found.push_back(other.slot);
    return (scan.tests.empty() && found.size() - first >= enough) || world.look_budget < 0;
  };
  if (scan.radius) {
    any_creature(world, scan.species, Rect::around(scan.centre, *scan.radius), consider);
  } else if (!(scan.species & world.present).empty()) {
    world.roster.for_each([&](const Creature& other) {
      if (scan.species.contains(other.species) && world.look_budget >= 0) consider(other);
    });
    world.look_budget -= world.population;
  }
  if (scan.tests.empty()) return;
  std::size_t kept = first;
  for (std::size_t i = first; i < found.size(); ++i) {
    if (all_parts_hold(situation.of(world.roster[found[i]]), scan.tests)) found[kept++] = found[i];
  }
  found.resize(kept);
}

}  // namespace undercroft
