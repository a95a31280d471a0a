// A world's invariants, checked the slow way: for keyframes from anywhere, and for tests.
#pragma once

#include <span>

#include "core/rules/blueprint.hpp"
#include "core/world/world.hpp"

namespace undercroft {

// These are safe on any values, in this order: each relies on those before it having found nothing.
void audit_ground(const World& world, const Blueprint& blueprint, const JsonPath& place);
void audit_creature(const World& world, const Creature& creature, const JsonPath& creatures);
void audit_totals(const World& world, const Blueprint& blueprint, const JsonPath& place);

Mistakes audit_world(const World& world, const Blueprint& blueprint);

}  // namespace undercroft
