// Listens on one port, and serves HTTP and WebSocket connections on a few threads.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <expected>
#include <memory>
#include <string>

#include "server/net/http.hpp"

namespace undercroft::net {

struct ServerLimits {
  static constexpr std::size_t head_bytes = 16 * 1024UZ;
  static constexpr std::size_t message_bytes = 1024 * 1024UZ;  // of one WebSocket message from a peer
  // A body must move at least this fast, once `request_time` is used up.
  static constexpr std::size_t bytes_per_second = 4 * 1024UZ;

  std::size_t connections = 10'000;
  std::size_t upload_bytes = 1024UZ * 1024 * 1024;    // of all large bodies that are being read or handled
  std::size_t download_bytes = 1024UZ * 1024 * 1024;  // of all large responses that are being written
  std::chrono::seconds request_time{15};              // for a head to arrive, or for a body to stall
  std::chrono::seconds idle_time{75};                 // between requests; longer than proxies keep a connection
  std::chrono::seconds silence_time{120};             // for a WebSocket peer to answer one of six pings
};

struct ServerStats {
  std::uint64_t connections = 0;
  std::uint64_t accepted_connections = 0;
  std::uint64_t timed_out_connections = 0;
};

class Server {
 public:
  // Listens at once, and catches SIGINT and SIGTERM from here on. Fails in words for the operator.
  static std::expected<std::unique_ptr<Server>, std::string> listen(const std::string& host, std::uint16_t port,
                                                                    const ServerLimits& limits);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  // As bound, and as a URL gives it: "127.0.0.1:8080", "[::1]:8080", or "localhost:8080" for a wildcard.
  [[nodiscard]] std::string authority() const;
  [[nodiscard]] bool is_loopback() const;
  // Lower than was asked for when the system allows too few open files.
  [[nodiscard]] const ServerLimits& limits() const;
  [[nodiscard]] ServerStats stats() const;

  // Accepts connections until SIGINT or SIGTERM. Those that are open go on being served.
  void run_until_signal(Service service, std::size_t threads);

  // Gives the open connections a moment to write what they owe, closes them, and ends the threads.
  void drain();

 private:
  struct Parts;
  explicit Server(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

// Asks a server for one path, and says why not if the answer is anything but 200.
std::expected<void, std::string> probe(const std::string& host, std::uint16_t port, std::string_view path,
                                       std::chrono::seconds patience);

}  // namespace undercroft::net
