#include "core/world/occupancy.hpp"

namespace undercroft {

// Each of these allocates before it changes anything, so that a query which runs out of memory leaves all in order.
void Occupancy::cover(SpeciesSet species, SpeciesSet present, const Roster& roster, const Grid& grid) {
  static_assert(Roster::most_slots <= ~Label{0} / limits::species, "a slot fits a label");
  const bool is_varied = present.size() > few_piles;
  const SpeciesSet added = (is_varied ? species | present : species) & uncovered_;
  std::vector<std::pair<i64, Slot>> arrivals;
  if (!(added & present).empty()) {
    roster.for_each_in_any_order([&](const Creature& creature) {
      if (added.contains(creature.species)) arrivals.emplace_back(creature.arrival, creature.slot);
    });
  }
  if (first_link_ == 0) {
    const std::size_t first_list = has_layer(grid) ? grid.size() : 0;
    const std::size_t first_link = (first_list + grid.size() + link_words - 1) / link_words * link_words;
    words_.resize(first_link + (roster.slots() * link_words));
    first_list_ = static_cast<u32>(first_list);
    first_link_ = first_link;
  }
  if (const auto last = static_cast<Slot>(roster.slots() - 1); link_of(last) >= words_.size()) make_room_for(last);

  is_varied_ = is_varied;
  uncovered_ = uncovered_ - added;
  is_ready_ = true;
  for (const SpeciesId each : added) detail_[each] = Detail::piles;
  std::ranges::sort(arrivals);
  for (const auto& [arrival, slot] : arrivals) add(roster[slot]);
}

void Occupancy::chart(SpeciesId species, const Roster& roster) {
  charts_.resize(std::max<std::size_t>(charts_.size(), species + 1));
  charts_[species].resize((first_link_ - first_list_ + word_bits) / 8 + 1);
  detail_[species] = Detail::chart;
  roster.for_each_in_any_order([&](const Creature& creature) {
    if (creature.species == species) mark(species, creature.spot, true);
  });
}

[[gnu::flatten]] void Occupancy::move(const Creature& creature, u32 from) {
  lift(creature, from);
  put(creature);
}

u64 Occupancy::used_rows(const u8* chart, u32 corner, u32 stride, u32 width, u32 height) {
  u64 rows = 0;
  for (u32 spot = corner + (height * stride); spot != corner;) {
    spot -= stride;
    rows = (2 * rows) + (bits_from(chart, spot, width) != 0 ? 1 : 0);
  }
  return rows;
}

i32 Occupancy::count_excess_piles(u32 spot) const {
  i32 piles = apart_ != no_species && words_[spot] != no_label ? 1 : 0;
  for (Label label = words_[first_list_ + spot]; label != no_label; label = next_pile_after(label)) ++piles;
  return std::max(0, piles - few_piles);
}

// Growing copies the spots' words too, so the room that is added is in proportion to the whole.
void Occupancy::make_room_for(Slot slot) {
  const std::size_t spare_slots = word_bits + (std::min<std::size_t>(words_.size() / link_words / 8, slot * 4UL));
  const std::size_t size = link_of(slot) + (spare_slots * link_words);
  words_.reserve(size);
  words_.resize(size);
}

}  // namespace undercroft
