// One HTTP/1.1 connection, as a coroutine: read a head, ask the service, read the body, await the handler, write, and
// again.
#include <algorithm>
#include <array>
#include <exception>
#include <limits>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
#include <fmt/format.h>
#include <netinet/tcp.h>

#include "server/net/loop.hpp"
#include "server/net/websocket.hpp"

namespace undercroft::net {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;

using Parser = http::request_parser<http::string_body>;

constexpr std::size_t head_read_bytes = 2048;
constexpr std::size_t body_read_bytes = 64 * 1024UZ;  // a body within this is not counted as an upload
constexpr std::size_t small_response_bytes = 1024 * 1024UZ;
// Left alone, the kernel queues megabytes for a slow reader. Copying them holds up other connections, no limit counts
// them, and a viewer would watch the past instead of merged frames.
constexpr int unsent_bytes = 128 * 1024;
constexpr unsigned http_1_1 = 11;
constexpr std::string_view go_ahead = "HTTP/1.1 100 Continue\r\n\r\n";

// How a request wants its response framed.
struct Framing {
  bool keep_alive = false;
  bool with_body = true;
};

// This takes 0.25 us, and Beast's message and serializer take 1.5: a tenth of all that a small request costs.
std::string write_head(const Response& response, Framing framing, std::string_view date) {
  fmt::memory_buffer head;
  const auto out = fmt::appender(head);
  fmt::format_to(out, "HTTP/1.1 {} {}\r\nDate: {}\r\nConnection: {}\r\n", std::to_underlying(response.status),
                 reason_phrase(response.status), date, framing.keep_alive ? "keep-alive" : "close");
  if (response.status != Status::no_content && response.status != Status::not_modified) {
    fmt::format_to(out, "Content-Type: {}\r\nContent-Length: {}\r\n", response.content_type, response.body.size());
  }
  for (const Response::Header& header : response.headers) fmt::format_to(out, "{}: {}\r\n", header.name, header.value);
  fmt::format_to(out, "\r\n");
  return fmt::to_string(head);
}

// All that Beast's handshake insists on, so that the service can explain a refusal in its own way.
bool is_websocket_handshake(const Parser::value_type& request) {
  constexpr std::size_t key_bytes = 24;
  return beast::websocket::is_upgrade(request) && request[http::field::sec_websocket_key].size() == key_bytes &&
         request[http::field::sec_websocket_version] == "13";
}

RequestHead view_head(const Parser& parser) {
  const auto& request = parser.get();
  RequestHead head{.method = request.method_string(),
                   .target = request.target(),
                   .wants_websocket = is_websocket_handshake(request)};
  head.headers.reserve(static_cast<std::size_t>(std::ranges::distance(request.begin(), request.end())));
  for (const auto& field : request) head.headers.push_back({.name = field.name_string(), .value = field.value()});
  return head;
}

Fault malformed(std::string cause) { return {.kind = Fault::Kind::malformed, .cause = std::move(cause)}; }

Fault past_limit(Fault::Kind kind, std::uint64_t limit) { return {.kind = kind, .limit = limit}; }

// A proxy in front might read these differently than Beast does.
std::optional<Fault> find_ambiguity(const Parser& parser) {
  const auto& request = parser.get();
  const std::size_t hosts = request.count(http::field::host);
  if (hosts > 1 || (hosts == 0 && request.version() >= http_1_1)) return malformed("it needs one Host header");
  const auto encoding = request.find(http::field::transfer_encoding);
  if (encoding != request.end() && !beast::iequals(encoding->value(), "chunked")) {
    return malformed("the only Transfer-Encoding is chunked");
  }
  return std::nullopt;
}

class HttpConnection final : public Connection {
 public:
  HttpConnection(Loop& loop, Socket socket, Share seat, bool over_limit)
      : loop_(loop), socket_(std::move(socket)), seat_(std::move(seat)), over_limit_(over_limit) {
    loop.add(*this);
    socket_.set_option(asio::ip::tcp::no_delay(true), error_);
    socket_.non_blocking(true, error_);
    setsockopt(socket_.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &unsent_bytes, sizeof unsent_bytes);
  }

