// An account of each wave: who dealt and took the damage, where heroes fell, and how the king was lost.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/game/simulation.hpp"

namespace undercroft::lab {

// One species' part in a wave.
struct Combatant {
  i64 present = 0;
  i64 struck = 0;
  i64 dealt_hp = 0;
  i64 taken_hp = 0;
  i64 kills = 0;
  i64 deaths = 0;

  static constexpr auto fields() {
    using C = Combatant;
    return field_table(field("present", &C::present, "As the wave entered"),
                       field("struck", &C::struck, "How many dealt any damage"),
                       field("dealt_hp", &C::dealt_hp, "A last blow counts in full"), field("taken_hp", &C::taken_hp),
                       field("kills", &C::kills), field("deaths", &C::deaths, "Those who were slain"));
  }
};

// Something that befell a hero.
struct Incident {
  Tick tick = 0;
  CreatureId id = nobody;
  std::string species;
  i32 x = 0;
  i32 y = 0;
  std::string by;

  static constexpr auto fields() {
    using I = Incident;
    return field_table(field("tick", &I::tick), field("id", &I::id), field("species", &I::species), field("x", &I::x),
                       field("y", &I::y), field("by", &I::by, "For a death, the killer's species, or else the cause"));
  }
};

enum class WaveResult : u8 { unfinished, beaten, lost };
constexpr auto names_of(WaveResult /*tag*/) { return names("unfinished", "beaten", "lost"); }

struct WaveReport {
  i32 wave = 0;
  Tick from_tick = 0;
  Tick to_tick = 0;
  WaveResult result = WaveResult::unfinished;
  Named<Combatant> heroes;
  Named<Combatant> defenders;
  std::vector<Incident> fallen;
  std::vector<Incident> captures;
  i64 heroes_left = 0;
  i64 hero_hp_left = 0;

  static constexpr auto fields() {
    using W = WaveReport;
    return field_table(field("wave", &W::wave, "From 1"), field("from_tick", &W::from_tick),
                       field("to_tick", &W::to_tick), field("result", &W::result),
                       field("heroes", &W::heroes, "By species"),
                       field("defenders", &W::defenders, "All others who were there or fought"),
                       field("fallen", &W::fallen), field("captures", &W::captures, "Of the king"),
                       field("heroes_left", &W::heroes_left), field("hero_hp_left", &W::hero_hp_left));
  }
};

class WaveLog {
 public:
  static constexpr EventTypes events = bit_of(EventType::wave_start) | bit_of(EventType::wave_end) |
                                       bit_of(EventType::attack) | bit_of(EventType::damage) |
                                       bit_of(EventType::death) | bit_of(EventType::capture);

  // At tick 0 and after each tick, with at least those events.
  void observe(const Simulation& simulation, std::span<const Event> happened);
  std::vector<WaveReport> finish(const Simulation& simulation);

 private:
  void begin(const Simulation& simulation, const Event& start);
  void note(const Rules& rules, const Event& event);

  std::vector<WaveReport> waves_;
  std::set<CreatureId> have_struck_;
};

// `end` decides the unit of time.
std::string waves_text(std::span<const WaveReport> waves, Tick end);
// For a run that the heroes won, at tick `end`.
std::string loss_text(std::span<const WaveReport> waves, Tick end);

}  // namespace undercroft::lab
