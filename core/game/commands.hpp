// Each command is checked against a constant world, then applied by code that cannot fail.
#pragma once

#include <expected>
#include <optional>
#include <span>

#include "core/rules/refusal.hpp"
#include "core/rules/scenario.hpp"
#include "core/world/world.hpp"

namespace undercroft {

// The first creature that the command brought into the world, or why it was refused.
using Verdict = std::expected<CreatureId, Refused>;

Verdict carry_out(World& world, std::span<const Wave> waves, const Command& command);

// See `Simulation::find_legal`.
void find_legal(const World& world, std::span<const Wave> waves, const Command& command, std::span<u8> legal);

// See `Simulation::obstacle_to` and `Simulation::is_first_hero_ready`.
std::optional<Refusal> obstacle_to(const World& world, const Act& act);
bool is_ready_to_act(const World& world, const Creature& hero);

// What the next level of a family costs, if there is one.
std::optional<i64> upgrade_cost(const World& world, SpeciesSet family);
i32 level_of(const World& world, SpeciesSet family);

// A command's creatures and cell, found. Those that it has no use for are null, or `nowhere`.
struct Aim {
  Creature* who = nullptr;
  Creature* target = nullptr;
  Creature* holder = nullptr;
  Cell where = nowhere;
  i32 named = 0;  // As in CompiledCommand.
  bool is_reactions = false;
};

// The rest is for the files that implement commands.
struct Game {
  World& world;
  std::span<const Wave> waves;
  Aim aim;
};

// Make room in the roster before taking aim. Checks that its creatures live and its cell is on the map.
Verdict obey(const Game& game, const CompiledCommand& command);

// For a command that may cost a pass over the map. A tick's reactions may give only so many.
std::optional<Refused> check_costly(const Game& game);

// Reports a refusal that nobody is there to be told of. `subject` is the living creature of that id, if it is to hear.
void report_refusal(World& world, const Command& command, Refusal code, CreatureId id, Cell cell,
                    const Creature* subject = nullptr);

inline std::unexpected<Refused> refuse(Refusal code, std::string message) {
  return std::unexpected(Refused{code, std::move(message)});
}
inline std::unexpected<Refused> refuse(Mistakes mistakes) {
  std::string message = mistakes.front().pointer + ": " + mistakes.front().message;
  return std::unexpected(Refused{Refusal::invalid, std::move(message), std::move(mistakes)});
}

Verdict obey(const Game& game, const Dig& dig);
Verdict obey(const Game& game, const Poke& poke);
Verdict obey(const Game& game, const PlaceKing& place);
Verdict obey(const Game& game, const StartWave& start);
Verdict obey(const Game& game, const Upgrade& upgrade);
Verdict obey(const Game& game, const Act& act);
Verdict obey(const Game& game, const Spawn& spawn);
Verdict obey(const Game& game, const Remove& remove);
Verdict obey(const Game& game, const SetCell& set);
Verdict obey(const Game& game, const SetRules& set);
Verdict obey(const Game& game, const Order& order);
Verdict obey(const Game& game, const DealDamage& damage);
Verdict obey(const Game& game, const RestoreHp& restore);
Verdict obey(const Game& game, const GiveStatus& give);
Verdict obey(const Game& game, const TakeStatus& take);
Verdict obey(const Game& game, const SetNumber& set);
Verdict obey(const Game& game, const AddNumber& add);
Verdict obey(const Game& game, const ChangeSpecies& become);
Verdict obey(const Game& game, const MoveCreature& move);
Verdict obey(const Game& game, const PassLoad& pass);
Verdict obey(const Game& game, const SendSignal& signal);
Verdict obey(const Game& game, const SayText& say);
Verdict obey(const Game& game, const EndGame& end);
Verdict obey(const Game& game, const Reseed& reseed);

}  // namespace undercroft
