// Moves nutrient and mana between blocks and bodies. Each of these keeps the books.
#pragma once

#include "core/space/ground.hpp"
#include "core/world/world.hpp"

namespace undercroft {

// A negative amount goes the other way. `spot` is the block's index in the grid.
inline void take_from_block(World& world, Creature& taker, Cell block, u32 spot, Resource resource, i32 amount) {
  world.touch(taker);
  world.touch(block);
  u16& held = world.grid.layer(resource)[spot];
  held = static_cast<u16>(held - amount);
  taker.load(resource) += amount;
  Book& book = world.book(resource);
  book.soil -= amount;
  book.carried += amount;
}
inline void take_from_block(World& world, Creature& taker, Cell block, Resource resource, i32 amount) {
  take_from_block(world, taker, block, world.grid.index(block), resource, amount);
}

// One unit at a time round the soil among the eight neighbours, from a random start. With none there, it goes to the
// nearest within the rules' `scatter_cells`, or is lost.
void scatter(World& world, Creature& creature, Resource resource, i32 amount);

void lose(World& world, Creature& creature, Resource resource, i32 amount);
void hand_over(World& world, Creature& giver, Creature& taker, Resource resource, i32 amount);

// Adds to a load, or sets a block's amount, from outside the world. `source` is the line of the books that it goes on.
void supply(World& world, Creature& creature, Resource resource, i32 amount, i64 Book::* source);
void set_block(World& world, Cell block, Resource resource, i32 amount);

// It takes one unit from the block on that side and heals, or gives all that it does not keep.
void exchange_with_stocked(World& world, Creature& body, const Kind& kind, Direction side);

// A transporter exchanges with the block on that side, unless that is empty. Others do nothing.
inline void exchange(const Self& self, Direction side) {
  const auto& transport = self.kind.transport;
  if (transport && self.world.grid.layer(transport->resource)[self.body.spot + self.world.exits.offset(side)] > 0) {
    exchange_with_stocked(self.world, self.body, self.kind, side);
  }
}

// The same with a random block beside it that is not empty.
inline void exchange_alongside(const Self& self) {
  const auto& transport = self.kind.transport;
  if (!transport) return;
  const u16* amounts = self.world.grid.layer(transport->resource).data();
  const Ways stocked = sides_where(self.world.grid, self.body.spot, [&](u32 side) { return amounts[side] > 0; });
  if (stocked == 0) return;
  exchange_with_stocked(self.world, self.body, self.kind,
                        static_cast<Direction>(self.world.random.one_bit_of(stocked)));
}

void heal(World& world, Creature& creature, i32 hp);

}  // namespace undercroft
