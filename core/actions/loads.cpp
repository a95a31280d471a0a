#include "core/actions/loads.hpp"

#include <span>
#include <vector>

namespace undercroft {
namespace {

i32 room_in(const World& world, u32 spot, Resource resource) {
  return limits::block_amount - world.grid.layer(resource)[spot];
}

void give_to_block(World& world, Creature& giver, Cell block, Resource resource, i32 amount) {
  take_from_block(world, giver, block, resource, -std::min(amount, room_in(world, world.grid.index(block), resource)));
}

// The soil on the nearest square ring, beyond the cells beside it, that has any.
[[gnu::noinline]] std::vector<Cell> further_soil(const World& world, Cell centre) {
  std::vector<Cell> blocks;
  const auto consider = [&](Cell cell) {
    if (world.grid.contains(cell) && world.grid.at(cell) == Terrain::soil) blocks.push_back(cell);
  };
  for (i32 radius = 2; radius <= world.rules->source.scatter_cells && blocks.empty() && !world.is_overdrawn();
       ++radius) {
    world.look_budget -= i64{8} * radius;
    for (i32 along = -radius; along < radius; ++along) {
      consider({centre.x + along, centre.y - radius});
      consider({centre.x + radius, centre.y + along});
      consider({centre.x - along, centre.y + radius});
      consider({centre.x - radius, centre.y - along});
    }
  }
  return blocks;
}

void share_out(World& world, Creature& creature, Resource resource, i32 amount, std::span<const Cell> blocks) {
  const auto count = static_cast<i32>(blocks.size());
  const i32 kept = creature.load(resource) - amount;
  const i32 start = count == 0 ? 0 : static_cast<i32>(world.random.below(count));
  const i32 each = count == 0 ? 0 : amount / count;
  const i32 with_one_more = amount - (each * count);
  for (i32 i = 0; i < std::min(count, amount); ++i) {
    const Cell block = blocks[start + i - (start + i < count ? 0 : count)];
    give_to_block(world, creature, block, resource, each + (i < with_one_more ? 1 : 0));
  }
  lose(world, creature, resource, creature.load(resource) - kept);
}

}  // namespace

// Whether it takes or gives is as good as random, so the choice is arithmetic rather than a branch.
[[gnu::flatten]] void exchange_with_stocked(World& world, Creature& body, const Kind& kind, Direction side) {
  const Transport& transport = *kind.transport;
  const Cell block = body.cell + side;
  const u32 spot = body.spot + world.exits.offset(side);
  const i32 spare = body.load(transport.resource) - transport.keep;
  const i32 takes = spare <= 0 ? 1 : 0;
  const i32 amount = takes - std::min(std::max(spare, 0), room_in(world, spot, transport.resource));
  take_from_block(world, body, block, spot, transport.resource, amount);
  body.hp = std::min(kind.max_hp, body.hp + (takes * transport.heal_hp));
  world.tallies[body.species].meals += takes;
  if (Event* event = world.report(EventType::exchange, body)) {
    event->x = block.x;
    event->y = block.y;
    event->amount = amount;
    event->name = name_of(transport.resource);
  }
}

[[gnu::flatten]] void scatter(World& world, Creature& creature, Resource resource, i32 amount) {
  using enum Direction;
  if (amount == 0) return;
  std::array<Cell, offsets.size()> blocks;
  i32 count = 0;
  for (const Direction way : {up, up_right, right, down_right, down, down_left, left, up_left}) {
    blocks[count] = creature.cell + way;  // Kept only if it is soil, which a branch could not predict.
    count += world.grid.at(creature.cell + way) == Terrain::soil ? 1 : 0;
  }
  if (count == 0) return share_out(world, creature, resource, amount, further_soil(world, creature.cell));
  share_out(world, creature, resource, amount, std::span(blocks).first(count));
}

void lose(World& world, Creature& creature, Resource resource, i32 amount) {
  world.touch(creature);
  creature.load(resource) -= amount;
  world.book(resource).carried -= amount;
  world.book(resource).lost += amount;
}

void hand_over(World& world, Creature& giver, Creature& taker, Resource resource, i32 amount) {
  world.touch(giver);
  world.touch(taker);
  amount = std::min(amount, std::max(0, limits::load - taker.load(resource)));
  giver.load(resource) -= amount;
  taker.load(resource) += amount;
}

void supply(World& world, Creature& creature, Resource resource, i32 amount, i64 Book::* source) {
  creature.load(resource) += amount;
  world.book(resource).carried += amount;
  world.book(resource).*source += amount;
}

void set_block(World& world, Cell block, Resource resource, i32 amount) {
  world.touch(block);
  u16& held = world.grid.layer(resource)[world.grid.index(block)];
  Book& book = world.book(resource);
  book.soil += amount - held;
  (amount > held ? book.granted : book.lost) += std::abs(amount - held);
  held = static_cast<u16>(amount);
}

void heal(World& world, Creature& creature, i32 hp) {
  world.touch(creature);
  creature.hp = std::min(world.kind_of(creature).max_hp, creature.hp + hp);
}

}  // namespace undercroft
