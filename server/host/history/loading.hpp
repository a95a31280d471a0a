// Brings a world into memory, on the workers and within the limit on memory.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "server/host/base/requests.hpp"
#include "server/host/base/services.hpp"
#include "server/host/history/timeline.hpp"

namespace undercroft::hosting {

inline constexpr std::uint64_t estimated_creature_bytes = 256;

struct LoadedWorld {
  std::unique_ptr<Timeline> timeline;
  MemoryLease memory;
  std::vector<RememberedAnswer> answers;
};

// Whether a world may come into memory though it has outgrown the limit, so that it can be made smaller.
enum class Overdraft : std::uint8_t { refused, allowed };

struct LoadSource {
  Recording recording;
  std::shared_ptr<const Blueprint> blueprint;  // If it is at hand; else it is unpacked from the recording.
  KeyframeReader reader;                       // For a stored world.
  std::vector<RememberedAnswer> answers;
  KeyframeLost lost;  // Without it, the last keyframe must be sound.
  Overdraft overdraft = Overdraft::refused;
};

std::uint64_t estimated_bytes(const Blueprint& blueprint);
i64 creatures_spawned_by(std::span<const Command> commands);

// A new world, from the text of a scenario.
void start_world(Services& services, NewWorld request, Done<LoadedWorld> done);

// `fetch` runs on a worker too. Whatever it or the replay throws becomes the problem that `damaged` makes of it.
void load_history(Services& services, std::move_only_function<LoadSource()> fetch, Problem (*damaged)(std::string_view),
                  std::stop_token abandoned, Done<LoadedWorld> done);

Problem world_damaged(std::string_view cause);
KeyframeLost warn_of_lost_keyframe(const Services& services, std::string world);

}  // namespace undercroft::hosting
