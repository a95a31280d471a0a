#include "server/net/server.hpp"

#include <algorithm>
#include <csignal>
#include <deque>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <fmt/format.h>
#include <sys/resource.h>

#include "server/net/loop.hpp"

namespace undercroft::net {
namespace {

using Tcp = asio::ip::tcp;

// This many connections past the limit are told so; further ones are closed unanswered.
constexpr std::size_t refusable_connections = 128;
constexpr std::size_t other_open_files = 64;
constexpr std::chrono::milliseconds pause_after_failed_accept{50};

// Raises the limit on open files as far as the system lets it, and returns how many connections then fit.
std::size_t make_room_for(std::size_t connections) {
  constexpr std::size_t spare = refusable_connections + other_open_files;
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur >= connections + spare) return connections;
  files.rlim_cur = std::min<rlim_t>(connections + spare, files.rlim_max);
  setrlimit(RLIMIT_NOFILE, &files);
  return std::max<std::size_t>(files.rlim_cur, spare + 1) - spare;
}

// Of a name with both kinds of address, such as localhost, IPv4 is the one that every client tries.
Tcp::endpoint resolve(asio::io_context& context, const std::string& host, std::uint16_t port) {
  const auto found = Tcp::resolver(context).resolve(host, std::to_string(port), Tcp::resolver::numeric_service);
  for (const auto& entry : found) {
    if (entry.endpoint().address().is_v4()) return entry.endpoint();
  }
  return found.begin()->endpoint();
}

}  // namespace

struct Server::Parts {
  Commons commons;
  asio::io_context context{1};
  asio::signal_set signals{context, SIGINT, SIGTERM};
  Tcp::acceptor acceptor{context};
  Tcp::endpoint endpoint;
  std::deque<Loop> loops;
  bool drained = false;

  Task<void> accept_connections();
  void hand_over(Loop& loop, Socket socket);
};

Task<void> Server::Parts::accept_connections() {
  ErrorCode error;
  auto token = asio::redirect_error(asio::use_awaitable_t<Executor>(), error);
  Timer pause(context);
  while (acceptor.is_open()) {
    Loop& loop = loops[commons.accepted_connections % loops.size()];
    Socket socket(loop.executor());
    co_await acceptor.async_accept(socket, token);
    if (!error) {
      hand_over(loop, std::move(socket));
    } else if (acceptor.is_open()) {
      pause.expires_after(pause_after_failed_accept);
      co_await pause.async_wait(token);
    }
  }
}

void Server::Parts::hand_over(Loop& loop, Socket socket) {
  ++commons.accepted_connections;
  Share seat(commons.connections);
  const std::size_t connections = seat.raise_to(1);
  if (connections > commons.limits.connections + refusable_connections) return;
  const bool over_limit = connections > commons.limits.connections;
  asio::post(loop.executor(), [&loop, peer = std::move(socket), place = std::move(seat), over_limit]() mutable {
    serve_http(loop, std::move(peer), std::move(place), over_limit);
  });
}

std::expected<std::unique_ptr<Server>, std::string> Server::listen(const std::string& host, std::uint16_t port,
                                                                   const ServerLimits& limits) {
  auto parts = std::make_unique<Parts>();
  parts->commons.limits = limits;
  parts->commons.limits.connections = make_room_for(limits.connections);
  try {
    parts->acceptor = Tcp::acceptor(parts->context, resolve(parts->context, host, port));
  } catch (const boost::system::system_error& error) {
    return std::unexpected(fmt::format("cannot listen on {} port {}: {}", host, port, error.code().message()));
  }
  parts->endpoint = parts->acceptor.local_endpoint();
  return std::unique_ptr<Server>(new Server(std::move(parts)));
}

Server::Server(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Server::~Server() { drain(); }

std::string Server::authority() const {
  const asio::ip::address address = parts_->endpoint.address();
  const std::uint16_t port = parts_->endpoint.port();
  if (address.is_unspecified()) return fmt::format("localhost:{}", port);
  if (address.is_v6()) return fmt::format("[{}]:{}", address.to_string(), port);
  return fmt::format("{}:{}", address.to_string(), port);
}

bool Server::is_loopback() const { return parts_->endpoint.address().is_loopback(); }

const ServerLimits& Server::limits() const { return parts_->commons.limits; }

ServerStats Server::stats() const {
  return {.connections = parts_->commons.connections,
          .accepted_connections = parts_->commons.accepted_connections,
          .timed_out_connections = parts_->commons.timed_out_connections};
}

void Server::run_until_signal(Service service, std::size_t threads) {
  Parts& parts = *parts_;
  parts.commons.service = std::move(service);
  while (parts.loops.size() < threads) parts.loops.emplace_back(parts.commons);
  parts.signals.async_wait([&parts](ErrorCode /*error*/, int /*signal*/) {
    parts.acceptor.close();
    parts.signals.clear();  // a second signal ends the process at once
  });
  asio::co_spawn(parts.context.get_executor(), parts.accept_connections(), [](const std::exception_ptr& failure) {
    if (failure) std::rethrow_exception(failure);
  });
  parts.context.run();
}

void Server::drain() {
  if (std::exchange(parts_->drained, true)) return;
  for (Loop& loop : parts_->loops) loop.start_draining();
  for (Loop& loop : parts_->loops) loop.join();
}

std::expected<void, std::string> probe(const std::string& host, std::uint16_t port, std::string_view path,
                                       std::chrono::seconds patience) {
  Tcp::iostream stream;
  stream.expires_after(patience);
  stream.connect(host, std::to_string(port));
  stream << "GET " << path << " HTTP/1.0\r\n\r\n" << std::flush;
  std::string version;
  int status = 0;
  if (!(stream >> version >> status)) {
    return std::unexpected(stream.error() ? stream.error().message() : "the answer is not HTTP");
  }
  if (status != std::to_underlying(Status::ok)) return std::unexpected(fmt::format("the status is {}", status));
  return {};
}

}  // namespace undercroft::net
