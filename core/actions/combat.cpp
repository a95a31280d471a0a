#include "core/actions/combat.hpp"

#include "core/actions/life.hpp"
#include "core/actions/move.hpp"

namespace undercroft {
namespace {

i64 at_level(const World& world, const Creature& creature, i32 power) {
  return i64{power} * (100 + (i64{world.tallies[creature.species].level} * world.rules->source.level_percent)) / 100;
}

}  // namespace

void harm(World& world, Creature& victim, i32 hp, DeathCause cause, const Creature* attacker) {
  world.touch(victim);
  victim.hp -= hp;
  world.tallies[victim.species].taken_hp += hp;
  if (attacker != nullptr) world.tallies[attacker->species].dealt_hp += hp;
  if (victim.hp <= 0) {
    die(world, victim, cause, attacker);
  } else if (victim.mind.is_idle) {
    wake(world, victim);
  }
}

void hit(const Self& self, Creature& victim, i32 attack, bool magic, std::string_view skill) {
  World& world = self.world;
  const Rally& rally = world.rallies[std::to_underlying(self.kind.side)];
  const Kind& defender = world.kind_of(victim);
  const i64 force = at_level(world, self.body, world.stat(self.body, Stat::attack, attack)) +
                    (world.tick < rally.until_tick ? rally.attack : 0);
  const i64 armour = at_level(world, victim,
                              magic ? world.stat(victim, Stat::resistance, defender.resistance)
                                    : world.stat(victim, Stat::defence, defender.defence));
  const auto damage = static_cast<i32>(std::clamp<i64>(force + 2 - armour, 1, limits::hp));
  if (Event* event = world.report(EventType::attack, self.body, &victim)) {
    event->amount = damage;
    event->name = skill;
  }
  harm(world, victim, damage, DeathCause::slain, &self.body);
}

Ticks strike(const Self& self, Creature& victim) {
  hit(self, victim, self.kind.attack, self.kind.magic);
  return self.attack_ticks();
}

}  // namespace undercroft