  Task<void> serve() {
    bool keep_alive = true;
    while (keep_alive && !loop_.is_draining()) {
      enter(Phase::idle, over_limit_ ? limits().request_time : limits().idle_time);
      while (!skip_to_request()) {
        co_await read_some(head_read_bytes);
        if (error_) co_return;
      }
      keep_alive = co_await serve_request();
    }
  }

  void check(Clock::time_point now) override {
    if (phase_ == Phase::handling) {
      // A client that has only shut its sending side looks the same, so it is still written whatever comes.
      if (has_hung_up(socket_)) abandoned_.request_stop();
    } else if (phase_ == Phase::idle && loop_.is_draining()) {
      abort();
    } else if (now > deadline_) {
      time_out();
    }
  }

  void abort() override {
    abandoned_.request_stop();
    ErrorCode ignored;
    socket_.close(ignored);
  }

 private:
  enum class Phase : std::uint8_t { idle, reading, handling, writing, lingering };

  [[nodiscard]] const ServerLimits& limits() const { return loop_.commons().limits; }

  auto token() { return asio::redirect_error(asio::use_awaitable_t<Executor>(), error_); }

  void enter(Phase phase, std::chrono::seconds allowed) {
    phase_ = phase;
    deadline_ = Clock::now() + allowed;
  }

  // Bytes buy time at the slowest allowed rate, so that a trickle runs out of it and a large body does not.
  void earn_time(std::size_t bytes) {
    const auto earned = std::chrono::microseconds(std::chrono::seconds(1)) * static_cast<std::int64_t>(bytes) /
                        static_cast<std::int64_t>(ServerLimits::bytes_per_second);
    deadline_ = std::min<Clock::time_point>(deadline_ + earned, Clock::now() + limits().request_time);
  }

  void time_out() {
    const bool counts = phase_ == Phase::reading || phase_ == Phase::writing;
    if (counts && !std::exchange(timed_out_, true)) ++loop_.commons().timed_out_connections;
    if (phase_ == Phase::reading) {
      ErrorCode ignored;
      socket_.cancel(ignored);
    } else {
      abort();
    }
  }

  // Whether one has begun. Some clients send an empty line after a body (RFC 9112, section 2.2).
  bool skip_to_request() {
    const std::string_view input(static_cast<const char*>(input_.data().data()), input_.size());
    input_.consume(input.find_first_not_of("\r\n"));
    return input_.size() > 0;
  }

  Task<void> read_some(std::size_t most_bytes) {
    const std::size_t bytes = co_await socket_.async_read_some(input_.prepare(most_bytes), token());
    input_.commit(bytes);
    if (phase_ == Phase::reading && reading_body_) earn_time(bytes);
  }

  // Returns whether the connection is good for another.
  Task<bool> serve_request() {
    Parser parser;
    const std::unique_ptr<Exchange> exchange = loop_.commons().service();
    Response response = co_await obtain_response(parser, *exchange);
    std::string().swap(parser.get().body());
    if (!socket_.is_open()) co_return false;
    Share download(loop_.commons().download_bytes);
    if (const std::optional<Fault> fault = make_room(response, download)) response = exchange->explain(*fault);
    exchange->finish(response);
    if (response.channel) {
      upgrade(parser, std::move(response));
      co_return false;
    }
    const Framing framing = choose_framing(parser);
    co_await write(response, framing);
    if (error_) co_return false;
    if (!parser.is_done() || (!framing.keep_alive && input_.size() > 0)) co_await linger();
    co_return framing.keep_alive;
  }

  [[nodiscard]] Framing choose_framing(const Parser& parser) const {
    const bool must_close = over_limit_ || timed_out_ || abandoned_.stop_requested() || loop_.is_draining();
    return {.keep_alive = parser.is_done() && parser.keep_alive() && !must_close && !find_ambiguity(parser),
            .with_body = parser.get().method() != http::verb::head};
  }

