// Eating, and breeding from what was eaten.
#pragma once

#include "core/space/senses.hpp"
#include "core/world/world.hpp"

namespace undercroft {

void shed_overload(const Self& self);

inline bool can_be_overloaded(const Kind& kind) { return std::min(kind.most_nutrient, kind.most_mana) < limits::load; }

// A predator that carries over twice its breeding load scatters down to that load.
inline void shed_any_overload(const Self& self) {
  if (self.body.nutrient > self.kind.most_nutrient || self.body.mana > self.kind.most_mana) [[unlikely]] {
    shed_overload(self);
  }
}

// The eater takes over the prey's load.
void eat(const Self& self, Creature& prey);

// The occupancy must cover its prey.
bool eat_first_on(World& world, Creature& eater, u32 spot);

// Eats one of its prey on that spot. Returns whether there was any.
inline bool eat_any_on(const Self& self, u32 spot) {
  return !self.world.whereabouts(self.kind.prey).is_vacant(spot) && eat_first_on(self.world, self.body, spot);
}

// Eats the lichen on its cell, if that is grown. Whether it is cannot be predicted, so that is a mask, not a branch.
inline void graze_here(const Self& self) {
  World& world = self.world;
  Creature& body = self.body;
  if (world.grid.lichen.empty()) return;
  Tick& grown_tick = world.grid.lichen[body.spot];
  const i32 meals = grown_tick <= world.tick ? 1 : 0;
  grown_tick += -Tick{meals} & (world.tick + world.rules->source.regrow_ticks + 1 - grown_tick);
  body.hp = std::min(self.kind.max_hp, body.hp + (-meals & self.kind.lichen_hp));
  world.tallies[body.species].meals += meals;
  if (!world.is_observed(EventType::graze)) [[likely]] {
    world.events[std::to_underlying(EventType::graze)] += meals;
  } else if (meals > 0) {
    world.touch(body);
    world.touch(body.cell);
    if (Event* event = world.report(EventType::graze, body)) event->amount = self.kind.lichen_hp;
  }
}

// Whether nothing stands in the way of breeding. What does is counted, to explain a decline.
bool is_ready_to_breed(const Self& self);

bool breed_if_ready(World& world, Creature& parent, const Kind& kind);

// A draw with the species' chance.
inline bool feels_like_breeding(const Self& self) {
  const auto& breeding = self.kind.breeding;
  return breeding && self.world.random.chance(breeding->chance_permille, 1000);
}

inline bool try_to_breed(const Self& self) {
  return feels_like_breeding(self) && breed_if_ready(self.world, self.body, self.kind);
}

}  // namespace undercroft
