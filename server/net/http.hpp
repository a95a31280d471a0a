// Requests and responses as plain values, and the service that turns one into the other.
#pragma once

#include <cstddef>
#include <cstdint>
#include <expected>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "server/net/channel.hpp"
#include "server/net/task.hpp"

namespace undercroft::net {

enum class Status : std::uint16_t {
  switching_protocols = 101,
  ok = 200,
  created = 201,
  no_content = 204,
  not_modified = 304,
  bad_request = 400,
  unauthorized = 401,
  forbidden = 403,
  not_found = 404,
  method_not_allowed = 405,
  request_timeout = 408,
  conflict = 409,
  precondition_failed = 412,
  content_too_large = 413,
  unsupported_media_type = 415,
  upgrade_required = 426,
  too_many_requests = 429,
  headers_too_large = 431,
  internal_error = 500,
  unavailable = 503,
  insufficient_storage = 507,
};

std::string_view reason_phrase(Status status);

// A request but for its body. Its text lasts until the request is answered.
struct RequestHead {
  struct Header {
    std::string_view name;
    std::string_view value;
  };

  std::string_view method;
  std::string_view target;
  std::vector<Header> headers;
  bool wants_websocket = false;

  // The name may be in any letter case.
  [[nodiscard]] std::optional<std::string_view> header(std::string_view name) const;
};

struct Response {
  struct Header {
    std::string_view name;  // of static storage
    std::string value;
  };

  Status status = Status::ok;
  std::string_view content_type;  // of static storage
  std::string body;
  std::vector<Header> headers;
  std::unique_ptr<Channel> channel;  // accepts the WebSocket that the request asked for
};

// Why a request never reached its handler, or failed in it.
struct Fault {
  enum class Kind : std::uint8_t {
    malformed,
    head_too_large,
    body_too_large,
    timed_out,
    too_many_connections,
    too_many_uploads,
    too_many_downloads,
    exception,
  };

  Kind kind = Kind::malformed;
  std::uint64_t limit = 0;  // the one that was passed
  std::string cause;        // of `malformed` and `exception`
};

// A service's side of one request. Each call comes on the connection's thread, and must not block.
class Exchange {
 public:
  Exchange() = default;
  Exchange(const Exchange&) = delete;
  Exchange& operator=(const Exchange&) = delete;
  virtual ~Exchange() = default;

  // Decides from the head alone, before any body is read: the most bytes of body to accept, or a refusal.
  virtual std::expected<std::size_t, Response> admit(const RequestHead& head) = 0;

  // An empty string with room for a large body. The service allocates it, so that it can count it or refuse.
  virtual Task<std::expected<std::string, Response>> make_buffer(std::size_t bytes) = 0;

  // `abandoned` fires when the client goes without waiting for its response.
  virtual Task<Response> handle(const RequestHead& head, std::string body, std::stop_token abandoned) = 0;

  // May come in place of any call above, or after it.
  virtual Response explain(const Fault& fault) = 0;

  // Sees whichever response is about to be written.
  virtual void finish(Response& response) = 0;
};

// Called on any of the server's threads, once for each request.
using Service = std::function<std::unique_ptr<Exchange>()>;

}  // namespace undercroft::net
