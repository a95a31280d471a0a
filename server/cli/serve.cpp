#include <memory>

#include "server/cli/data_option.hpp"
#include "server/cli/serving.hpp"
#include "server/cli/subcommands.hpp"

namespace undercroft {
namespace {

constexpr std::int64_t most_threads = 1024;
constexpr std::int64_t most_seconds = 365LL * 24 * 3600;
constexpr std::int64_t most_mebibytes = std::int64_t{1} << 32;

std::vector<Option> declare_options(ServeArguments& to) {
  constexpr std::int64_t many = std::int64_t{1} << 40;
  std::vector<Option> options{
      to.address.host_option("The address to listen on; any but loopback needs a token"),
      to.address.port_option("The port to listen on; 0 picks a free one"),
      data_option(to.data),
      {"--token", &to.token, "The token that clients must send", "TOKEN"},
      {"--allow-host", &to.allowed_hosts, "A Host name to accept with no token", "NAME"},
      {"--allow-origin", &to.allowed_origins, "A web page's origin to accept with no token", "ORIGIN"},
      count_option("--threads", to.threads, "Threads that run worlds", most_threads),
      count_option("--network-threads", to.network_threads, "Threads that serve connections", most_threads),
      count_option("--max-worlds", to.max_worlds, "The most worlds", many),
      count_option("--max-memory", to.max_memory, "The most memory for worlds and requests", most_mebibytes, "MIB"),
      count_option("--max-disk", to.max_disk, "The most disk for the data folder", most_mebibytes, "MIB"),
      count_option("--max-world-disk", to.max_world_disk, "The most disk for one world", most_mebibytes, "MIB"),
      count_option("--max-ticks", to.max_ticks, "The most ticks that one request may run", many),
      count_option("--max-connections", to.max_connections, "The most connections, streams included", many),
      count_option("--max-upload", to.max_upload, "The most request bodies in memory at once", most_mebibytes, "MIB"),
      count_option("--max-download", to.max_download, "The most responses in memory at once", most_mebibytes, "MIB"),
      count_option("--unload-after", to.unload_after, "When an unused world leaves memory", most_seconds, "SECONDS"),
      count_option("--request-timeout", to.request_timeout, "When a stalled request is dropped", most_seconds,
                   "SECONDS"),
      count_option("--idle-timeout", to.idle_timeout, "When an unused connection is closed", most_seconds, "SECONDS"),
      count_option("--ping-timeout", to.ping_timeout, "When a silent stream is dropped", most_seconds, "SECONDS"),
      {"--log-format", &to.log_format, "text, or json for one object a line", "FORMAT"},
      {"--log-requests", &to.log_requests, "Log every request"},
  };
  for (Option& option : options) option = server_option(std::move(option));
  return options;
}

}  // namespace

Subcommand serve_subcommand() {
  const auto arguments = std::make_shared<ServeArguments>();
  return {.name = "serve",
          .summary = "Serve the viewer, the REST API and the stream",
          .options = declare_options(*arguments),
          .run = [arguments] { return serve(*arguments); }};
}

}  // namespace undercroft
