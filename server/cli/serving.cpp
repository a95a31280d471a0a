#include "server/cli/serving.hpp"

#include <csignal>
#include <cstdio>
#include <memory>

#include <fmt/format.h>

#include "server/api/log.hpp"
#include "server/api/meters.hpp"
#include "server/api/server_token.hpp"
#include "server/api/service.hpp"
#include "server/cli/data_option.hpp"
#include "server/host/threads/scheduling.hpp"

namespace undercroft {
namespace {

std::uint64_t in_bytes(std::int64_t mebibytes) { return static_cast<std::uint64_t>(mebibytes) * mebibyte; }

template <class T>
T or_fail(std::expected<T, std::string> result) {
  if (!result) throw std::runtime_error(result.error());
  return std::move(*result);
}

HostOptions host_options(const ServeArguments& arguments) {
  return {.data_folder = data_folder_or_default(arguments.data),
          .threads = static_cast<std::size_t>(arguments.threads),
          .max_worlds = static_cast<std::size_t>(arguments.max_worlds),
          .max_memory_bytes = in_bytes(arguments.max_memory),
          .max_disk_bytes = in_bytes(arguments.max_disk),
          .max_world_disk_bytes = in_bytes(arguments.max_world_disk),
          .max_ticks_per_request = arguments.max_ticks,
          .max_guest_connections = static_cast<std::size_t>(arguments.max_connections + 3) / 4,
          .idle_time = std::chrono::seconds(arguments.unload_after),
          .warn = api::log_warning};
}

net::ServerLimits server_limits(const ServeArguments& arguments) {
  return {.connections = static_cast<std::size_t>(arguments.max_connections),
          .upload_bytes = in_bytes(arguments.max_upload),
          .download_bytes = in_bytes(arguments.max_download),
          .request_time = std::chrono::seconds(arguments.request_timeout),
          .idle_time = std::chrono::seconds(arguments.idle_timeout),
          .silence_time = std::chrono::seconds(arguments.ping_timeout)};
}

// An environment variable cannot be repeated, so each value may be a list.
Names flatten(const std::vector<std::string>& lists) {
  Names names;
  for (const std::string& list : lists) std::ranges::move(split_at_commas(list), std::back_inserter(names));
  return names;
}

api::Access access_rules(const ServeArguments& arguments) {
  if (!arguments.token.empty() && !api::is_usable_token(arguments.token)) {
    throw BadInput("--token: expected printable ASCII with no spaces");
  }
  std::expected<api::Access, std::string> access =
      api::Access::make(flatten(arguments.allowed_hosts), flatten(arguments.allowed_origins));
  if (!access) throw BadInput(access.error());
  return std::move(*access);
}

void start_log(const ServeArguments& arguments) {
  if (arguments.log_format != "text" && arguments.log_format != "json") {
    throw BadInput(fmt::format("--log-format: expected text or json, not \"{}\"", arguments.log_format));
  }
  api::start_log({.json = arguments.log_format == "json", .requests = arguments.log_requests});
}

// The token goes in the fragment, which a browser never sends, so that no proxy logs it.
void print_link(const net::Server& server, std::string fragment, const std::string& token) {
  if (!token.empty()) fragment += (fragment.empty() ? "token=" : "&token=") + net::percent_encode(token);
  fmt::print("http://{}/{}{}\n", server.authority(), fragment.empty() ? "" : "#", fragment);
  std::fflush(stdout);
}

// Each of the two calls into the other, so however serving ends, both fall quiet before either is destroyed.
struct OrderlyStop {
  Host& host;
  net::Server& server;

  ~OrderlyStop() {
    host.shut_down();
    server.drain();
    host.finish_work();
  }
};

}  // namespace

ExitStatus serve(const ServeArguments& arguments, const Opening& opening) {
  std::signal(SIGPIPE, SIG_IGN);
  hosting::schedule_this_thread(hosting::foreground);
  start_log(arguments);
  api::Access access = access_rules(arguments);
  const HostOptions options = host_options(arguments);
  const std::unique_ptr<Host> host = or_fail(Host::open(options));
  const std::unique_ptr<net::Server> server = or_fail(net::Server::listen(
      arguments.address.host, static_cast<std::uint16_t>(arguments.address.port), server_limits(arguments)));
  api::Meters meters;
  const api::Services services{
      .host = *host, .host_options = options, .server = *server, .access = access, .meters = meters};
  const OrderlyStop stop{.host = *host, .server = *server};

  const bool needs_own_token = arguments.token.empty() && !server->is_loopback();
  const std::string token = needs_own_token ? api::kept_token(options.data_folder) : arguments.token;
  access.require(token);
  print_link(*server, opening ? opening(*host) : "", token);
  api::log_news(fmt::format("Undercroft {} is serving on {}, with its data in {}", UNDERCROFT_VERSION,
                            server->authority(), options.data_folder.string()));
  server->run_until_signal(api::make_service(services), static_cast<std::size_t>(arguments.network_threads));
  api::log_news("Saving the worlds and stopping");
  return ExitStatus::fine;
}

}  // namespace undercroft
