#include "server/lab/subject.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "proto/json/source.hpp"
#include "proto/scenario/load.hpp"
#include "proto/scenario/other_files.hpp"
#include "server/batch/bad_input.hpp"
#include "server/batch/verdict.hpp"

namespace undercroft::lab {
namespace {

template <class T>
T value_or_throw(std::expected<T, Mistakes> result, std::string_view name) {
  if (!result) throw BadInput(describe(result.error(), name));
  return std::move(*result);
}

// How many species of the cast lie below these in the food chain.
std::size_t rank_in_food_chain(const Blueprint& blueprint, SpeciesSet members) {
  SpeciesSet below;
  for (SpeciesSet before; before != (members | below);) {
    before = members | below;
    for (const SpeciesId species : before) below = below | (blueprint.rules->kinds[species].prey & blueprint.cast);
  }
  std::size_t count = 0;
  for ([[maybe_unused]] const SpeciesId species : below) ++count;
  return count;
}

}  // namespace

Variant Variant::played(std::optional<i64> seed, std::optional<Tick> ticks) const {
  if (!keeper) return *this;
  Json asked = *document;
  asked["ticks"].value = ticks.value_or(scenario().ticks);
  PlayedGame game = keeper->play(std::move(asked), seed.value_or(scenario().seed));
  Variant variant{name, value_or_throw(load_scenario(std::move(game.document)), name + " as its keeper played it")};
  if (game.tick) variant.played_to = {*game.tick, std::move(game.hash)};
  return variant;
}

Trial Variant::start(TrialOptions options) const {
  if (keeper) return played(options.seed, options.ticks).start(std::move(options));
  const auto place = [&, seed = options.seed] { return seed ? fmt::format("{}, on seed {}", name, *seed) : name; };
  if (played_to) {
    options.observer = [where = place(), end = *played_to, next = std::move(options.observer)](
                           const Simulation& simulation, std::span<const Event> events) {
      if (simulation.tick() == end.first && simulation.hash() != end.second) {
        throw BadInput(
            printable(fmt::format("{}: the keeper's commands do not lead to its hash at tick {}. It must report every "
                                  "command, and play on the same release",
                                  where, end.first)));
      }
      if (next) next(simulation, events);
    };
  }
  std::expected<Trial, Mistakes> trial = Trial::start(blueprint, std::move(options));
  if (!trial) throw CannotStart(describe(trial.error(), place()));
  return std::move(*trial);
}

Subject::Subject(std::string name, std::string_view text, Assignments fixed)
    : name_(std::move(name)), document_(value_or_throw(parse_scenario(text), name_)), fixed_(std::move(fixed)) {}

Subject Subject::with(std::string assignment) const {
  Subject changed = *this;
  changed.fixed_.push_back(std::move(assignment));
  return changed;
}

Subject Subject::played_by(const std::string& command) && {
  if (!command.empty()) keeper_ = std::make_shared<Keeper>(command);
  return std::move(*this);
}

std::string Subject::name_with(const Assignments& varied) const {
  return varied.empty() ? name_ : fmt::format("{} with {}", name_, fmt::join(varied, " "));
}

Json Subject::document(const Assignments& varied) const {
  Json document = document_;
  Mistakes mistakes;
  for (const Assignments* assignments : {&fixed_, &varied}) {
    for (const std::string& each : *assignments)
      apply_setting(document, parse_setting(each).value(), JsonPath(mistakes));
  }
  if (!mistakes.empty()) throw BadInput(describe(mistakes, name_with(varied)));
  return document;
}

Variant Subject::load(const Assignments& varied) const {
  const std::string name = name_with(varied);
  Variant variant{name, value_or_throw(load_scenario(document(varied)), name), keeper_};
  if (!keeper_) return variant;
  variant.document = std::make_shared<const Json>(document(varied));
  // Whatever a keeper can dig up is measured too.
  Blueprint blueprint = *variant.blueprint;
  blueprint.cast = blueprint.cast_with_digging;
  variant.blueprint = std::make_shared<const Blueprint>(std::move(blueprint));
  return variant;
}

std::vector<Family> families_of(const Blueprint& blueprint) {
  const Rules& rules = *blueprint.rules;
  SpeciesSet placed;
  for (const Spawn& spawn : blueprint.scenario.creatures) {
    if (spawn.count > 0) placed.add(rules.find_species(spawn.species)->id);
  }
  std::vector<Family> families;
  for (const auto& [name, members] : rules.families) {
    const SpeciesSet present = members & blueprint.cast & rules.monsters;
    if (present.empty()) continue;
    const Kind* namesake = rules.find_species(name);
    families.push_back({name, (namesake != nullptr ? *namesake : rules.kinds[*present.begin()]).colour});
    families.back().is_placed = !(members & placed).empty();
    for (const SpeciesId species : members) families.back().species.push_back(rules.kinds[species].name);
  }
  std::ranges::sort(families, {}, [&](const Family& family) {
    return std::pair{rank_in_food_chain(blueprint, rules.families.at(family.name)), family.name};
  });
  return families;
}

void add_families(std::vector<Family>& known, std::span<const Family> families, i64 setting) {
  for (const Family& family : families) {
    auto same = std::ranges::find(known, family.name, &Family::name);
    if (same == known.end()) same = known.insert(same, {family.name, family.colour});
    for (const std::string& species : family.species) {
      if (std::ranges::find(same->species, species) == same->species.end()) same->species.push_back(species);
    }
  }
  for (Family& family : known) {
    const auto now = std::ranges::find(families, family.name, &Family::name);
    if (now == families.end() || !now->is_placed) {
      if (family.is_placed) family.unplaced_in.push_back(setting);
    } else if (!std::exchange(family.is_placed, true)) {
      for (i64 earlier = 0; earlier < setting; ++earlier) family.unplaced_in.push_back(earlier);
    }
  }
}

bool is_goal(const Expectation& expectation, const Scenario& scenario) {
  const Tick* at = std::get_if<Tick>(&expectation.at);
  return !same_name(expectation.metric, "hash") &&
         (at != nullptr ? *at : expectation.from.value_or(0)) <= scenario.ticks;
}

const Finding* Goal::among(std::span<const Finding> findings) const {
  const auto found = std::ranges::find(findings, static_cast<std::size_t>(index), &Finding::index);
  return found == findings.end() ? nullptr : &*found;
}

std::vector<Goal> goals_of(const Scenario& scenario) {
  std::vector<Goal> goals;
  for (i32 index = 0; Expectation expectation : scenario.expect) {
    expectation.seeds.reset();
    if (is_goal(expectation, scenario)) goals.push_back({index, in_words(expectation)});
    ++index;
  }
  return goals;
}

}  // namespace undercroft::lab
