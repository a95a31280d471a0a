// Checks groups, conditions, commands and reactions, and resolves their names.
#pragma once

#include <memory>
#include <span>

#include "core/rules/rules.hpp"

namespace undercroft {

// What can be spoken of where something is written.
struct Scope {
  const Rules& rules;
  const Kind* kind = nullptr;  // The species of `self`, where that is known.
  bool has_self = false;
  bool has_subject = false;
  bool has_target = false;
  bool has_cell = false;
  bool is_transition = false;
  bool is_reaction = false;
  bool is_probe = false;      // It must leave the world as it is.
  i64* parts_left = nullptr;  // Of `limits::mechanic_parts`.

  // For conditions on some other creature.
  [[nodiscard]] Scope on_another() const {
    Scope inner = *this;
    inner.kind = nullptr;
    inner.has_self = inner.has_cell = true;
    inner.is_transition = false;
    return inner;
  }
  // Counts a part, and says whether there is room for it.
  [[nodiscard]] bool admits_part() const { return parts_left == nullptr || --*parts_left >= 0; }
};

// `has_self` says whether my.enemies and the like mean anything.
CompiledGroup compile_group(const Rules& rules, const Group& group, bool has_self, const JsonPath& place);

std::vector<Test> compile_conditions(const Scope& scope, const Conditions& conditions, const JsonPath& place);

// For `Simulation::holds`: conditions on a creature, or else on the world and perhaps a cell.
std::vector<Test> compile_probe(const Rules& rules, const Conditions& conditions, bool on_creature,
                                const JsonPath& place);

Interval compile_bounds(const Wanted& wanted, const JsonPath& place);

// These report an unknown name, and then give 0.
StatusId find_status(const Rules& rules, std::string_view name, const JsonPath& place);
VarId find_var(const Rules& rules, const Kind* kind, std::string_view name, const JsonPath& place);
void check_some_species_has(const Rules& rules, std::string_view state, const JsonPath& place);

bool needs_a_creature(const Command& command);
bool needs_a_cell(std::string_view op);

// Empty bounds pass any cell. The command's own cell is the caller's to check against them.
CompiledCommand compile_command(const Scope& scope, const Command& command, Rect bounds, const JsonPath& place);

// A list of commands that some occasion other than an event sets off.
CompiledReaction compile_then(Scope scope, std::string_view name, std::span<const ThenCommand> then,
                              const JsonPath& place);
Reactions compile_reactions(const Scope& scope, const Named<Reaction>& reactions, const JsonPath& place);

// Once all else is compiled: lists the reactions, and works out who hears what, and what they can bring in.
void index_reactions(Rules& rules, Mistakes& mistakes);

// Which parties and places events of a type have.
bool has_subject(EventType type);
bool has_target(EventType type);
bool has_cell(EventType type);

// Reports names that none of the `rules` know, and texts that no such event has. With no rules, names go unchecked.
void check_pattern(const EventPattern& pattern, std::span<const Rules* const> rules, bool has_self,
                   const JsonPath& place);

}  // namespace undercroft
