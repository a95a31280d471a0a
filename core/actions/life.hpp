// Coming into the world, changing species and going out of it. Each of these keeps the tallies.
#pragma once

#include "core/world/world.hpp"

namespace undercroft {

// A creature with no load, as `has_room_for` must have allowed. `age_ticks` brings its first action and decay forward.
// The caller records why it came.
Creature& create(World& world, const Kind& kind, Cell cell, i32 hp, Ticks age_ticks = 0);

void record_birth(World& world, const Creature& child, BirthCause cause, const Creature* parent = nullptr);
void record_suppressed(World& world, const Kind& kind, Cell cell);

// A recorded birth with no load; or nobody, and a report of that, if there is no room.
Creature* bear(World& world, const Kind& kind, Cell cell, BirthCause cause, const Creature* parent = nullptr);

// It keeps its id and load, and starts the other species' brain. It must fit its cell as that species.
void transform(World& world, Creature& creature, const Kind& into, i32 hp, std::string_view cause);

// Whether it starves is settled at the end of its turn.
inline void decay_if_due(const Self& self) {
  Creature& body = self.body;
  if (body.decay_tick == self.world.tick) [[likely]] {
    body.hp -= self.kind.decay_hp;
    body.decay_tick += self.kind.decay_ticks;
    self.world.touch(body);
  }
}

// Its load is scattered, but for what its remains keep.
void die(World& world, Creature& creature, DeathCause cause, const Creature* killer = nullptr);

// The same for want of HP at the end of its own turn, when it is in no queue.
void starve(World& world, Creature& creature);

// A hero walks out, and what he carries is lost.
void depart(World& world, Creature& hero);

}  // namespace undercroft
