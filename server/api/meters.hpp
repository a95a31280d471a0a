// The server's figures, for Prometheus.
#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "server/api/routes.hpp"
#include "server/host/base/options.hpp"
#include "server/net/server.hpp"

namespace undercroft::api {

// Thread-safe.
class Meters {
 public:
  Meters();
  Meters(const Meters&) = delete;
  Meters& operator=(const Meters&) = delete;
  ~Meters();

  // Labels come from the route table and never from a request, so their number is bounded. `route` may be null.
  void count_request(const Route* route, net::Status status, std::chrono::duration<double> time);

  [[nodiscard]] std::string write(const HostStats& host, const net::ServerStats& server) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace undercroft::api
