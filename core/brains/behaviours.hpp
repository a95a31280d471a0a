// The coroutine of each built-in behaviour. `self` is whoever has the turn when it is resumed.
// The settings live in the rules, which outlast every frame.
#pragma once

#include "core/brains/behaviour.hpp"
#include "core/world/world.hpp"

namespace undercroft {

Behaviour behave(const Self& self, const Idle& idle);
Behaviour behave(const Self& self, const Wander& wander);
Behaviour behave(const Self& self, const Drift& drift);
Behaviour behave(const Self& self, const Hunt& hunt);
Behaviour behave(const Self& self, const Graze& graze);
Behaviour behave(const Self& self, const Breed& breed);
Behaviour behave(const Self& self, const Gather& gather);
Behaviour behave(const Self& self, const Become& become);
Behaviour behave(const Self& self, const Seed& seed);
Behaviour behave(const Self& self, const Nest& nest);
Behaviour behave(const Self& self, const Run& run);
Behaviour behave(const Self& self, const Patrol& patrol);
Behaviour behave(const Self& self, const Chase& chase);
Behaviour behave(const Self& self, const Roam& roam);
Behaviour behave(const Self& self, const Follow& follow);
Behaviour behave(const Self& self, const Flee& flee);
Behaviour behave(const Self& self, const GoTo& go_to);
Behaviour behave(const Self& self, const Raid& raid);
Behaviour behave(const Self& self, const Escort& escort);
Behaviour behave(const Self& self, const Play& play);
Behaviour behave(const Self& self, const Sequence& sequence);

}  // namespace undercroft
