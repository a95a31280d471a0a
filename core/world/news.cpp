// Events on their way to the journal and to reactions.
#include "core/world/world.hpp"

namespace undercroft {
namespace {

[[gnu::noinline]] bool is_within_earshot(const World& world, SpeciesSet hearers, EventType type, Cell cell) {
  for (const SpeciesId species : hearers) {
    const i32 earshot = world.kinds[species]->earshot[std::to_underlying(type)];
    const Rect area = Rect::around(cell, earshot).clipped_to(world.grid.bounds());
    world.look_budget -= area.height;
    if (!area.empty() &&
        world.chart_of(species).any_pile(world.grid, species, area, [](Cell /*cell*/, Slot /*top*/) { return true; }))
      return true;
  }
  return false;
}

// A glance at the type, the species and the place. It must not depend on who listens to the journal.
bool could_be_heard(const World& world, EventType type, Cell cell, const Creature* subject, const Creature* target) {
  const Audience& audience = world.rules->audiences[std::to_underlying(type)];
  if (subject != nullptr && (world.heard_of[subject->species] & bit_of(type)) == 0) return false;
  const auto takes_part = [&](const Creature* party) {
    return party != nullptr &&
           (audience.parties.contains(party->species) || (audience.has_statuses && party->has_statuses));
  };
  if (audience.has_world || takes_part(subject) || takes_part(target)) return true;
  const SpeciesSet hearers = audience.near & world.present;
  if (hearers.empty() || cell == nowhere) return false;
  const SpeciesSet underfoot = hearers & world.underfoot[std::to_underlying(type)];
  if (!underfoot.empty() &&
      world.whereabouts(underfoot).first_of(underfoot, world.grid.index(cell), no_slot) != no_slot)
    return true;
  return hearers != underfoot && is_within_earshot(world, hearers - underfoot, type, cell);
}

[[gnu::flatten, gnu::noinline]] Event& new_event(World& world, bool is_heard, EventType type, Cell cell,
                                                 const Creature* subject, const Creature* target) {
  const bool is_news = is_heard || world.is_reacting || !world.news.empty();
  Event& event = is_news ? world.add_news(is_heard ? News::Sort::heard : News::Sort::unheard, subject, target).event
                         : world.journal.add_event();
  if (is_news) world.news.back().cell = cell;
  event.tick = world.tick;
  event.type = type;
  event.x = cell.x;
  event.y = cell.y;
  if (subject != nullptr) {
    event.id = subject->id;
    event.species = world.kind_of(*subject).name;
  }
  if (target != nullptr) {
    event.target = target->id;
    event.target_species = world.kind_of(*target).name;
  }
  return event;
}

}  // namespace

[[gnu::noinline]] Event* World::record(EventType type, Cell cell, const Creature* subject, const Creature* target) {
  const bool is_heard = (rules->heard_events & bit_of(type)) != 0 && could_be_heard(*this, type, cell, subject, target);
  if (!is_heard && (journal.wanted_events & bit_of(type)) == 0) return nullptr;
  return &new_event(*this, is_heard, type, cell, subject, target);
}

News& World::add_news(News::Sort sort, const Creature* subject, const Creature* target) {
  expect_news();
  News& item = news.emplace_back(sort);
  if (subject != nullptr) {
    item.subject = subject->slot;
    item.subject_species = subject->species;
    item.cell = subject->cell;
  }
  if (target != nullptr) {
    item.target = target->slot;
    item.target_species = target->species;
  }
  return item;
}

}  // namespace undercroft
