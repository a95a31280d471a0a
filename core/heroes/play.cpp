// play: on each turn a hero does what his player last asked for.
#include "core/heroes/play.hpp"

#include "core/actions/combat.hpp"
#include "core/actions/move.hpp"
#include "core/actions/skills.hpp"
#include "core/actions/trail.hpp"
#include "core/brains/behaviours.hpp"

namespace undercroft {
namespace {

Ways ways_meant(const Intent& intent) { return intent.has_way ? bit_of(intent.way) : straight_ways; }

std::optional<Refused> check_skill(const World& world, const Creature& hero, const Intent& intent) {
  const Named<Skill>& skills = world.kind_of(hero).skills;
  const auto skill = skills.find(intent.skill);
  if (skill == skills.end()) return Refused{Refusal::unsuited, "he has no such skill"};
  if (world.carrier == hero.id) return Refused{Refusal::dragging, "he can use no skill while he drags the king"};
  if (hero.mana >= skill->second.mana) return std::nullopt;
  return Refused{Refusal::no_mana,
                 "it costs " + std::to_string(skill->second.mana) + " MP, and he has " + std::to_string(hero.mana)};
}

std::optional<Refused> check_capture(const World& world, const Creature& hero) {
  if (world.carrier != nobody) return Refused{Refusal::king_taken, "the king has been taken already"};
  if (is_beside_king(world, hero)) return std::nullopt;
  return Refused{Refusal::out_of_reach, "he must be on the king's cell or beside it"};
}

// A refusal does not cost him his turn: he rests, and the next act wakes him.
Ticks report_obstacle(const Self& hero, Refusal code) {
  if (Event* event = hero.world.report(EventType::refused, hero.body)) {
    event->name = Act::name;
    event->reason = name_of(code);
  }
  return 0;
}

// A skill that its chance is against does cost the turn, or a player could ask again until it came off.
Ticks chance_skill(const Self& hero, const Intent& intent) {
  if (use_skill(hero, intent.skill, ways_meant(intent))) return hero.attack_ticks();
  report_obstacle(hero, Refusal::unlucky);
  strike_in_reach(hero, ways_meant(intent));
  return hero.attack_ticks();
}

// Returns the wait that it costs, which may be none.
Ticks do_as_asked(const Self& hero, const Intent& intent) {
  if (const auto obstacle = obstacle_to(hero.world, hero.body, intent)) return report_obstacle(hero, *obstacle);
  switch (intent.deed) {
    case Deed::step:
      return step(hero, intent.way);
    case Deed::strike:
      return strike_in_reach(hero, ways_meant(intent));
    case Deed::skill:
      return chance_skill(hero, intent);
    case Deed::take_king:
      return capture_king(hero.world, hero.body);
    default:
      return 0;
  }
}

Tick patience_left(const Self& hero, const Play& play) {
  return std::max(hero.body.entered_tick, hero.plan().again_tick) + play.patience_ticks - hero.world.tick;
}

bool is_still_played(const Self& hero, const Play& play) {
  const Boxed<Intent>& intent = hero.plan().intent;
  return intent ? intent->deed != Deed::release : patience_left(hero, play) > 0;
}

Ticks play_once(const Self& hero, const Play& play) {
  if (const Boxed<Intent> intent = std::exchange(hero.plan().intent, {})) {
    const Ticks wait = do_as_asked(hero, *intent);
    hero.plan().again_tick = hero.world.tick + wait;
    if (wait > 0) return wait;
  }
  return rest(hero, static_cast<Ticks>(std::min<Tick>(patience_left(hero, play), hero.step_ticks())));
}

}  // namespace

std::optional<Refused> check_means(const World& world, const Creature& hero, const Intent& intent) {
  if (intent.deed == Deed::step) return check_ground(world, hero, intent.way);
  if ((intent.deed == Deed::strike || intent.deed == Deed::skill) && !world.kind_of(hero).fights) {
    return Refused{Refusal::unsuited, "he does not fight"};
  }
  if (intent.deed == Deed::skill) return check_skill(world, hero, intent);
  return intent.deed == Deed::take_king ? check_capture(world, hero) : std::nullopt;
}

std::optional<Refusal> obstacle_to(const World& world, const Creature& hero, const Intent& intent) {
  if (const auto refused = check_means(world, hero, intent)) return refused->code;
  if (intent.deed == Deed::step && is_barred_by_enemy(world, hero, intent.way)) return Refusal::occupied;
  if (intent.deed == Deed::strike && enemy_in_reach(world, hero, ways_meant(intent)) == no_slot)
    return Refusal::no_target;
  if (intent.deed == Deed::skill &&
      !has_targets(world, hero, world.kind_of(hero).skills.at(intent.skill), ways_meant(intent))) {
    return Refusal::no_target;
  }
  return std::nullopt;
}

Behaviour behave(const Self& self, const Play& play) {
  while (is_still_played(self, play)) co_yield play_once(self, play);
  co_return Ending::finished;
}

}  // namespace undercroft
