#include "core/actions/feeding.hpp"

#include "core/actions/life.hpp"
#include "core/actions/loads.hpp"
#include "core/space/senses.hpp"

namespace undercroft {
namespace {

[[gnu::noinline]] void take_over_load(const Self& self, Creature& prey) {
  for (const Resource resource : resources) hand_over(self.world, prey, self.body, resource, prey.load(resource));
  shed_any_overload(self);
}

[[gnu::noinline]] void record_obstacle(World& world, const Creature& parent, Obstacle obstacle) {
  ++world.tallies[parent.species].blocked[std::to_underlying(obstacle)];
  if (obstacle == Obstacle::limit) record_suppressed(world, *world.kinds[world.kind_of(parent).child], parent.cell);
}

bool nothing_hinders_breeding(World& world, const Creature& parent, const Kind& kind) {
  const std::optional<Obstacle> obstacle = obstacle_to_breeding(world, parent, kind);
  if (!obstacle) return true;
  record_obstacle(world, parent, *obstacle);
  return false;
}

}  // namespace

void shed_overload(const Self& self) {
  if (const auto& breeding = self.kind.breeding) {
    scatter(self.world, self.body, breeding->resource, self.body.load(breeding->resource) - breeding->load);
  }
}

[[gnu::flatten]] void eat(const Self& self, Creature& prey) {
  World& world = self.world;
  heal(world, self.body, self.kind.meal_hp);
  ++world.tallies[self.body.species].meals;
  if (Event* event = world.report(EventType::eat, self.body, &prey)) event->amount = self.kind.meal_hp;
  if ((prey.nutrient | prey.mana) != 0) take_over_load(self, prey);
  die(world, prey, DeathCause::eaten, &self.body);
}

[[gnu::flatten]] bool eat_first_on(World& world, Creature& eater, u32 spot) {
  const Self self{world, eater};
  const Slot prey = self.world.occupancy.first_of(self.kind.prey, spot, self.body.slot);
  if (prey != no_slot) eat(self, self.world.roster[prey]);
  return prey != no_slot;
}

bool is_ready_to_breed(const Self& self) {
  return self.kind.breeding && nothing_hinders_breeding(self.world, self.body, self.kind);
}

[[gnu::flatten]] bool breed_if_ready(World& world, Creature& parent, const Kind& kind) {
  if (!nothing_hinders_breeding(world, parent, kind)) return false;
  const Breeding& breeding = *kind.breeding;
  const Kind& young = *world.kinds[kind.child];
  const i32 hp = breeding.splits ? std::min(parent.hp / 2, young.max_hp) : std::max(1, young.max_hp / 2);
  if (breeding.splits) {
    world.touch(parent);
    parent.hp -= hp;
  }
  parent.bred_tick = world.tick;
  Creature& child = create(world, young, parent.cell, hp);
  if (breeding.load > 0) hand_over(world, parent, child, breeding.resource, breeding.load / 2);
  record_birth(world, child, BirthCause::bred, &parent);
  return true;
}

}  // namespace undercroft
