// Who stands where. Each species has its own pile on a cell, with the last to arrive on top, so a crowd costs a
// searcher nothing. It is a cache: a species is entered only once somebody looks for it, and that changes no answer.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>
#include <vector>

#include "core/world/grid.hpp"
#include "core/world/roster.hpp"

namespace undercroft {

// The piles on a cell form a list. But the commonest walker has a layer to itself, so that its steps never have to
// look for their place in one. A `spot` is the index of a cell in the grid.
class Occupancy {
 public:
  // A covered species has its piles here.
  [[nodiscard]] bool covers(SpeciesId species) const { return detail_[species] != Detail::none; }
  [[nodiscard]] bool covers(SpeciesSet species) const { return (species & uncovered_).empty() && is_ready_; }
  void cover(SpeciesSet species, SpeciesSet present, const Roster& roster, const Grid& grid);

  // Gives it the layer, unless that is taken, or it is covered already, or the map is too large to have one.
  void set_apart(SpeciesId species, const Grid& grid) {
    if (apart_ == no_species && !covers(species) && has_layer(grid)) apart_ = species;
  }

  // Call it when a species that was absent enters the world.
  void expect_another_species() { is_ready_ = false; }

  // A charted one also has a bitmap of its cells, which only a search of an area needs. It must be covered first.
  [[nodiscard]] bool charts(SpeciesId species) const { return detail_[species] == Detail::chart; }
  void chart(SpeciesId species, const Roster& roster);

  // All that follows is for covered species.
  void add(const Creature& creature) {
    if (link_of(creature.slot) >= words_.size()) [[unlikely]] {
      make_room_for(creature.slot);
    }
    put(creature);
  }

  void remove(const Creature& creature) { lift(creature, creature.spot); }

  // Call it once the creature has its new spot.
  void move(const Creature& creature, u32 from);

  // The same for a new spot that is not its old one. It is quick where each of the two holds no other species.
  void step(const Creature& creature, u32 from) {
    if (charts(creature.species)) [[unlikely]] {
      return move(creature, from);
    }
    if (creature.species == apart_) return step_to<true>(creature, from, creature.spot);
    step_to<false>(creature, from, first_list_ + creature.spot);
  }

  [[nodiscard]] bool is_vacant(u32 spot) const { return (words_[spot] | words_[first_list_ + spot]) == no_label; }

  // A quick test of a spot. It is true where one of those species stands, and where a look would be charged for excess
  // piles, since no charge may depend on who has the layer. It is true of few others.
  [[nodiscard]] auto glance_for(SpeciesSet sought) const {
    const u32* const lists = words_.data() + first_list_;
    const u32* const one = apart_ != no_species && sought.contains(apart_) ? words_.data() : lists;
    const u32* const other = one != lists && sought == SpeciesSet::of(apart_) && !is_varied_ ? one : lists;
    return [=](u32 spot) { return (one[spot] | other[spot]) != no_label; };
  }

  [[nodiscard]] Slot below(Slot slot) const { return slot_of(words_[link_of(slot) + below_word]); }
  [[nodiscard]] Slot top(SpeciesId species, u32 spot) const { return slot_of(words_[pile_of(species, spot)]); }

  // The top of the first of those species that is there, passing over `asker`.
  [[nodiscard]] Slot first_of(SpeciesSet sought, u32 spot, Slot asker) const {
    Label best = no_label;
    const auto consider = [&](Label label) {
      const Label other = slot_of(label) == asker ? words_[link_of(asker) + below_word] : label;
      const SpeciesId species = species_of(label);
      if (other != no_label && sought.contains(species) && (best == no_label || species < species_of(best)))
        best = other;
    };
    if (apart_ != no_species && words_[spot] != no_label) consider(words_[spot]);
    for (Label label = words_[first_list_ + spot]; label != no_label; label = next_pile_after(label)) consider(label);
    return slot_of(best);
  }

  // For a charted species.
  [[nodiscard]] bool has_pile(SpeciesId species, u32 spot) const {
    return ((charts_[species][spot / 8] >> (spot % 8)) & 1U) != 0;
  }

