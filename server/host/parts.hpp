// The inside of a Host, shared by the files that implement it.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "server/host/host.hpp"
#include "server/host/worlds/catalogue.hpp"

namespace undercroft {

struct Host::Parts {
  hosting::Services services;
  hosting::Catalogue catalogue{services};

  // `work(WorldHandle&, LiveWorld&, Reply<T>)` runs on the world's turn.
  template <class T, class Work>
  void ask(const Call& call, hosting::Effort effort, Done<T> done, Work work) {
    auto world = catalogue.find(call.world);
    if (!world) return done(std::unexpected(std::move(world.error())));
    (*world)->ask(effort, std::move(done),
                  [world = *world, work = std::move(work)](hosting::LiveWorld& live, hosting::Reply<T> reply) mutable {
                    work(*world, live, std::move(reply));
                  });
  }

  // `work()` runs on a worker, and gives back a problem instead of throwing.
  template <class T, class Work>
  void in_background(Done<T> done, Work work) {
    if (services.stopping.stop_requested()) return done(std::unexpected(hosting::server_stopping()));
    services.workers.post([this, done = std::move(done), work = std::move(work)]() mutable {
      done(services.contained<T>(std::move(work)));
    });
  }

  void sweep_in_time();
};

// Tells requests apart, for retries.
std::string digest_of(std::string_view body, std::uint64_t variant);

}  // namespace undercroft
