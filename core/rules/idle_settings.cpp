#include "core/rules/idle_settings.hpp"

#include <algorithm>

namespace undercroft {
namespace {

// The classic orders are open to all, so only the brain shows what a species is meant for.
template <class... Settings>
bool ever_does(const Kind& kind) {
  return std::ranges::any_of(kind.brain.states,
                             [](const auto& named) { return does<Settings...>(named.second.conduct); });
}

bool breeds_on_the_way(const Conduct& conduct) {
  const auto* hunt = std::get_if<Hunt>(&conduct);
  const auto* graze = std::get_if<Graze>(&conduct);
  return (hunt != nullptr && hunt->breeds) || (graze != nullptr && graze->breeds);
}

void check_diet(const Kind& kind, const Place& place) {
  const bool has_prey = !kind.prey.empty();
  const bool hunts = ever_does<Hunt, Wander>(kind);
  const bool feeds_for_load = kind.breeding && kind.breeding->load > 0;
  if (has_prey && hunts && kind.meal_hp == 0 && kind.decay_hp > 0 && !feeds_for_load) {
    (place / "eats").report(R"(its meals heal nothing: give it "meal_hp")");
  }
  if (kind.meal_hp > 0 && !has_prey) (place / "meal_hp").report(R"(it has no prey: give it "eats")");
  if (kind.meal_hp > 0 && has_prey && !hunts)
    (place / "meal_hp").report(R"(it never eats: no state does "hunt" or "wander")");
  if (kind.sight_cells > 0 && !has_prey) {
    (place / "sight_cells")
        .report(R"(this is only how far "hunt" sees what it "eats"; for enemies, use "enemy_in_sight")");
  }
  if (kind.lichen_hp > 0 && !ever_does<Graze>(kind)) (place / "lichen_hp").report(R"(no state does "graze")");
  if (kind.transport && !ever_does<Drift, Wander>(kind))
    (place / "transport").report(R"(no state does "drift" or "wander")");
}

void check_breeding(const Kind& kind, const Place& place) {
  if (!kind.breeding) return;
  const auto breeds = [](const auto& named) { return breeds_on_the_way(named.second.conduct); };
  if (!ever_does<Breed>(kind) && std::ranges::none_of(kind.brain.states, breeds)) {
    place.report(R"(nothing makes it breed: add a state that does "breed", or "breeds": true to a "hunt" or "graze")");
  }
  if (kind.breeding->needs_nest && !ever_does<Nest>(kind)) (place / "needs_nest").report(R"(no state does "nest")");
  if (kind.breeding->territory_cells == 0 && kind.rivals != kind.kin) {
    (place / "rivals").report(R"(rivals count only within "territory_cells", which is 0)");
  }
}

void check_arms(const Kind& kind, const Place& place) {
  const bool is_hero = kind.side == Side::hero;
  if (kind.side == Side::neutral && !ever_does<Chase>(kind)) {
    constexpr std::string_view no_enemies = R"(a neutral creature has no enemies to fight: give it another "side")";
    if (kind.attack > 0) (place / "attack").report(std::string(no_enemies));
    if (!kind.skills.empty()) (place / "skills").report(std::string(no_enemies));
  }
  if (kind.attack == 0 && !is_hero) {
    constexpr std::string_view never_strikes = R"(with no "attack" it never strikes)";
    if (kind.magic) (place / "magic").report(std::string(never_strikes));
    if (kind.reach_cells > 1) (place / "reach_cells").report(std::string(never_strikes));
  }
  if (kind.remains && kind.remains->causes.empty()) (place / "remains" / "causes").report("no death leaves it");
}

void check_transitions(const State& state, const CompiledState& compiled, const Place& place) {
  const auto* idle = std::get_if<Idle>(&state.conduct);
  const bool never_ends = (idle != nullptr && idle->ticks == 0) ||
                          (idle == nullptr && does<Wander, Drift, Hunt, Graze, Gather, Patrol, Roam>(state.conduct));
  bool is_shadowed = false;
  for (std::size_t i = 0; i < compiled.exits.size(); ++i) {
    if (is_shadowed) {
      (place / i).report("it is never tested: a transition above it has no conditions");
    } else if (compiled.exits[i].needs_ending && never_ends) {
      (place / i / "when").report("this behaviour never finishes or fails");
    }
    is_shadowed = is_shadowed || compiled.exits[i].reason == "always";
  }
}

void check_brain(const Kind& kind, const Place& place) {
  for (const CompiledState& compiled : kind.states) {
    if (compiled.is_order) continue;
    const State& state = kind.brain.states.at(compiled.name);
    const Place here = place / compiled.name;
    if (breeds_on_the_way(state.conduct) && !kind.breeding)
      (here / "breeds").report(R"(the species has no "breeding")");
    if (kind.side == Side::hero && !state.fights) (here / "fights").report("a hero always fights");
    check_transitions(state, compiled, here / "transitions");
  }
}

}  // namespace

void report_idle_settings(const Rules& rules, const Place& place) {
  for (const Kind& kind : rules.kinds) {
    const Place here = place / "species" / kind.name;
    check_diet(kind, here);
    check_breeding(kind, here / "breeding");
    check_arms(kind, here);
    check_brain(kind, here / "brain" / "states");
    if (kind.side == Side::hero && rules.source.species.at(kind.name).decay_hp > Species{}.decay_hp) {
      (here / "decay_hp").report("heroes never decay");
    }
  }
}

}  // namespace undercroft
