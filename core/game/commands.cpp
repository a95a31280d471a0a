#include "core/game/commands.hpp"

#include "core/rules/check_input.hpp"
#include "core/rules/compile_mechanics.hpp"

namespace undercroft {
namespace {

// It may be of the dead, and of no place.
bool is_only_words(const Command& command) {
  return std::holds_alternative<SendSignal>(command) || std::holds_alternative<SayText>(command);
}

[[gnu::noinline]] std::unexpected<Refused> outside_map(const World& world, Cell cell) {
  Mistakes mistakes;
  check_on_map(cell, world.grid.bounds(), JsonPath(mistakes));
  return refuse(Refusal::outside_map, mistakes.front().message);
}

[[gnu::noinline]] std::unexpected<Refused> no_such_creature(CreatureId id) {
  return refuse(Refusal::no_such_creature, "no living creature has the id " + std::to_string(id));
}

}  // namespace

Verdict obey(const Game& game, const CompiledCommand& command) {
  const Aim& aim = game.aim;
  const bool is_words = is_only_words(*command.source);
  if (aim.who != nullptr && !aim.who->is_alive && !is_words && !std::holds_alternative<PassLoad>(*command.source)) {
    return no_such_creature(aim.who->id);
  }
  if (aim.target != nullptr && !aim.target->is_alive && !is_words) return no_such_creature(aim.target->id);
  const bool has_place = command.where.way != CompiledAim::Way::none && (!is_words || aim.where != nowhere);
  if (has_place && !game.world.grid.contains(aim.where)) return outside_map(game.world, aim.where);
  return std::visit([&](const auto& each) { return obey(game, each); }, *command.source);
}

Verdict carry_out(World& world, std::span<const Wave> waves, const Command& command) {
  Mistakes mistakes;
  const CompiledCommand compiled = compile_command({*world.rules}, command, world.grid.bounds(), JsonPath(mistakes));
  if (!mistakes.empty()) return refuse(std::move(mistakes));
  world.roster.make_room();
  Game game{world, waves, {.where = compiled.where.cell, .named = compiled.named}};
  for (const auto& [id, found] :
       {std::pair{compiled.who.id, &game.aim.who}, std::pair{compiled.target.id, &game.aim.target}}) {
    if (id == nobody) continue;
    const Slot slot = world.roster.find(id);
    if (slot == no_slot) return no_such_creature(id);
    *found = &world.roster[slot];
  }
  return obey(game, compiled);
}

std::optional<Refused> check_costly(const Game& game) {
  if (!game.aim.is_reactions || --game.world.costly_budget >= 0) return std::nullopt;
  return Refused{Refusal::too_many, "this tick's reactions have searched the map too often"};
}

[[gnu::noinline]] void report_refusal(World& world, const Command& command, Refusal code, CreatureId id, Cell cell,
                                      const Creature* subject) {
  Event* event =
      world.report_at(EventType::refused, cell == nowhere && subject != nullptr ? subject->cell : cell, subject);
  if (event == nullptr) return;
  event->id = id;
  event->name = op_of(command);
  event->reason = name_of(code);
  // A scenario's command is to do what it would live, where a refusal is no event.
  if (!world.is_reacting && !world.news.empty()) world.news.back().sort = News::Sort::unheard;
}

}  // namespace undercroft
