// Any bytes are refused as a recording, or give a world that runs and whose past can be read.
#include <random>

#include "proto/recording/chronicle.hpp"
#include "server/host/history/timeline.hpp"
#include "tests/fuzz/small_worlds.hpp"

using namespace undercroft;

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace {

std::string mutated(std::string bytes) {
  const std::size_t size = bytes.size();
  bytes.resize(size + 32);
  bytes.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), size, bytes.size()));
  return bytes;
}

// A change to compressed bytes would get no further than their checksum.
std::string mutated_inside(const std::string& packed) {
  const std::size_t frame = std::min(packed.find("\x28\xb5\x2f\xfd"), packed.size());
  return packed.substr(0, frame) + compress(mutated(unpack_text("a section", packed.substr(frame))));
}

void mutate_a_section(Recording& recording, std::minstd_rand& random) {
  recording.hash.clear();
  const auto choice = random() % 8;
  if (choice == 0) {
    recording.chronicle = mutated_inside(recording.chronicle);
  } else if (choice == 1 && !recording.log.empty()) {
    std::string& json = recording.log[random() % recording.log.size()].json;
    json = mutated(json);
  } else if (choice == 2 || recording.keyframes.empty()) {
    recording.scenario = mutated_inside(recording.scenario);
  } else {
    PackedKeyframe& keyframe = recording.keyframes.back();
    keyframe.bytes = std::make_shared<const std::string>(mutated_inside(*keyframe.bytes));
    keyframe.size_bytes = std::ssize(*keyframe.bytes);
  }
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  std::minstd_rand random(seed);
  if (random() % 5 == 0) return LLVMFuzzerMutate(data, size, max_size);
  try {
    Recording recording = decode_recording(text_of(data, size));
    mutate_a_section(recording, random);
    return encode_recording(recording).copy(reinterpret_cast<char*>(data), max_size);
  } catch (const Damaged&) {
    return LLVMFuzzerMutate(data, size, max_size);
  }
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    Recording recording = decode_recording(text_of(data, size));
    auto blueprint = unpack_scenario(recording.scenario);
    const Tick start_tick = recording.keyframes.empty() ? 0 : recording.keyframes.back().tick;
    if (!is_small(*blueprint) || recording.tick - start_tick > 200) return 0;
    const auto timeline = hosting::Timeline::resume(std::move(blueprint), std::move(recording), nullptr);
    timeline->catch_up(hosting::Clock::time_point::max());
    const Chronicle& chronicle = timeline->chronicle();
    for (std::size_t sample = 0; sample < chronicle.samples.size(); ++sample) std::ignore = chronicle.values_of(sample);
    Simulation simulation = timeline->simulation();
    run_a_little(simulation, 60);
    ensure(simulation.audit().empty(), "the audit fails");
  } catch (const Damaged&) {
    return 0;
  }
  return 0;
}
