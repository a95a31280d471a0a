#include "core/actions/skills.hpp"

#include "core/actions/combat.hpp"
#include "core/actions/loads.hpp"
#include "core/actions/move.hpp"
#include "core/space/senses.hpp"

namespace undercroft {
namespace {

// Gathered before any is hit, since a death changes the piles.
struct Targets {
  std::array<Slot, limits::skill_targets> slots;  // Only the first `count` are set: most searches find nobody.
  i32 count = 0;

  // Returns whether it is full.
  bool add(Slot slot) {
    slots[count++] = slot;
    return count == limits::skill_targets;
  }
};

Targets in_sight(const World& world, const Creature& user, SpeciesSet sought, Rect area) {
  Targets targets;
  any_pile(world, sought, area, [&](Cell cell, Slot top) {
    if (!has_in_sight(world, user, cell)) return false;
    for (Slot slot = top; slot != no_slot; slot = world.occupancy.below(slot)) {
      if (slot != user.slot && targets.add(slot)) return true;
    }
    return false;
  });
  return targets;
}

Targets fullest_line(const World& world, const Creature& user, i32 range, Ways lines) {
  const Cell from = user.cell;
  const std::array<Rect, four_ways.size()> reached{
      Rect{from.x, from.y - range, 1, range + 1}, Rect{from.x, from.y, 1, range + 1},
      Rect{from.x, from.y, range + 1, 1}, Rect{from.x - range, from.y, range + 1, 1}};
  Targets best;
  for (const Direction way : four_ways) {
    if ((lines & bit_of(way)) == 0) continue;
    const Rect line = reached[std::to_underlying(way)];
    if (const Targets targets = in_sight(world, user, world.kind_of(user).enemies, line); targets.count > best.count)
      best = targets;
  }
  return best;
}

Targets worst_hurt(const World& world, const Creature& user, Rect area) {
  Targets worst;
  i32 most_missing = 0;
  any_creature(world, world.kind_of(user).allies, area, [&](const Creature& ally) {
    const Kind& kind = world.kind_of(ally);
    if (ally.hp < kind.hurt_below_hp && kind.max_hp - ally.hp > most_missing && has_in_sight(world, user, ally.cell)) {
      most_missing = kind.max_hp - ally.hp;
      worst.slots[0] = ally.slot;
      worst.count = 1;
    }
    return false;
  });
  return worst;
}

Targets targets_of(const World& world, const Creature& user, const Skill& skill, Ways lines) {
  const Rect area = Rect::around(user.cell, skill.range_cells);
  if (skill.effect == Effect::heal) return worst_hurt(world, user, area);
  if (skill.effect == Effect::shot) {
    const Slot enemy = nearest(world, user, world.kind_of(user).enemies, skill.range_cells, Sight::clear_line);
    return {{enemy}, enemy == no_slot ? 0 : 1};
  }
  if (skill.effect == Effect::beam) return fullest_line(world, user, skill.range_cells, lines);
  const bool is_rallied = world.tick < world.rallies[std::to_underlying(world.kind_of(user).side)].until_tick;
  return in_sight(world, user, skill.effect == Effect::rally && is_rallied ? SpeciesSet() : world.kind_of(user).enemies,
                  area);
}

bool are_enough(const Targets& targets, const Skill& skill) {
  return targets.count >= (skill.effect == Effect::heal || skill.effect == Effect::shot ? 1 : skill.min_targets);
}

bool try_skill(const Self& self, std::string_view name, const Skill& skill, const CompiledReaction& after, Ways lines) {
  World& world = self.world;
  if (self.body.mana < skill.mana) return false;
  if (skill.effect != Effect::heal && (self.kind.enemies & world.present).empty()) return false;
  const Targets targets = targets_of(world, self.body, skill, lines);
  if (!are_enough(targets, skill)) return false;
  if (!world.random.chance(skill.chance_permille, 1000)) return false;

  Creature& first = world.roster[targets.slots[0]];
  if (Event* event = world.report(EventType::skill, self.body, &first)) {
    event->name = name;
    event->amount = skill.power;
  }
  scatter(world, self.body, Resource::mana, skill.mana);
  if (!after.then.empty()) world.expect_news();
  if (skill.effect == Effect::heal) {
    heal(world, first, skill.power);
  } else if (skill.effect == Effect::rally) {
    world.rallies[std::to_underlying(self.kind.side)] = {skill.power, world.tick + skill.duration_ticks};
  } else {
    constexpr i64 ordinary_hits = 4;
    constexpr i64 looks_per_hit = 10;
    world.charge_beyond(targets.count, ordinary_hits, looks_per_hit);
    for (const Slot slot : std::span(targets.slots).first(targets.count)) {
      hit(self, world.roster[slot], skill.power, skill.magic, name);
    }
  }
  for (const Slot slot : std::span(targets.slots).first(after.then.empty() ? 0 : targets.count)) {
    world.add_news(News::Sort::commands, &self.body, &world.roster[slot]).commands = &after;
  }
  return true;
}

}  // namespace

Ticks fight(const Self& self) {
  if (self.world.carrier != self.body.id) {
    auto after = self.kind.after_skills.begin();
    for (const auto& [name, skill] : self.kind.skills) {
      if (try_skill(self, name, skill, *after++, straight_ways)) return self.attack_ticks();
    }
  }
  return can_strike(self.kind) ? strike_in_reach(self, straight_ways) : 0;
}

Ticks strike_in_reach(const Self& self, Ways lines) {
  const Slot enemy = enemy_in_reach(self.world, self.body, lines);
  return enemy == no_slot ? 0 : strike(self, self.world.roster[enemy]);
}

bool has_targets(const World& world, const Creature& user, const Skill& skill, Ways lines) {
  return are_enough(targets_of(world, user, skill, lines), skill);
}

bool use_skill(const Self& self, const std::string& name, Ways lines) {
  const auto found = self.kind.skills.find(name);
  const CompiledReaction& after = self.kind.after_skills[std::distance(self.kind.skills.begin(), found)];
  return try_skill(self, found->first, found->second, after, lines);
}

}  // namespace undercroft
