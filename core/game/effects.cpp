// The commands that mechanics are made of.
#include <algorithm>

#include "core/actions/combat.hpp"
#include "core/actions/life.hpp"
#include "core/actions/loads.hpp"
#include "core/actions/move.hpp"
#include "core/actions/upkeep.hpp"
#include "core/game/commands.hpp"
#include "core/game/spawning.hpp"
#include "core/game/waves.hpp"

namespace undercroft {
namespace {

[[gnu::noinline]] std::unexpected<Refused> lacks(const Game& game, std::string_view what, const std::string& name) {
  return refuse(Refusal::unsuited, "this \"" + game.world.kind_of(*game.aim.who).name + "\" has no " +
                                       std::string(what) + " \"" + name + '"');
}

// What is added to a load is granted, and what is taken from it is lost.
[[gnu::noinline]] void set_load(World& world, Creature& creature, Resource resource, i32 amount) {
  const i32 gain = amount - creature.load(resource);
  world.touch(creature);
  gain > 0 ? supply(world, creature, resource, gain, &Book::granted) : lose(world, creature, resource, -gain);
}

[[gnu::flatten]] Verdict change_number(const Game& game, const ChangeNumber& change, bool adds) {
  World& world = game.world;
  Creature* who = game.aim.who;
  const i32 named = game.aim.named;
  const auto changed = [&](i64 old, i32 least) {
    return static_cast<i32>(
        std::clamp<i64>((adds ? old : 0) + world.random.within(change.amount), least, limits::number));
  };
  i32 value = 0;
  std::string_view name = "dig_power";
  if (who == nullptr && named == dig_power_counter) {
    world.dig_power = value = changed(world.dig_power, 0);
  } else if (who == nullptr) {
    value = world.holdings.counters[named] = changed(world.holdings.counters[named], -limits::number);
    name = world.rules->counter_names[named];
  } else if (named < first_declared_var) {
    const auto resource = static_cast<Resource>(named);
    value = changed(who->load(resource), 0);
    set_load(world, *who, resource, value);
  } else {
    const std::optional<std::size_t> place = world.kind_of(*who).find_var(named);
    if (!place) return lacks(game, "variable", change.var);
    i32& number = who->holdings->vars[*place];
    value = number = changed(number, -limits::number);
  }
  if (Event* event = world.report_at(EventType::change, who == nullptr ? nowhere : who->cell, who)) {
    event->name = who == nullptr ? name : world.rules->var_names[named];
    event->amount = value;
  }
  return nobody;
}

// A reaction's words are in the rules, which last as long as the event. Those of any other command are copied.
void announce(const Game& game, EventType type, std::string_view Event::* field, const std::string& words) {
  const Aim& aim = game.aim;
  Event* event = game.world.report_at(type, aim.where == nowhere && aim.who != nullptr ? aim.who->cell : aim.where,
                                      aim.who, aim.target);
  if (event == nullptr) return;
  if (!aim.is_reactions) event->words = std::make_shared<const std::string>(words);
  event->*field = aim.is_reactions ? words : *event->words;
}

}  // namespace

Verdict obey(const Game& game, const DealDamage& damage) {
  World& world = game.world;
  Creature& victim = *game.aim.who;
  const i32 hp = world.random.within(damage.hp);
  if (Event* event = world.report_at(EventType::damage, victim.cell, game.aim.holder, &victim)) event->amount = hp;
  harm(world, victim, hp, DeathCause::slain, game.aim.holder);
  return nobody;
}

Verdict obey(const Game& game, const RestoreHp& restore) {
  World& world = game.world;
  Creature& patient = *game.aim.who;
  const i32 before = patient.hp;
  heal(world, patient, world.random.within(restore.hp));
  if (Event* event = world.report_at(EventType::heal, patient.cell, game.aim.holder, &patient))
    event->amount = patient.hp - before;
  return nobody;
}

Verdict obey(const Game& game, const GiveStatus& give) {
  const auto status = static_cast<StatusId>(game.aim.named);
  give_status(game.world, *game.aim.who, status, give.ticks.value_or(game.world.rules->statuses[status].ticks),
              game.aim.holder);
  return nobody;
}

Verdict obey(const Game& game, const TakeStatus& take) {
  const auto status = static_cast<StatusId>(game.aim.named);
  if (find_held(*game.aim.who, status) == nullptr) return lacks(game, "status", take.status);
  take_status(game.world, *game.aim.who, status, {}, game.aim.holder);
  return nobody;
}

Verdict obey(const Game& game, const SetNumber& set) { return change_number(game, set, false); }
Verdict obey(const Game& game, const AddNumber& add) { return change_number(game, add, true); }

Verdict obey(const Game& game, const ChangeSpecies& become) {
  World& world = game.world;
  Creature& creature = *game.aim.who;
  const Kind& into = world.rules->kinds[game.aim.named];
  if (auto refused = check_fit(world.grid, into, creature.cell)) return std::unexpected(*refused);
  if (into.side == Side::hero && world.kind_of(creature).side != Side::hero) {
    if (auto refused = check_room_for_heroes(world, 1)) return std::unexpected(*refused);
    if (auto refused = check_costly(game)) return std::unexpected(*refused);
  }
  transform(world, creature, into, become.keeps_hp ? creature.hp : into.hp, "changed");
  return nobody;
}

Verdict obey(const Game& game, const MoveCreature& /*move*/) {
  World& world = game.world;
  Creature& creature = *game.aim.who;
  const Kind& kind = world.kind_of(creature);
  if (auto refused = check_way_in(world, kind, game.aim.where)) return std::unexpected(*refused);
  if (kind.side == Side::hero) {
    if (auto refused = check_costly(game)) return std::unexpected(*refused);
  }
  put_on(world, creature, game.aim.where);
  return nobody;
}

Verdict obey(const Game& game, const PassLoad& pass) {
  World& world = game.world;
  Creature& giver = *game.aim.who;
  if (game.aim.target == &giver) return refuse(Refusal::unsuited, "a creature cannot pass its load to itself");
  for (const Resource resource : resources) {
    const i32 before = giver.load(resource);
    const i32 amount = std::min(before, pass.amount.value_or(before));
    if (pass.resource.value_or(resource) != resource || amount == 0) continue;
    if (game.aim.target == nullptr) {
      scatter(world, giver, resource, amount);
    } else {
      hand_over(world, giver, *game.aim.target, resource, amount);
    }
    if (Event* event = world.report(EventType::pass, giver, game.aim.target)) {
      event->name = name_of(resource);
      event->amount = before - giver.load(resource);
    }
  }
  return nobody;
}

Verdict obey(const Game& game, const SendSignal& signal) {
  announce(game, EventType::signal, &Event::name, signal.signal);
  return nobody;
}

Verdict obey(const Game& game, const SayText& say) {
  announce(game, EventType::say, &Event::text, say.text);
  return nobody;
}

Verdict obey(const Game& game, const EndGame& end) {
  if (game.world.outcome != Outcome::undecided) return refuse(Refusal::game_over, "the game is over");
  decide(game.world, end.outcome);
  return nobody;
}

}  // namespace undercroft
