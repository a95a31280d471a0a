#include "core/world/occupancy.hpp"

namespace undercroft {

void Occupancy::cover(SpeciesSet species, SpeciesSet present, const Roster& roster, const Grid& grid) {
  static_assert(Roster::most_slots <= ~Label{0} / limits::species, "a slot fits a label");
  const SpeciesSet added = species & uncovered_;
  uncovered_ = uncovered_ - added;
  if (first_link_ == 0) {
    first_link_ = (grid.size() + link_words - 1) / link_words * link_words;
    words_.resize(link_of(static_cast<Slot>(roster.slots())));
  }
  for (const SpeciesId each : added) detail_[each] = Detail::piles;
  if ((added & present).empty()) return;

  std::vector<std::pair<i64, Slot>> arrivals;
  roster.for_each_in_any_order([&](const Creature& creature) {
    if (added.contains(creature.species)) arrivals.emplace_back(creature.arrival, creature.slot);
  });
  std::ranges::sort(arrivals);
  for (const auto& [arrival, slot] : arrivals) add(roster[slot]);
}

void Occupancy::chart(SpeciesId species, const Roster& roster) {
  detail_[species] = Detail::chart;
  charts_.resize(std::max<std::size_t>(charts_.size(), species + 1));
  charts_[species].resize((first_link_ / word_bits) + 2);
  roster.for_each_in_any_order([&](const Creature& creature) {
    if (creature.species == species) mark(species, creature.spot);
  });
}

// Brings one bit of a chart up to date.
void Occupancy::mark(SpeciesId species, u32 spot) {
  u64& word = charts_[species][spot / word_bits];
  const u32 bit = spot % word_bits;
  word = (word & ~(u64{1} << bit)) | (u64{top(species, spot) != no_slot} << bit);
}

// Growing copies the spots' words too, so the room that is added is in proportion to the whole.
void Occupancy::make_room_for(Slot slot) {
  const std::size_t spare_slots = word_bits + (std::min<std::size_t>(words_.size() / link_words / 8, slot * 4UL));
  const std::size_t size = link_of(slot) + (spare_slots * link_words);
  words_.reserve(size);
  words_.resize(size);
}

std::size_t Occupancy::memory_bytes() const {
  std::size_t bytes = words_.capacity() * sizeof(u32);
  for (const std::vector<u64>& bits : charts_) bytes += bits.capacity() * sizeof(u64);
  return bytes;
}

}  // namespace undercroft
