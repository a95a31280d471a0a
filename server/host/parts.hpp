// The inside of a Host, shared by the files that implement it.
#pragma once

#include <string>
#include <string_view>
#include <thread>

#include "server/host/host.hpp"
#include "server/host/worlds/catalogue.hpp"

namespace undercroft {

struct Host::Parts {
  hosting::Services services;
  hosting::Catalogue catalogue{services};
  std::jthread housekeeper;
};

// Tells requests apart, for retries.
std::string digest_of(std::string_view body, std::uint64_t variant);

}  // namespace undercroft
