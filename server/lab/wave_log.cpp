#include "server/lab/wave_log.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "server/lab/words.hpp"

namespace undercroft::lab {
namespace {

constexpr std::size_t most_waves_told = 12;
constexpr std::size_t most_falls_told = 12;

bool is_hero(const Rules& rules, std::string_view species) {
  const Kind* kind = rules.find_species(species);
  return kind != nullptr && rules.heroes.contains(kind->id);
}

Combatant& combatant(WaveReport& wave, const Rules& rules, std::string_view species) {
  return (is_hero(rules, species) ? wave.heroes : wave.defenders)[std::string(species)];
}

i64 total_of(const Named<Combatant>& side, i64 Combatant::* count) {
  i64 total = 0;
  for (const auto& entry : side) total += entry.second.*count;
  return total;
}

// Those who dealt the most come first.
void add_rows(Table& table, const Named<Combatant>& side) {
  std::vector<std::pair<std::string, Combatant>> sorted(side.begin(), side.end());
  std::ranges::sort(sorted, {}, [](const auto& each) { return std::pair{-each.second.dealt_hp, each.first}; });
  for (const auto& [species, each] : sorted) {
    table.push_back({species});
    for (const i64 count : {each.present, each.struck, each.dealt_hp, each.taken_hp, each.kills, each.deaths}) {
      table.back().push_back(count_text(count));
    }
  }
}

std::string wave_text(const WaveReport& wave, Tick end) {
  Table sides{{"", "there", "struck", "dealt", "took", "killed", "slain"}};
  add_rows(sides, wave.heroes);
  add_rows(sides, wave.defenders);
  std::vector<std::pair<Tick, std::string>> lines;
  for (const Incident& each : std::span(wave.fallen).first(std::min(wave.fallen.size(), most_falls_told))) {
    lines.emplace_back(each.tick,
                       fmt::format("{} {} fell at {},{} ({})", each.species, each.id, each.x, each.y, each.by));
  }
  for (const Incident& each : std::span(wave.captures).first(std::min(wave.captures.size(), most_falls_told))) {
    lines.emplace_back(each.tick,
                       fmt::format("{} {} took the king, standing at {},{}", each.species, each.id, each.x, each.y));
  }
  std::ranges::sort(lines);
  Table incidents;
  for (const auto& [tick, words] : lines) incidents.push_back({time_text(tick, end), words});
  if (lines.size() < wave.fallen.size() + wave.captures.size())
    incidents.push_back({"", "and more, which --json lists"});
  return fmt::format("\nWave {}, from {} to {}: {}\n{}{}", wave.wave, time_text(wave.from_tick, end),
                     time_text(wave.to_tick, end), name_of(wave.result), table_text(sides, "  "),
                     table_text(incidents, "  "));
}

}  // namespace

void WaveLog::observe(const Simulation& simulation, std::span<const Event> happened) {
  for (const Event& event : happened) {
    if (event.type == EventType::wave_start) begin(simulation, event);
    if (!waves_.empty() && waves_.back().result == WaveResult::unfinished) note(*simulation.rules(), event);
  }
}

void WaveLog::begin(const Simulation& simulation, const Event& start) {
  WaveReport& wave = waves_.emplace_back(WaveReport{.wave = start.amount, .from_tick = start.tick});
  have_struck_.clear();
  const Rules& rules = *simulation.rules();
  for (const Kind& kind : rules.kinds) {
    const i64 count = simulation.read(*rules.find_metric("population." + kind.name));
    if (count > 0 && (rules.heroes | rules.monsters).contains(kind.id))
      combatant(wave, rules, kind.name).present = count;
  }
}

void WaveLog::note(const Rules& rules, const Event& event) {
  WaveReport& wave = waves_.back();
  const auto incident = [&](std::string_view by) {
    return Incident{event.tick, event.id, std::string(event.species), event.x, event.y, std::string(by)};
  };
  if (event.type == EventType::wave_end) {
    std::tie(wave.result, wave.to_tick) = std::pair{WaveResult::beaten, event.tick};
  } else if (event.type == EventType::capture) {
    wave.captures.push_back(incident(""));
  } else if (event.type == EventType::attack || event.type == EventType::damage) {
    combatant(wave, rules, event.target_species).taken_hp += event.amount;
    if (event.id == nobody) return;  // The world's own reaction, or a command.
    Combatant& attacker = combatant(wave, rules, event.species);
    attacker.struck += have_struck_.insert(event.id).second ? 1 : 0;
    attacker.dealt_hp += event.amount;
  } else if (event.type == EventType::death) {
    const bool has_killer = !event.target_species.empty();
    if (is_hero(rules, event.species)) wave.fallen.push_back(incident(has_killer ? event.target_species : event.cause));
    if (event.cause != name_of(DeathCause::slain)) return;
    ++combatant(wave, rules, event.species).deaths;
    if (has_killer) ++combatant(wave, rules, event.target_species).kills;
  }
}

std::vector<WaveReport> WaveLog::finish(const Simulation& simulation) {
  if (!waves_.empty() && waves_.back().result == WaveResult::unfinished) {
    WaveReport& wave = waves_.back();
    wave.to_tick = simulation.tick();
    if (simulation.outcome() == Outcome::heroes_won) wave.result = WaveResult::lost;
    for (const CreatureView& hero : simulation.heroes()) {
      ++wave.heroes_left;
      wave.hero_hp_left += hero.hp;
    }
  }
  return std::move(waves_);
}

std::string waves_text(std::span<const WaveReport> waves, Tick end) {
  std::string text = waves.size() > most_waves_told ? "\nThe last waves follow; --json has them all.\n" : "";
  for (const WaveReport& wave : waves.last(std::min(waves.size(), most_waves_told))) text += wave_text(wave, end);
  return text;
}

std::string loss_text(std::span<const WaveReport> waves, Tick end) {
  if (waves.empty() || waves.back().result != WaveResult::lost) {
    return fmt::format("The game was lost at {}, with no wave under way.", time_text(end, end));
  }
  const WaveReport& wave = waves.back();
  std::string text = fmt::format("The game was lost in wave {}, at {}", wave.wave, time_text(end, end));
  if (!wave.captures.empty()) {
    const Incident& last = wave.captures.back();
    text += fmt::format(": {} took the king at {}", last.species, time_text(last.tick, end));
  }
  const i64 present = total_of(wave.defenders, &Combatant::present);
  const i64 struck = total_of(wave.defenders, &Combatant::struck);
  if (struck == 0) {
    return text + (present == 0 ? ". No monster was there to stop the heroes."
                                : fmt::format(". None of the {} there as it entered struck a blow.",
                                              count_of_text(present, "monster")));
  }
  return text +
         fmt::format(
             ". The wave met {} as it entered. Counting any that came later, {} struck a blow and {} fell. The heroes "
             "took {} damage, and {} of {} were left, with {} HP.",
             count_of_text(present, "monster"), count_text(struck),
             count_text(total_of(wave.defenders, &Combatant::deaths)),
             count_text(total_of(wave.heroes, &Combatant::taken_hp)), wave.heroes_left,
             wave.heroes_left + std::ssize(wave.fallen), count_text(wave.hero_hp_left));
}

}  // namespace undercroft::lab