  Task<Response> obtain_response(Parser& parser, Exchange& exchange) {
    Share upload(loop_.commons().upload_bytes);
    try {
      const std::optional<Fault> fault = co_await read_head(parser);
      if (fault) co_return exchange.explain(*fault);
      const RequestHead head = view_head(parser);
      std::expected<std::size_t, Response> admitted = exchange.admit(head);
      if (over_limit_) co_return exchange.explain(past_limit(Fault::Kind::too_many_connections, limits().connections));
      if (!admitted) co_return std::move(admitted.error());
      std::optional<Response> refusal;
      if (!parser.is_done()) refusal = co_await read_body(parser, exchange, *admitted, upload);
      if (refusal) co_return std::move(*refusal);
      phase_ = Phase::handling;
      loop_.expect_answer();
      Response response = co_await exchange.handle(head, std::move(parser.get().body()), abandoned_.get_token());
      loop_.stop_expecting();
      co_return response;
    } catch (const std::exception& error) {
      co_return exchange.explain({.kind = Fault::Kind::exception, .cause = error.what()});
    }
  }

  // Parses what has arrived. Running out of it is no error.
  ErrorCode parse(Parser& parser) {
    ErrorCode error;
    if (input_.size() > 0) input_.consume(parser.put(input_.data(), error));
    return error == http::error::need_more ? ErrorCode() : error;
  }

  [[nodiscard]] Fault explain_failed_read() const {
    if (!timed_out_) return malformed("it ends early");
    return past_limit(Fault::Kind::timed_out, static_cast<std::uint64_t>(limits().request_time.count()));
  }

  Task<std::optional<Fault>> read_head(Parser& parser) {
    enter(Phase::reading, limits().request_time);
    reading_body_ = false;
    parser.header_limit(ServerLimits::head_bytes);
    parser.body_limit(std::numeric_limits<std::uint64_t>::max());
    std::size_t parsed_bytes = 0;
    while (true) {
      // Beast starts its count afresh after each line that it has consumed.
      const std::size_t waiting_bytes = input_.size();
      const ErrorCode error = parse(parser);
      parsed_bytes += waiting_bytes - input_.size();
      if (error == http::error::header_limit || parsed_bytes > ServerLimits::head_bytes) {
        co_return past_limit(Fault::Kind::head_too_large, ServerLimits::head_bytes);
      }
      if (error) co_return malformed(error.message());
      if (parser.is_header_done()) co_return find_ambiguity(parser);
      co_await read_some(head_read_bytes);
      if (error_) co_return explain_failed_read();
    }
  }

  std::optional<Fault> make_room(std::uint64_t bytes, std::size_t most_bytes, Share& upload) const {
    if (bytes > most_bytes) return past_limit(Fault::Kind::body_too_large, most_bytes);
    if (bytes > body_read_bytes && upload.raise_to(bytes) > limits().upload_bytes) {
      return past_limit(Fault::Kind::too_many_uploads, limits().upload_bytes);
    }
    return std::nullopt;
  }

  // Slow readers must not pile up large responses. One alone always goes out, or it could never be fetched.
  std::optional<Fault> make_room(const Response& response, Share& download) const {
    const std::size_t bytes = response.body.size();
    if (bytes <= small_response_bytes || download.raise_to(bytes) <= std::max(bytes, limits().download_bytes)) {
      return std::nullopt;
    }
    return past_limit(Fault::Kind::too_many_downloads, limits().download_bytes);
  }

