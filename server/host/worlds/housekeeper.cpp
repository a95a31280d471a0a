#include "server/host/worlds/housekeeper.hpp"

#include <algorithm>
#include <condition_variable>

namespace undercroft::hosting {
namespace {

void handle_shortage(MemoryBudget& budget, std::uint64_t shortage, const Catalogue& catalogue) {
  const std::shared_ptr<void> all_tried(nullptr, [&budget, shortage](void*) { budget.shortages_handled = shortage; });
  for (const auto& world : catalogue.all()) {
    world->shed_memory();
    world->unload_if_unused_since(Clock::time_point::max(), all_tried);
  }
}

void run_housekeeper(const std::stop_token& stop, Services& services, const Catalogue& catalogue) {
  using namespace std::chrono_literals;
  const Clock::duration sweep_interval = std::min<Clock::duration>(services.options.idle_time / 2, 1s);
  Clock::time_point next_sweep = Clock::now() + sweep_interval;
  std::uint64_t shortage = 0;  // The last that was taken up. The next waits until it has been handled.
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any stopped;
  while (!stopped.wait_for(lock, stop, 20ms, [&] { return stop.stop_requested(); })) {
    services.world_workers.relieve();
    services.request_workers.relieve();
    if (services.memory.shortages_handled == shortage && services.memory.shortages > shortage) {
      shortage = services.memory.shortages;
      handle_shortage(services.memory, shortage, catalogue);
    }
    const Clock::time_point now = Clock::now();
    if (now < next_sweep) continue;
    next_sweep = now + sweep_interval;
    for (const auto& world : catalogue.all()) {
      world->unload_if_unused_since(now - services.options.idle_time, nullptr);
      world->resume_if_room(now);
    }
  }
}

}  // namespace

std::jthread start_housekeeper(Services& services, const Catalogue& catalogue) {
  return std::jthread([&](const std::stop_token& stop) { run_housekeeper(stop, services, catalogue); });
}

}  // namespace undercroft::hosting
