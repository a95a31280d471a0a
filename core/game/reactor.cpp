#include "core/game/reactor.hpp"

#include <algorithm>

#include "core/actions/life.hpp"
#include "core/actions/upkeep.hpp"
#include "core/space/senses.hpp"
#include "core/world/matching.hpp"

namespace undercroft {
namespace {

using Way = CompiledAim::Way;

void sort_nearest_first(const World& world, Cell centre, std::vector<Slot>& slots) {
  if (slots.size() < 2) return;
  std::ranges::sort(slots, {}, [&](Slot slot) {
    const Creature& creature = world.roster[slot];
    return std::pair(centre == nowhere ? 0 : distance(centre, creature.cell), creature.id);
  });
}

// Some events name a species other than their subject's, such as what came out of a block.
bool names_one_of(const World& world, SpeciesSet group, std::string_view name, SpeciesId likely) {
  if (name.data() == world.kinds[likely]->name.data()) return group.contains(likely);
  const Kind* kind = world.rules->find_species(name);
  return kind != nullptr && group.contains(kind->id);
}

bool is_within_hearing(const CompiledReaction& reaction, const News& news, const Creature& holder) {
  if (reaction.part && holder.slot != (reaction.part == Part::target ? news.target : news.subject)) return false;
  return !reaction.within || (news.cell != nowhere && distance(holder.cell, news.cell) <= *reaction.within);
}

[[gnu::noinline]] bool passes_filter(const World& world, const CompiledReaction& reaction, const News& news,
                                     const Creature* holder) {
  const EventPattern& on = *reaction.source->on;
  const Event& event = news.event;
  const auto members = [&](const CompiledGroup& group) {
    return holder == nullptr ? group.fixed : world.kind_of(*holder).members(group);
  };
  return (!reaction.region || reaction.region->contains(news.cell)) &&
         (!on.species || names_one_of(world, members(reaction.subjects), event.species, news.subject_species)) &&
         (!on.target_species ||
          names_one_of(world, members(reaction.targets), event.target_species, news.target_species)) &&
         (!reaction.has_details || matches_details(on, event));
}

bool hears(const World& world, const CompiledReaction& reaction, const News& news, const Creature* holder) {
  return reaction.type == news.event.type && (holder == nullptr || is_within_hearing(reaction, news, *holder)) &&
         (!reaction.has_filter || passes_filter(world, reaction, news, holder));
}

const Firing* find_firing(const World& world, const Creature* holder, i64 key) {
  const Holdings* holdings = holder == nullptr ? nullptr : holder->holdings.get();
  if (holder != nullptr && holdings == nullptr) return nullptr;
  const std::vector<Firing>& fired = holder == nullptr ? world.holdings.fired : holdings->fired;
  const auto found = std::ranges::lower_bound(fired, key, {}, &Firing::key);
  return found != fired.end() && found->key == key ? &*found : nullptr;
}

[[gnu::noinline]] Firing& find_or_add_firing(std::vector<Firing>& fired, i64 key) {
  const auto place = std::ranges::lower_bound(fired, key, {}, &Firing::key);
  return place != fired.end() && place->key == key ? *place : *fired.insert(place, {key});
}

// Most holders have one reaction that fires.
void remember_firing(World& world, Creature* holder, i64 key) {
  std::vector<Firing>& fired = holder == nullptr ? world.holdings.fired : holder->holdings.or_emplace().fired;
  Firing& firing = !fired.empty() && fired.front().key == key ? fired.front() : find_or_add_firing(fired, key);
  firing.tick = world.tick;
  ++firing.count;
}

[[gnu::noinline]] bool is_resting(const World& world, const Creature* holder, const CompiledReaction& reaction) {
  const Reaction& source = *reaction.source;
  const Firing* last = find_firing(world, holder, reaction.key);
  return last != nullptr && (source.once || world.tick - last->tick < source.rest_ticks);
}

[[gnu::noinline]] void copy_to_journal(World& world, const Event& event) { world.journal.add_event() = event; }

}  // namespace

// Clang flattens only one level of calls, so each step on the way to a command is marked too.
[[gnu::flatten, gnu::noinline]] void Reactor::react(World& world, std::span<const Wave> waves) {
  world_ = &world;
  waves_ = waves;
  const bool was_reacting = std::exchange(world.is_reacting, true);
  seal(0, {});
  drain();
  world.is_reacting = was_reacting;
}

[[gnu::flatten]] void Reactor::drain() {
  constexpr std::size_t many = 4096;
  std::vector<News>& news = world_->news;
  while (next_ < news.size()) {
    deal_with(next_++);
    if (next_ < many || next_ < news.size() / 2) continue;
    news.erase(news.begin(), news.begin() + static_cast<std::ptrdiff_t>(next_));
    sealed_ -= std::exchange(next_, 0);
  }
  news.clear();
  for (const Slot slot : laden_dead_) scatter_all(*world_, world_->roster[slot]);
  laden_dead_.clear();
  world_->concerns &= ~World::fresh_news;
  if (news.capacity() > 2 * many) news.shrink_to_fit();
  next_ = sealed_ = 0;
  has_cut_chain_ = false;
}

// Finishes the news of one turn or command: gives it its reason, and passes its events to the journal.
void Reactor::seal_fresh(u8 depth, std::string_view reason) {
  World& world = *world_;
  std::vector<News>& news = world.news;
  std::size_t kept = sealed_;
  for (std::size_t i = sealed_; i < news.size(); ++i) {
    News& item = news[i];
    item.depth = depth;
    item.subject_lived = item.subject != no_slot && world.roster[item.subject].is_alive;
    item.target_lived = item.target != no_slot && world.roster[item.target].is_alive;
    if (item.sort == News::Sort::heard || item.sort == News::Sort::unheard) {
      Event& event = item.event;
      if (!reason.empty() && !event.reason.empty()) event.cause = event.reason;
      if (!reason.empty()) event.reason = reason;
      if ((world.journal.wanted_events & bit_of(event.type)) != 0) copy_to_journal(world, event);
    }
    if (item.sort == News::Sort::unheard) continue;
    if (kept != i) news[kept] = std::move(item);
    ++kept;
  }
  while (news.size() > kept) news.pop_back();
  sealed_ = kept;
}

[[gnu::flatten]] void Reactor::deal_with(std::size_t index) {
  const News& news = world_->news[index];
  Cause cause{news.subject, news.subject, news.target, news.cell, news.depth};
  if (news.sort == News::Sort::scatter) {
    laden_dead_.push_back(news.subject);
  } else if (news.sort == News::Sort::commands) {
    if (at(news.subject)->is_alive == news.subject_lived) fire(*news.commands, cause);
  } else {
    find_hearers(news);
    fire_all(cause);
  }
}

// The subject, the target, those near, and the world. One who died of the same turn or command still hears of it.
[[gnu::flatten]] void Reactor::find_hearers(const News& news) {
  const World& world = *world_;
  const Audience& audience = world.rules->audiences[std::to_underlying(news.event.type)];
  hearers_.clear();
  if (const Creature* subject = at(news.subject); subject != nullptr && subject->is_alive == news.subject_lived) {
    add_hearers_of(news, *subject);
    if (news.parting != nullptr) add_hearers(news, subject, *news.parting, {});
  }
  if (const Creature* target = at(news.target);
      target != nullptr && news.target != news.subject && target->is_alive == news.target_lived) {
    add_hearers_of(news, *target);
  }
  if (const SpeciesSet near = audience.near & world.present; !near.empty() && news.cell != nowhere)
    add_hearers_near(news, near);
  if (audience.has_world) add_hearers(news, nullptr, world.rules->reactions, {});
}

[[gnu::noinline]] void Reactor::add_hearers_near(const News& news, SpeciesSet species) {
  const World& world = *world_;
  near_.clear();
  for (const SpeciesId each : species) {
    const i32 earshot = world.kinds[each]->earshot[std::to_underlying(news.event.type)];
    any_creature(world, SpeciesSet::of(each), Rect::around(news.cell, earshot), [&](const Creature& other) {
      if (other.slot != news.subject && other.slot != news.target) near_.push_back(other.slot);
      return world.look_budget < 0;
    });
  }
  sort_nearest_first(world, news.cell, near_);
  for (const Slot slot : near_) add_hearers_of(news, world.roster[slot]);
}

[[gnu::flatten]] void Reactor::add_hearers_of(const News& news, const Creature& holder) {
  for_each_held(*world_, holder, [&](const Reactions& reactions, Tick since_tick) {
    if ((reactions.hears & bit_of(news.event.type)) != 0)
      add_hearers(news, &holder, reactions, {&reactions, since_tick});
  });
}

[[gnu::flatten]] void Reactor::add_hearers(const News& news, const Creature* holder, const Reactions& reactions,
                                           Held held) {
  // One is enough to report the cut.
  if (world_->look_budget < 0 && !hearers_.empty()) return;
  world_->look_budget -= std::ssize(reactions.on_events);
  for (const CompiledReaction& reaction : reactions.on_events) {
    if (!hears(*world_, reaction, news, holder)) continue;
    hearers_.push_back(holder == nullptr ? Hearer{&reaction} : Hearer{&reaction, holder->slot, holder->is_alive, held});
  }
}

// An earlier reaction may have killed the holder, or taken the species, state or status that this one came with.
[[gnu::noinline]] bool Reactor::still_hears(const Hearer& hearer) const {
  const Creature* holder = at(hearer.slot);
  if (holder == nullptr) return true;
  bool is_held = hearer.held.reactions == nullptr;
  for_each_held(*world_, *holder, [&](const Reactions& reactions, Tick since_tick) {
    is_held = is_held || hearer.held == Held{&reactions, since_tick};
  });
  return is_held && holder->is_alive == hearer.is_alive;
}

[[gnu::flatten]] void Reactor::fire_all(Cause& cause) {
  for (const Hearer& hearer : hearers_) {
    if (&hearer != hearers_.data() && !still_hears(hearer)) continue;
    cause.holder = hearer.slot;
    const CompiledReaction& reaction = *hearer.reaction;
    if (!reaction.rests || !is_resting(*world_, at(hearer.slot), reaction)) fire(reaction, cause);
  }
}

[[gnu::flatten]] void Reactor::fire(const CompiledReaction& reaction, const Cause& cause) {
  World& world = *world_;
  world.look_budget -= std::ssize(reaction.when);
  const bool is_met = reaction.when.empty() || (world.look_budget >= 0 && all_hold(situation_of(cause), reaction.when));
  // Once the looks are spent, nobody can tell whether it was met, and that is a cut.
  if (!is_met && world.look_budget >= 0) return;
  if (is_cut(reaction, cause)) return;
  --world.reaction_budget;
  if (reaction.source != nullptr) {
    Creature* holder = at(cause.holder);
    remember_firing(world, holder, reaction.key);
    if (Event* event = world.report_at(EventType::reaction, holder == nullptr ? cause.cell : holder->cell, holder,
                                       at(cause.subject))) {
      event->name = reaction.name;
    }
    seal(cause.depth + 1, reaction.name);
  }
  for (const CompiledCommand& command : reaction.then) give(command, reaction, cause);
}

bool Reactor::is_cut(const CompiledReaction& reaction, const Cause& cause) {
  const bool is_too_much = (world_->reaction_budget | world_->look_budget) < 0 ||
                           (sealed_ - next_ > limits::waiting_events && cause.depth > 0);
  if (!is_too_much && cause.depth < limits::chain_depth) return false;
  report_cut(reaction, cause, is_too_much);
  return true;
}

// Each limit is reported once: the depth for each chain, and the budgets for each tick or command.
[[gnu::noinline]] void Reactor::report_cut(const CompiledReaction& reaction, const Cause& cause, bool is_too_much) {
  World& world = *world_;
  if (std::exchange(is_too_much ? world.has_cut_reactions : has_cut_chain_, true)) return;
  const Creature* holder = at(cause.holder);
  if (Event* event = world.report_at(EventType::cut, holder == nullptr ? cause.cell : holder->cell, holder)) {
    event->cause = is_too_much ? "too_much" : "too_deep";
  }
  seal(cause.depth, reaction.name);
}

// Most commands are for the holder, the subject or nobody, and need no lists.
[[gnu::flatten]] void Reactor::give(const CompiledCommand& command, const CompiledReaction& reaction,
                                    const Cause& cause) {
  const bool has_party = command.who.way != Way::none;
  const Slot party = !has_party ? no_slot : command.who.spot == Spot::self ? cause.holder : cause.subject;
  if (!command.is_plain || (has_party && party == no_slot)) return give_to_each(command, reaction, cause);
  if (!is_cut(reaction, cause)) give_once(command, reaction, cause, party, no_slot, nowhere, false);
}

// Once for each creature and cell that it is for. A move or an order takes the first cell that will do.
[[gnu::noinline]] void Reactor::give_to_each(const CompiledCommand& command, const CompiledReaction& reaction,
                                             const Cause& cause) {
  find_aimed(command.who, cause, whom_);
  find_aimed(command.target, cause, targets_);
  find_cells(command.where, cause);
  if (is_cut(reaction, cause) || (whom_.empty() && command.who.way == Way::nearby)) return;
  if (whom_.empty() || targets_.empty() || cells_.empty()) {
    --world_->reaction_budget;
    report_refusal(*world_, *command.source, Refusal::no_such_creature, command.who.id, nowhere,
                   command.who.way == Way::given && !whom_.empty() ? at(whom_.front()) : nullptr);
    return seal(cause.depth + 1, reaction.name);
  }
  const bool takes_one_cell =
      std::holds_alternative<MoveCreature>(*command.source) || std::holds_alternative<Order>(*command.source);
  for (const Slot who : whom_) {
    for (const Cell& where : cells_) {
      if (is_cut(reaction, cause)) return;
      const bool has_other_cells = takes_one_cell && &where != &cells_.back();
      if (give_once(command, reaction, cause, who, targets_.front(), where, has_other_cells) && takes_one_cell) break;
    }
  }
}

// Returns whether it was carried out. A refusal is not reported while there are other cells to try.
[[gnu::flatten]] bool Reactor::give_once(const CompiledCommand& command, const CompiledReaction& reaction,
                                         const Cause& cause, Slot who, Slot target, Cell where, bool has_other_cells) {
  World& world = *world_;
  --world.reaction_budget;
  world.roster.make_room();
  const Verdict verdict =
      obey({world, waves_, {at(who), at(target), at(cause.holder), where, command.named, true}}, command);
  if (!verdict && !has_other_cells) {
    const Creature* subject = at(who);
    report_refusal(world, *command.source, verdict.error().code, subject == nullptr ? nobody : subject->id, where,
                   subject != nullptr && subject->is_alive ? subject : nullptr);
  }
  seal(cause.depth + 1, reaction.name);
  return verdict.has_value();
}

Situation Reactor::situation_of(const Cause& cause) const {
  return {*world_, world_, at(cause.holder), at(cause.subject), at(cause.target), cause.cell};
}

// An aim that the command does not have gives `no_slot` once, and one that finds nobody gives nothing.
void Reactor::find_aimed(const CompiledAim& aim, const Cause& cause, std::vector<Slot>& found) const {
  found.clear();
  if (aim.way == Way::none) return found.push_back(no_slot);
  const auto slot_at = [&](Spot spot) {
    if (spot != Spot::target) return spot == Spot::subject ? cause.subject : cause.holder;
    const Creature* target = situation_of(cause).aimed_at();
    return target == nullptr ? no_slot : target->slot;
  };
  if (aim.way != Way::nearby) {
    const Slot slot = aim.way == Way::given ? world_->roster.find(aim.id) : slot_at(aim.spot);
    if (slot != no_slot) found.push_back(slot);
    return;
  }
  const Nearby& nearby = *aim.nearby;
  const Situation situation = situation_of(cause);
  const Creature* around = nearby.around ? at(slot_at(spot_of(*nearby.around))) : nullptr;
  if (nearby.around && around == nullptr) return;
  const Cell centre = around == nullptr ? situation.here() : around->cell;
  find_creatures(situation, {situation.members(aim.species), centre, nearby.within, nearby.in_sight, aim.when}, found,
                 limits::creatures);
  sort_nearest_first(*world_, centre, found);
  if (nearby.most && std::ssize(found) > *nearby.most) found.resize(*nearby.most);
}

void Reactor::find_cells(const CompiledAim& aim, const Cause& cause) {
  cells_.clear();
  if (aim.way == Way::none || aim.way == Way::given) return cells_.push_back(aim.cell);
  const Creature* holder = at(cause.holder);
  if (aim.way == Way::spot && aim.spot == Spot::beside) {
    for (const Direction way : four_ways) {
      if (const Cell cell = situation_of(cause).here() + way; world_->grid.contains(cell)) cells_.push_back(cell);
    }
  } else if (aim.way == Way::spot && aim.spot == Spot::ahead) {
    cells_.push_back(holder->cell + holder->facing);
  } else if (aim.way == Way::spot && aim.spot == Spot::home) {
    cells_.push_back(holder->home);
  } else if (aim.way == Way::spot &&
             (aim.spot == Spot::event || (aim.spot == Spot::subject && cause.subject == no_slot))) {
    cells_.push_back(cause.cell);
  } else {
    find_aimed(aim, cause, near_);
    for (const Slot slot : near_) cells_.push_back(at(slot)->cell);
  }
}

// Adds those that are due now, and returns the next tick on which any is.
Tick Reactor::add_timers(Slot holder, const Reactions& reactions, Tick since_tick) {
  Tick next = never;
  for (const CompiledReaction& timer : reactions.on_timers) {
    Tick due = next_due(*world_, timer, since_tick, world_->tick - 1);
    if (due == world_->tick) {
      hearers_.push_back({&timer, holder, true, {&reactions, since_tick}});
      due += *timer.source->every;
    }
    next = std::min(next, due);
  }
  return next;
}

// The next alarm is set first: whatever gives it another timer or status brings that forward.
[[gnu::flatten]] void Reactor::ring(Slot slot) {
  World& world = *world_;
  Creature& creature = world.roster[slot];
  hearers_.clear();
  Tick next = never;
  for_each_held(world, creature, [&](const Reactions& reactions, Tick since_tick) {
    if (!reactions.on_timers.empty()) next = std::min(next, add_timers(slot, reactions, since_tick));
  });
  creature.holdings->alarm_tick = never;
  set_alarm(world, creature, next);
  Cause cause{.subject = slot, .cell = creature.cell};
  fire_all(cause);
  // A status has its last timer, and hears what comes of that, before it ends.
  if (world.has(World::fresh_news)) react(world, waves_);
  if (Creature& after = world.roster[slot]; after.has_statuses && after.is_alive) end_statuses(after);
}

[[gnu::noinline]] void Reactor::end_statuses(Creature& creature) {
  World& world = *world_;
  for (std::size_t i = 0; i < creature.holdings->statuses.size();) {
    const HeldStatus held = creature.holdings->statuses[i];
    if (held.until_tick <= world.tick) take_status(world, creature, held.id, "expired", nullptr);
    if (held.until_tick > world.tick) ++i;
  }
  if (world.has(World::fresh_news)) react(world, waves_);
}

void Reactor::ring_alarms(World& world, std::span<const Wave> waves) {
  const bool has_alarms = world.alarms.has_any(world.tick);
  if (!has_alarms && world.rules->reactions.on_timers.empty()) return;
  world_ = &world;
  waves_ = waves;
  world.is_reacting = true;
  alarms_.clear();
  if (has_alarms) world.alarms.take(world.tick, alarms_);
  for (std::size_t i = 0; i < alarms_.size(); ++i) {
    if (i + holdings_lead < alarms_.size()) {
      __builtin_prefetch(&world.roster[alarms_[i + holdings_lead].slot]);
      prefetch_holdings([&](std::size_t places) -> auto& { return world.roster[alarms_[i + places].slot]; });
    }
    const Alarms::Alarm& alarm = alarms_[i];
    if (!world.roster.holds(alarm.slot, alarm.id) || at(alarm.slot)->holdings->alarm_tick != alarm.tick) continue;
    alarm.tick == world.tick ? ring(alarm.slot) : world.alarms.add(alarm);
  }
  hearers_.clear();
  add_timers(no_slot, world.rules->reactions, 0);
  Cause cause;
  fire_all(cause);
  react(world, waves);
  world.is_reacting = false;
}

}  // namespace undercroft
