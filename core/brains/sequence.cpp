// sequence: one behaviour after another.
#include "core/brains/behaviours.hpp"

namespace undercroft {
namespace {

// It is a child of its own, so that after a reload it is skipped like any other that has finished.
Behaviour prepare_step(const Self& self) {
  clear_plan(self.body);
  if (self.body.mind.reason != by_order) self.plan().target = nobody;
  self.plan().again_tick = self.world.tick;
  co_return Ending::finished;
}

Behaviour start_step(const Self& self, const SequenceStep& step) {
  return std::visit([&](const auto& settings) { return behave(self, settings); }, step.behaviour);
}

}  // namespace

Behaviour behave(const Self& self, const Sequence& sequence) {
  for (const SequenceStep& step : sequence.steps) {
    co_await prepare_step(self);
    co_await start_step(self, step);
  }
  co_return Ending::finished;
}

}  // namespace undercroft
