#include "server/host/history/recorder.hpp"

namespace undercroft::hosting {
namespace {

Recording origin_of(Scenario scenario, i64 seed, Tick ticks) {
  scenario.seed = seed;
  scenario.ticks = ticks;
  return {.scenario = value_or_damaged("the scenario cannot be recorded", pack_scenario(scenario))};
}

}  // namespace

Recorder::Recorder(std::shared_ptr<const Blueprint> blueprint, i64 seed, Tick ticks)
    : history_(blueprint, origin_of(blueprint->scenario, seed, ticks), nullptr) {}

void Recorder::observe(const Simulation& simulation, std::span<const Event> events) {
  for (const Event& event : events) chronicle_.note(event);
  chronicle_.leave(simulation, simulation.tick());
  if (keyframe_policy_.is_due(simulation, simulation.tick())) {
    history_.keep(pack_keyframe(simulation, 0), -1);
    keyframe_policy_.note_keyframe(simulation);
  }
}

std::string Recorder::finish(const Simulation& simulation) {
  history_.keep(pack_keyframe(simulation, 0), -1);
  Recording recording = history_.recording(simulation.tick());
  recording.engine = engine_revision;
  recording.hash = simulation.hash();
  recording.chronicle = chronicle_.pack();
  return encode_recording(recording);
}

}  // namespace undercroft::hosting