  // Gives the response to a body that cannot be taken.
  Task<std::optional<Response>> read_body(Parser& parser, Exchange& exchange, std::size_t most_bytes, Share& upload) {
    const std::uint64_t declared_bytes = parser.content_length().value_or(0);
    bool awaits_go_ahead = beast::iequals(parser.get()[http::field::expect], "100-continue");
    std::string& body = parser.get().body();
    reading_body_ = true;
    parser.eager(true);
    while (true) {
      const std::uint64_t bytes = std::max<std::uint64_t>(declared_bytes, body.size());
      if (const std::optional<Fault> fault = make_room(bytes, most_bytes, upload)) co_return exchange.explain(*fault);
      if (parser.is_done()) break;
      // A chunked body's size is not known, so its buffer doubles whenever the next read might not fit.
      const bool is_full = body.capacity() < (parser.chunked() ? bytes + (2 * body_read_bytes) : bytes);
      if (is_full && bytes > body_read_bytes) {
        const std::size_t wanted_bytes = parser.chunked() ? (2 * bytes) + body_read_bytes : bytes;
        std::expected<std::string, Response> buffer = co_await exchange.make_buffer(wanted_bytes);
        if (!buffer) co_return std::move(buffer.error());
        body = std::move(buffer->append(body));
      }
      if (std::exchange(awaits_go_ahead, false)) co_await asio::async_write(socket_, asio::buffer(go_ahead), token());
      if (const ErrorCode error = parse(parser)) co_return exchange.explain(malformed(error.message()));
      if (parser.is_done()) continue;
      // What stays unparsed is a chunk's header or trailer, on which Beast sets no limit.
      if (input_.size() > ServerLimits::head_bytes) {
        co_return exchange.explain(past_limit(Fault::Kind::head_too_large, ServerLimits::head_bytes));
      }
      if (body.size() > most_bytes) continue;
      co_await read_some(body_read_bytes);
      if (error_) co_return exchange.explain(explain_failed_read());
    }
    if (input_.capacity() >= body_read_bytes) input_.shrink_to_fit();
    co_return std::nullopt;
  }

  Task<void> write(const Response& response, Framing framing) {
    enter(Phase::writing, limits().request_time);
    const std::string head = write_head(response, framing, loop_.date());
    std::array<asio::const_buffer, 2> rest = {asio::buffer(head), asio::buffer(response.body)};
    if (!framing.with_body) rest[1] = asio::const_buffer();
    // Most responses fit the socket's buffer, and then need no turn of the loop.
    std::size_t bytes = socket_.write_some(rest, error_);
    if (error_ == asio::error::would_block) error_.clear();
    while (!error_ && bytes < asio::buffer_size(rest)) {
      earn_time(bytes);
      rest[1] += bytes - std::min(bytes, rest[0].size());
      rest[0] += bytes;
      bytes = co_await socket_.async_write_some(rest, token());
    }
    // Requests that came in one packet must not keep the loop from other connections.
    if (input_.size() > 0) co_await asio::post(loop_.executor(), asio::use_awaitable_t<Executor>());
  }

  // Closing with input unread would reset the connection, perhaps before the client has read why.
  Task<void> linger() {
    enter(Phase::lingering, limits().request_time);
    socket_.shutdown(Socket::shutdown_send, error_);
    while (!error_) {
      input_.clear();
      co_await read_some(body_read_bytes);
    }
  }

  void upgrade(Parser& parser, Response response) {
    serve_websocket(loop_, {.socket = std::move(socket_),
                            .seat = std::move(seat_),
                            .request = std::move(parser.get().base()),
                            .response = std::move(response)});
  }

  Loop& loop_;
  Socket socket_;
  Share seat_;
  beast::flat_buffer input_;
  std::stop_source abandoned_;
  ErrorCode error_;  // of the latest read or write
  Clock::time_point deadline_ = Clock::time_point::max();
  Phase phase_ = Phase::idle;
  bool over_limit_;
  bool reading_body_ = false;
  bool timed_out_ = false;
};

}  // namespace

void serve_http(Loop& loop, Socket socket, Share seat, bool over_limit) {
  const auto connection = std::make_shared<HttpConnection>(loop, std::move(socket), std::move(seat), over_limit);
  asio::co_spawn(loop.executor(), connection->serve(), [connection](const std::exception_ptr& failure) {
    if (failure) std::rethrow_exception(failure);
  });
}

std::optional<std::string_view> RequestHead::header(std::string_view name) const {
  const auto found =
      std::ranges::find_if(headers, [name](const Header& one) { return beast::iequals(one.name, name); });
  if (found == headers.end()) return std::nullopt;
  return found->value;
}

std::string_view reason_phrase(Status status) { return http::obsolete_reason(static_cast<http::status>(status)); }

}  // namespace undercroft::net
