// A thread that looks after the host as a whole: it relieves stuck workers, unloads unused worlds when they have been
// idle or memory is short, and restarts those that were paused for want of it. It only posts work, so it is never
// stuck.
#pragma once

#include <thread>

#include "server/host/worlds/catalogue.hpp"

namespace undercroft::hosting {

[[nodiscard]] std::jthread start_housekeeper(Services& services, const Catalogue& catalogue);

}  // namespace undercroft::hosting
