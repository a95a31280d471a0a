// Puts a host, the API and the network together, and runs them until a signal. `serve` and `view` share it.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "server/cli/server_address.hpp"
#include "server/host/base/container.hpp"
#include "server/host/host.hpp"
#include "server/net/server.hpp"

namespace undercroft {

constexpr std::int64_t in_mebibytes(std::uint64_t bytes) { return static_cast<std::int64_t>(bytes / mebibyte); }

// In the units of the command line.
struct ServeArguments {
  ServerAddress address;
  std::string data;
  std::string token;
  std::vector<std::string> allowed_hosts;
  std::vector<std::string> allowed_origins;
  std::int64_t threads = std::max(2U, std::thread::hardware_concurrency());
  std::int64_t network_threads = std::clamp<std::int64_t>(threads / 2, 1, 8);
  std::int64_t max_worlds = static_cast<std::int64_t>(HostOptions().max_worlds);
  std::int64_t max_memory = in_mebibytes(default_max_memory_bytes());
  std::int64_t max_disk = in_mebibytes(HostOptions().max_disk_bytes);
  std::int64_t max_world_disk = in_mebibytes(HostOptions().max_world_disk_bytes);
  std::int64_t max_ticks = HostOptions().max_ticks_per_request;
  std::int64_t max_connections = static_cast<std::int64_t>(net::ServerLimits().connections);
  std::int64_t max_upload = in_mebibytes(net::ServerLimits().upload_bytes);
  std::int64_t max_download = in_mebibytes(net::ServerLimits().download_bytes);
  std::int64_t unload_after = std::chrono::duration_cast<std::chrono::seconds>(HostOptions().idle_time).count();
  std::int64_t request_timeout = net::ServerLimits().request_time.count();
  std::int64_t idle_timeout = net::ServerLimits().idle_time.count();
  std::int64_t ping_timeout = net::ServerLimits().silence_time.count();
  std::string log_format = "text";
  bool log_requests = false;
};

// Readies the host before anyone connects, and gives what the viewer's link should open, such as "world=ID".
using Opening = std::function<std::string(Host&)>;

ExitStatus serve(const ServeArguments& arguments, const Opening& opening = {});

}  // namespace undercroft