  // Calls `visit(cell, top)` for each pile of a charted species, row by row over an area of the map, until that
  // returns true.
  template <class Visit>
  bool any_pile(const Grid& grid, SpeciesId species, Rect area, Visit visit) const {
    const u8* chart = charts_[species].data();
    const auto stride = static_cast<u32>(grid.stride());
    for (i32 left = area.x; left < area.right(); left += word_bits) {
      const u32 width = std::min<u32>(word_bits, area.right() - left);
      for (i32 first_y = area.y; first_y < area.bottom(); first_y += word_bits) {
        const u32 corner = grid.index({left, first_y});
        const u32 height = std::min<u32>(word_bits, area.bottom() - first_y);
        for (u64 rows = used_rows(chart, corner, stride, width, height); rows != 0; rows &= rows - 1) {
          const i32 down = std::countr_zero(rows);
          const u32 spot = corner + (down * stride);
          for (u64 bits = bits_from(chart, spot, width); bits != 0; bits &= bits - 1) {
            const i32 across = std::countr_zero(bits);
            if (visit(Cell{left + across, first_y + down}, top(species, spot + across))) return true;
          }
        }
      }
    }
    return false;
  }

  // How many piles there are on a spot beyond a few, each of which slows any look at it. Once there are species
  // enough for that, all are covered, so the answer does not depend on what has been asked before.
  [[nodiscard]] i32 excess_piles(u32 spot) const { return is_varied_ ? count_excess_piles(spot) : 0; }

  // For prefetching.
  [[nodiscard]] const void* address_of(SpeciesId species, u32 spot) const { return &words_[first_word(species, spot)]; }
  [[nodiscard]] const void* address_of(const Creature& creature) const { return &words_[link_of(creature.slot)]; }

 private:
  static constexpr u32 word_bits = 64;
  static constexpr i32 few_piles = 8;
  static constexpr SpeciesId no_species = limits::species;
  enum class Detail : u8 { none, piles, chart };

  // A slot and its species in one word, so that telling whose a pile is takes no second read.
  using Label = u32;
  static constexpr Label no_label = 0;
  static Label label_of(const Creature& creature) { return (creature.slot * limits::species) + creature.species; }
  static Slot slot_of(Label label) { return label / limits::species; }
  static SpeciesId species_of(Label label) { return label % limits::species; }

  // A creature's link: which word holds its label, who is below it, and for the top of a pile, the cell's next pile.
  enum LinkWord : u8 { holder_word, below_word, next_pile_word, link_words = 4 };
  [[nodiscard]] std::size_t link_of(Slot slot) const { return first_link_ + (std::size_t{slot} * link_words); }

  [[nodiscard]] Label next_pile_after(Label top) const { return words_[link_of(slot_of(top)) + next_pile_word]; }

  // The layer takes four bytes a cell, which on the largest maps is worth more than the time that it saves.
  static bool has_layer(const Grid& grid) { return grid.size() <= std::size_t{1} << 22U; }
  [[nodiscard]] std::size_t first_word(SpeciesId species, u32 spot) const {
    return (species == apart_ ? 0 : first_list_) + spot;
  }

  // One test, because whether a cell is empty cannot be predicted, but that it holds no other species mostly can.
  static bool is_other_pile(Label label, u32 species) { return std::min<u32>(label, species_of(label ^ species)) != 0; }

  // The word that holds the top of that species' pile, or else the empty one that ends the cell's piles.
  [[nodiscard]] std::size_t pile_of(SpeciesId species, u32 spot) const {
    std::size_t word = first_word(species, spot);
    while (is_other_pile(words_[word], species)) word = link_of(slot_of(words_[word])) + next_pile_word;
    return word;
  }

  void attach(std::size_t word, Label label) {
    words_[word] = label;
    words_[link_of(slot_of(label)) + holder_word] = static_cast<u32>(word);
  }

