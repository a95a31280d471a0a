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

// What the next level of a family costs, if there is one.
std::optional<i64> upgrade_cost(const World& world, SpeciesSet family);
i32 level_of(const World& world, SpeciesSet family);

// The rest is for the files that implement commands.
struct Game {
  World& world;
  std::span<const Wave> waves;
};

inline std::unexpected<Refused> refuse(Refusal code, std::string message) {
  return std::unexpected(Refused{code, std::move(message)});
}
inline std::unexpected<Refused> refuse(Mistakes mistakes) {
  std::string message = mistakes.front().pointer + ": " + mistakes.front().message;
  return std::unexpected(Refused{Refusal::invalid, std::move(message), std::move(mistakes)});
}

Verdict obey(Game game, const Dig& dig);
Verdict obey(Game game, const Poke& poke);
Verdict obey(Game game, const PlaceKing& place);
Verdict obey(Game game, const StartWave& start);
Verdict obey(Game game, const Upgrade& upgrade);
Verdict obey(Game game, const Spawn& spawn);
Verdict obey(Game game, const Remove& remove);
Verdict obey(Game game, const SetCell& set);
Verdict obey(Game game, const SetRules& set);
Verdict obey(Game game, const Order& order);
Verdict obey(Game game, const Reseed& reseed);

}  // namespace undercroft
