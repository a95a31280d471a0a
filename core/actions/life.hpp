// Coming into the world, changing species and going out of it. Each of these keeps the tallies.
#pragma once

#include "core/world/world.hpp"

namespace undercroft {

// A creature with no load, as `has_room_for` must have allowed. `age_ticks` brings its first action and decay forward.
// The caller records why it came.
Creature& create(World& world, const Kind& kind, Cell cell, i32 hp, Ticks age_ticks, StateId state);
inline Creature& create(World& world, const Kind& kind, Cell cell, i32 hp) {
  return create(world, kind, cell, hp, 0, kind.start);
}

void record_birth(World& world, const Creature& child, BirthCause cause, const Creature* parent = nullptr);
void record_suppressed(World& world, const Kind& kind, Cell cell);

// A recorded birth with no load; or nobody, and a report of that, if there is no room.
Creature* bear(World& world, const Kind& kind, Cell cell, BirthCause cause, const Creature* parent = nullptr);

// It keeps its id, load and holdings, and starts the other species' brain. It must fit its cell as that species.
void transform(World& world, Creature& creature, const Kind& into, i32 hp, std::string_view cause);

void decay_under_statuses(const Self& self);

// Whether it starves is settled at the end of its turn.
inline void decay_if_due(const Self& self) {
  Creature& body = self.body;
  if (body.decay_tick == self.world.tick) [[likely]] {
    if (body.has_statuses) [[unlikely]] {
      return decay_under_statuses(self);
    }
    body.hp -= self.kind.decay_hp;
    body.decay_tick += self.kind.decay_ticks;
    self.world.touch(body);
  }
}

void scatter_all(World& world, Creature& creature);

// Its load is scattered, but for what its remains keep. One that could react to its death has its say first.
void die(World& world, Creature& creature, DeathCause cause, const Creature* killer = nullptr);

// The same for want of HP at the end of its own turn, when it is in no queue.
void starve(World& world, Creature& creature);

// A hero walks out, and what he carries is lost.
void depart(World& world, Creature& hero);

}  // namespace undercroft