  template <bool IsApart>
  void step_to(const Creature& creature, u32 from, u32 word) {
    const Label label = label_of(creature);
    u32* const words = words_.data();
    u32* const links = words + first_link_;
    u32* const link = links + (std::size_t{creature.slot} * link_words);
    const Label old_top = words[word];
    u32* const old_link = links + (std::size_t{slot_of(old_top)} * link_words);
    if (!IsApart && ((link[next_pile_word] | old_link[next_pile_word]) != no_label ||
                     is_other_pile(old_top, creature.species))) [[unlikely]] {
      return move(creature, from);
    }
    attach(link[holder_word], link[below_word]);
    words[word] = label;
    link[holder_word] = word;
    link[below_word] = old_top;
    old_link[holder_word] = static_cast<u32>(link + below_word - words);
  }

  // Whoever is below it takes its place, or else the cell's next pile does.
  void lift(const Creature& creature, u32 spot) {
    const u32* link = &words_[link_of(creature.slot)];
    const u32 holder = link[holder_word];
    const Label under = link[below_word];
    const Label next_pile = link[next_pile_word];
    if (next_pile == no_label) [[likely]] {
      attach(holder, under);
    } else {
      attach(holder, under == no_label ? next_pile : under);
      if (under != no_label) attach(link_of(slot_of(under)) + next_pile_word, next_pile);
    }
    if (charts(creature.species)) {
      // A holder that is a spot counts as the last word of a link, which spares a branch.
      const bool was_below_another = std::max<std::size_t>(holder, first_link_ - 1) % link_words == below_word;
      mark(creature.species, spot, (under | u32{was_below_another}) != 0);
    }
  }

  void put(const Creature& creature) {
    const u32 spot = creature.spot;
    const std::size_t link = link_of(creature.slot);
    const std::size_t pile = pile_of(creature.species, spot);
    const Label old_top = words_[pile];
    words_[pile] = label_of(creature);
    words_[link + holder_word] = static_cast<u32>(pile);
    words_[link + next_pile_word] = no_label;
    attach(link + below_word, old_top);
    if (Label& next_pile = words_[link_of(slot_of(old_top)) + next_pile_word]; next_pile != no_label) [[unlikely]] {
      attach(link + next_pile_word, std::exchange(next_pile, no_label));
    }
    if (charts(creature.species)) mark(creature.species, spot, true);
  }

  void mark(SpeciesId species, u32 spot, bool is_there) {
    u8& byte = charts_[species][spot / 8];
    byte = static_cast<u8>((byte & ~(1U << (spot % 8))) | (u32{is_there} << (spot % 8)));
  }

  // That many bits of a chart. One read gives at least 57, which is enough for all but the widest areas.
  static u64 bits_from(const u8* chart, u32 spot, u32 width) {
    u64 bits = 0;
    std::memcpy(&bits, chart + (spot / 8), sizeof bits);
    bits >>= spot % 8;
    if (width > word_bits - 7) [[unlikely]] {
      bits |= (u64{chart[(spot / 8) + sizeof bits]} << 1U) << (word_bits - 1 - (spot % 8));
    }
    return bits & (~u64{0} >> (word_bits - width));
  }

  // A bit for each row of that square of a chart in which anybody stands. Most are empty, and cost least here.
  static u64 used_rows(const u8* chart, u32 corner, u32 stride, u32 width, u32 height);

  [[nodiscard]] i32 count_excess_piles(u32 spot) const;
  void make_room_for(Slot slot);

  std::array<Detail, limits::species> detail_{};
  SpeciesSet uncovered_ = SpeciesSet::all();
  bool is_ready_ = false;   // `cover` has been called since a species last entered the world.
  bool is_varied_ = false;  // More than `few_piles` species were present then.
  SpeciesId apart_ = no_species;
  // The layer, if there is one; then for each spot the top of its list's first pile; then for each slot its link. That
  // of `no_slot` takes the writes at the ends of lists, which spares them a branch.
  std::vector<u32> words_;
  u32 first_list_ = 0;
  std::size_t first_link_ = 0;
  std::vector<std::vector<u8>> charts_;  // By species: a bit for each spot where it has a pile.
};

}  // namespace undercroft
