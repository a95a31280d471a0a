#include "core/game/audit.hpp"

#include <algorithm>
#include <numeric>

#include "core/actions/trail.hpp"
#include "core/actions/upkeep.hpp"
#include "core/rules/check_input.hpp"

namespace undercroft {
namespace {

// Small enough that no sum of counts can overflow.
constexpr i64 largest_count = i64{1} << 56;

bool is_between(i64 value, i64 least, i64 most) { return value >= least && value <= most; }

// Whether each signed number within is a count, and each enum has a name.
template <class T>
bool is_in_range(const T& value) {
  if constexpr (Tabled<T>) {
    bool all = true;
    for_each_field<T>([&](const auto& field) { all = all && is_in_range(value.*field.member); });
    return all;
  } else if constexpr (NamedEnum<T>) {
    return std::to_underlying(value) < count_of<T>;
  } else if constexpr (std::ranges::range<T>) {
    return std::ranges::all_of(value, [](const auto& item) { return is_in_range(item); });
  } else if constexpr (std::is_signed_v<T>) {
    return is_between(value, 0, largest_count);
  } else {
    return true;
  }
}

bool has_sound_layers(const Grid& grid) {
  const std::size_t size = grid.size();
  if (grid.terrain.size() != size || grid.nutrient.size() != size || grid.mana.size() != size) return false;
  if (!grid.lichen.empty() && grid.lichen.size() != size) return false;
  bool sound = is_in_range(grid.terrain);
  Rect{-1, -1, grid.width + 2, grid.height + 2}.for_each_cell([&](Cell cell) {
    const u32 i = grid.index(cell);
    const i32 most = grid.terrain[i] == Terrain::soil ? limits::block_amount : 0;
    sound = sound && grid.nutrient[i] <= most && grid.mana[i] <= most &&
            (grid.contains(cell) || grid.terrain[i] == Terrain::bedrock);
  });
  return sound && std::ranges::all_of(grid.lichen, [](Tick tick) { return tick >= 0; });
}

bool is_on_map_or_nowhere(const Grid& grid, Cell cell) { return cell == nowhere || grid.contains(cell); }

// Whether the cells are on the map, each beside the one before.
bool is_walk(const Grid& grid, std::span<const Cell> cells) {
  return std::ranges::all_of(cells, [&](Cell cell) { return grid.contains(cell); }) &&
         std::ranges::adjacent_find(cells, [](Cell a, Cell b) { return distance(a, b) != 1; }) == cells.end();
}

bool is_sound_trail(const Grid& grid, const Creature& hero, const Trail& trail) {
  if (trail.cells.empty() || trail.cells.back() != hero.cell || !is_walk(grid, trail.cells)) return false;
  if (trail.visited.size() != bit_words(grid)) return false;
  std::vector<bool> seen(grid.size());
  return std::ranges::all_of(trail.cells, [&](Cell cell) {
    const u32 index = grid.index(cell);
    const bool is_new = !seen[index];
    seen[index] = true;
    return is_new && grid.fits(cell, hero_height) && has_bit(trail.visited, index);
  });
}

bool is_sound_intent(const Intent& intent) {
  return is_in_range(intent.deed) && std::to_underlying(intent.way) < four_ways.size() &&
         intent.skill.size() <= limits::name_bytes;
}

bool has_sound_notes(const World& world, const Creature& creature, const Notes& notes) {
  const Grid& grid = world.grid;
  const Plan& plan = notes.plan;
  const auto is_open = [&](Cell cell) { return grid.fits(cell, world.kind_of(creature).height); };
  const bool has_sound_path = is_walk(grid, plan.path) &&
                              (plan.path.empty() || distance(plan.path.back(), creature.cell) == 1) &&
                              is_between(plan.layout, 0, world.layout) &&
                              (plan.layout < world.layout || std::ranges::all_of(plan.path, is_open));
  return has_sound_path && (!plan.intent || is_sound_intent(*plan.intent)) && plan.target != creature.id &&
         is_on_map_or_nowhere(grid, plan.goal) && is_on_map_or_nowhere(grid, plan.anchor) &&
         (plan.window_cells == 0 || plan.anchor != nowhere) && is_between(plan.window_cells, 0, widest_window) &&
         is_in_range(plan.again_tick) && is_in_range(notes.setback.count) && notes.setback.count < 64 &&
         is_between(plan.waypoint, -1, std::max<i64>(0, std::ssize(notes.route) - 1)) &&
         std::ranges::all_of(notes.route, [&](Cell cell) { return grid.contains(cell); });
}

bool are_sound_numbers(std::span<const i32> values, const Named<i32>& declared) {
  return values.size() == declared.size() &&
         std::ranges::all_of(values, [](i32 value) { return is_between(value, -limits::number, limits::number); });
}

bool are_sound_firings(const World& world, const std::vector<Firing>& fired) {
  return is_in_range(fired) && std::ranges::is_sorted(fired, {}, &Firing::key) &&
         std::ranges::all_of(fired, [&](const Firing& firing) { return firing.tick <= world.tick; });
}

bool has_sound_holdings(const World& world, const Creature& creature) {
  const Named<i32>& vars = world.kind_of(creature).vars;
  const Holdings* holdings = creature.holdings.get();
  if (holdings == nullptr) return vars.empty();
  const CompiledStatus* last = nullptr;
  for (const HeldStatus& held : holdings->statuses) {
    const CompiledStatus* status = world.rules->find_status(held.key);
    if (status == nullptr || (last != nullptr && status <= last)) return false;
    if (!is_between(held.since_tick, 0, world.tick) || held.until_tick <= world.tick) return false;
    last = status;
  }
  return are_sound_numbers(holdings->vars, vars) && are_sound_firings(world, holdings->fired) &&
         is_between(holdings->species_tick, 0, world.tick) && holdings->name.size() <= limits::name_bytes;
}

// Says what is wrong, or nothing.
std::string_view fault_in(const World& world, const Creature& creature) {
  if (!is_between(creature.id, 1, world.last_id)) return "has an id that was never given out";
  if (creature.species >= world.rules->kinds.size()) return "is of no species";
  const Kind& kind = world.kind_of(creature);
  if (!world.grid.contains(creature.cell) || !world.grid.fits(creature.cell, kind.height)) return "stands in a wall";
  if (!world.grid.contains(creature.home) || !is_in_range(creature.facing)) return "has no home or no direction";
  if (!is_between(creature.hp, 1, kind.max_hp)) return "has impossible HP";
  if (!is_between(creature.nutrient, 0, limits::load) || !is_between(creature.mana, 0, limits::load))
    return "has an impossible load";
  if (std::max(creature.mind.state, creature.mind.previous_state) >= kind.states.size()) return "is in no state";
  if (creature.due_tick() <= world.tick) return "has missed its turn";
  if (!is_between(creature.entered_tick, 0, world.tick) || !is_between(creature.bred_tick, 0, world.tick)) {
    return "remembers a time that has not been";
  }
  if (creature.notes && !has_sound_notes(world, creature, *creature.notes)) return "has an impossible plan";
  if (!has_sound_holdings(world, creature)) return "has impossible variables, statuses or reactions";
  const bool has_trail = creature.notes && creature.notes->trail;
  if (has_trail != (kind.side == Side::hero) ||
      (has_trail && !is_sound_trail(world.grid, creature, trail_of(creature)))) {
    return "has a broken trail";
  }
  return {};
}

void audit_book(const World& world, Resource resource, const JsonPath& place) {
  const Book& book = world.book(resource);
  const std::vector<u16>& amounts = world.grid.layer(resource);
  i64 carried = 0;
  world.roster.for_each([&](const Creature& creature) { carried += creature.load(resource); });
  if (book.soil != std::accumulate(amounts.begin(), amounts.end(), i64{0}))
    place.report("the soil holds another amount");
  if (book.carried != carried) place.report("creatures carry another amount");
  if (book.soil + book.carried + book.lost != book.initial + book.brought + book.granted)
    place.report("does not balance");
}

void audit_tallies(const World& world, const JsonPath& place) {
  std::vector<i64> counted(world.tallies.size());
  world.roster.for_each([&](const Creature& creature) { ++counted[creature.species]; });
  for (const Kind& kind : world.rules->kinds) {
    const Tally& tally = world.tallies[kind.id];
    const i64 came = std::accumulate(tally.births.begin(), tally.births.end(), tally.placed + tally.transforms_in);
    const i64 went = std::accumulate(tally.deaths.begin(), tally.deaths.end(), tally.departures + tally.transforms_out);
    if (tally.population != counted[kind.id] || tally.population != came - went)
      (place / kind.name).report("does not balance");
  }
}

}  // namespace

void audit_ground(const World& world, const Blueprint& blueprint, const JsonPath& place) {
  const Grid& grid = world.grid;
  if (grid.width != blueprint.width || grid.height != blueprint.height || !has_sound_layers(grid)) {
    return (place / "grid").report("is not a sound map of this scenario");
  }
  const auto is_on_floor = [&](Cell cell) {
    return cell == nowhere || (grid.contains(cell) && grid.at(cell) == Terrain::floor);
  };
  const auto has_sound_level = [](const Tally& tally) { return tally.level <= limits::level; };
  const bool has_sound_wave =
      world.wave == 0 || (world.wave > 0 && wave_after(blueprint.scenario.waves, world.wave - 1));
  if (!is_in_range<Progress>(world) || !has_sound_wave || world.wave_tick > world.tick) {
    (place / "progress").report("has a count out of range");
  }
  if (!is_on_floor(world.entrance) || !is_on_floor(world.king) ||
      (world.entrance == nowhere && !blueprint.scenario.waves.empty())) {
    (place / "progress").report("the entrance or the king is not on floor");
  }
  if (!are_sound_numbers(world.holdings.counters, world.rules->source.counters) ||
      !are_sound_firings(world, world.holdings.fired) || !are_sound_firings(world, world.holdings.added)) {
    (place / "holdings").report("has impossible counters or reactions");
  }
  if (!is_in_range(world.tallies) || !std::ranges::all_of(world.tallies, has_sound_level)) {
    (place / "species").report("has a count out of range");
  }
}

void audit_creature(const World& world, const Creature& creature, const JsonPath& creatures) {
  if (const std::string_view fault = fault_in(world, creature); !fault.empty()) {
    creatures.report("creature " + std::to_string(creature.id) + ' ' + std::string(fault));
  }
}

void audit_totals(const World& world, const Blueprint& blueprint, const JsonPath& place) {
  for (const Resource resource : resources) audit_book(world, resource, place / "progress" / name_of(resource));
  audit_tallies(world, place / "species");
  if (world.grid.footprints.size() != (world.heroes.empty() ? 0 : world.grid.size())) {
    (place / "grid" / "footprints").report("do not match the heroes");
  }
  if (world.carrier != nobody) {
    const Slot carrier = world.roster.find(world.carrier);
    if (std::ranges::find(world.heroes, carrier) == world.heroes.end() || world.roster[carrier].cell != world.king) {
      (place / "progress" / "carrier").report("is not a hero who has the king");
    }
  }
  if (world.rules == blueprint.rules) return;
  for (const Wave& wave : waves_after(blueprint.scenario.waves, world.wave))
    check_party(*world.rules, wave, place / "rules");
}

Mistakes audit_world(const World& world, const Blueprint& blueprint) {
  Mistakes mistakes;
  const JsonPath place(mistakes);
  const JsonPath creatures = place / "creatures";
  audit_ground(world, blueprint, place);
  world.roster.for_each([&](const Creature& creature) { audit_creature(world, creature, creatures); });
  audit_totals(world, blueprint, place);
  return mistakes;
}

}  // namespace undercroft
