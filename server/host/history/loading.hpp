// Brings a world into memory: from a scenario, or by replaying the end of its history.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "server/host/base/requests.hpp"
#include "server/host/base/work.hpp"
#include "server/host/history/timeline.hpp"

namespace undercroft::hosting {

struct LoadedWorld {
  MemoryAccount memory;  // That of the work that loaded it, which the world keeps.
  std::unique_ptr<Timeline> timeline;
  std::vector<RememberedAnswer> answers;
  Mistakes warnings;  // For whoever makes it.
};

struct LoadSource {
  Recording recording;
  std::shared_ptr<const Blueprint> blueprint;  // If it is at hand; else it is unpacked from the recording.
  KeyframeReader reader;                       // For a stored world.
  std::vector<RememberedAnswer> answers;
  KeyframeLost lost;  // Without it, the last keyframe must be sound.
};

// Whether a world may come into memory though it has outgrown the limit, so that it can be made smaller.
enum class Overdraft : std::uint8_t { refused, allowed };

// These are for a Work to run. They throw ProblemError.
LoadedWorld start_world(const Work& work, const NewWorld& request);
// Its last slice fills `loaded`. Whatever `fetch` or the replay finds wrong becomes the problem that `damaged` makes.
Work::Slice load_history(const Work& work, std::move_only_function<LoadSource()> fetch,
                         Problem (*damaged)(std::string_view), Overdraft overdraft, std::optional<LoadedWorld>& loaded);

Problem world_damaged(std::string_view cause);
KeyframeLost warn_of_lost_keyframe(const Services& services, std::string world);

}  // namespace undercroft::hosting
