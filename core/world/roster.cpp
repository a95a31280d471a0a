#include "core/world/roster.hpp"

#include <algorithm>

#include "core/base/check.hpp"

namespace undercroft {

void Roster::grow() {
  // A small roster doubles, but a large one leaves no more than an eighth spare.
  constexpr std::size_t small = 8192;
  const std::size_t size = creatures_.size() + most_births_per_action;
  ensure(size <= most_slots, "the slots are within their limit");
  if (size > creatures_.capacity()) creatures_.reserve(size + std::max(size / 8, std::min(size, small)));
  creatures_.resize(size);
  for (std::size_t i = 1; i <= most_births_per_action; ++i) free_.push_back(static_cast<Slot>(creatures_.size() - i));
}

void Roster::reserve(std::size_t count) { creatures_.reserve(1 + count + (2 * most_births_per_action)); }

const std::vector<Roster::Entry>& Roster::index() const {
  if (!is_indexed_) {
    index_.reserve(creatures_.size() - free_.size());
    for_each_in_any_order([&](const Creature& creature) { index_.push_back({creature.id, creature.slot}); });
    std::ranges::sort(index_, {}, &Entry::id);
    is_indexed_ = true;
  }
  return index_;
}

void Roster::add_to_index(Entry entry) {
  if (index_.size() == index_.capacity()) {
    std::erase_if(index_, [&](const Entry& each) { return !holds(each.slot, each.id); });
    index_.reserve(index_.size() + (index_.size() / 2) + most_births_per_action);
  }
  index_.push_back(entry);
}

// What is in a free slot owns nothing, so `add` builds over it.
void Roster::release(std::span<const Slot> slots) {
  for (const Slot slot : slots) {
    creatures_[slot].notes.reset();
    creatures_[slot].holdings.reset();
  }
  free_.insert(free_.end(), slots.begin(), slots.end());
}

Slot Roster::find(CreatureId id) const {
  const auto found = std::ranges::lower_bound(index(), id, {}, &Entry::id);
  return found != index_.end() && holds(found->slot, id) ? found->slot : no_slot;
}

}  // namespace undercroft
