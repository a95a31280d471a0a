// One WebSocket connection: it passes the peer's messages to a channel, and the channel's to the peer.
#include "server/net/websocket.hpp"

#include <algorithm>
#include <exception>
#include <list>
#include <memory>
#include <new>
#include <optional>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include <boost/asio/post.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/container/static_vector.hpp>
#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "server/net/deflate.hpp"
#include "server/net/websocket_protocol.hpp"

namespace undercroft::net {
namespace {

constexpr int pings_before_giving_up = 6;
// A connection handles about this much text each way, and then lets the others have a turn.
constexpr std::size_t turn_bytes = 64 * 1024UZ;
constexpr std::size_t frames_per_write = 16;
constexpr std::size_t least_read_bytes = 1024;
constexpr std::size_t discarded_bytes = 2 * least_read_bytes;  // At a time, once the input is over.
constexpr std::size_t least_compressed_bytes = 100;            // Shorter text does not shrink.
constexpr Closure memory_full{.code = 1013, .reason = "memory_full"};
constexpr Closure internal_error{.code = 1011, .reason = "internal_error"};

// What has yet to be written to the socket, in order.
class Output {
 public:
  void add_handshake(std::string response) { add({}, std::make_shared<const Message>(std::move(response))); }

  void add_message(SharedMessage message, bool may_compress) {
    const std::size_t text_bytes = message->text().size();
    std::string_view payload = message->text();
    if (may_compress && text_bytes >= least_compressed_bytes) {
      const std::string& compressed = message->compressed(deflate_message);
      if (compressed.size() < text_bytes) payload = compressed;
    }
    frames_.push_back(
        {FrameHeader(Opcode::text, payload.size(), payload.size() < text_bytes), payload, std::move(message)});
  }

  void add_control(Opcode opcode, std::string payload) {
    // A peer that pings and does not read is owed only the latest pong.
    if (opcode == Opcode::pong && frames_.size() > 4 * frames_per_write && frames_.back().is_pong) frames_.pop_back();
    const FrameHeader header(opcode, payload.size(), false);
    add(header, std::make_shared<const Message>(std::move(payload)));
    frames_.back().is_pong = opcode == Opcode::pong;
  }

  [[nodiscard]] std::size_t size() const { return frames_.size(); }
  [[nodiscard]] bool is_empty() const { return frames_.empty(); }

  // As much as the socket takes at once. Frames go out together, so a delta and its result share a packet.
  ErrorCode write_some(Socket& socket) {
    boost::container::static_vector<asio::const_buffer, 2 * frames_per_write> buffers;
    std::size_t skipped = written_bytes_;
    for (const Frame& frame : frames_ | std::views::take(frames_per_write)) {
      for (const std::string_view bytes : {frame.header.bytes(), frame.payload}) {
        if (skipped < bytes.size()) buffers.push_back(asio::buffer(bytes.substr(skipped)));
        skipped -= std::min(skipped, bytes.size());
      }
    }
    ErrorCode error;
    written_bytes_ += socket.write_some(buffers, error);
    auto unwritten = frames_.begin();
    for (; unwritten != frames_.end() && unwritten->size() <= written_bytes_; ++unwritten) {
      written_bytes_ -= unwritten->size();
    }
    frames_.erase(frames_.begin(), unwritten);
    return error;
  }

 private:
  struct Frame {
    FrameHeader header;
    std::string_view payload;
    SharedMessage owner;
    bool is_pong = false;

    [[nodiscard]] std::size_t size() const { return header.bytes().size() + payload.size(); }
  };

  void add(FrameHeader header, SharedMessage message) {
    const std::string_view payload = message->text();
    frames_.push_back({header, payload, std::move(message)});
  }

  std::vector<Frame> frames_;
  std::size_t written_bytes_ = 0;  // Of the first frame.
};

// Reads and writes are callbacks, since a coroutine for each would add half again to a viewer's memory.
class WebSocket final : public Connection, public std::enable_shared_from_this<WebSocket> {
 public:
  WebSocket(Loop& loop, Upgrade& upgrade, bool uses_deflate)
      : loop_(loop),
        socket_(std::move(upgrade.socket)),
        seat_(std::move(upgrade.seat)),
        channel_(std::move(upgrade.response.channel)),
        reader_(ServerLimits::message_bytes, uses_deflate),
        uses_deflate_(uses_deflate) {
    loop.add(*this);
  }

  void start(std::string handshake) {
    self_ = shared_from_this();
    output_.add_handshake(std::move(handshake));
    channel_->start([this] { loop_.wake(shared_from_this()); });
    work();
  }

  // Does whatever can be done now, and arranges to be called again for the rest.
  void work() override {
    if (!socket_.is_open()) return;
    try {
      if (!is_reading_) read_frames();
      pass_on_messages();
      const bool has_more_to_write = !is_writing_ && write();
      // Taking results may have made room for more requests.
      if (has_more_to_write || can_pass_on()) loop_.wake(shared_from_this());
      if (socket_.is_open() && !is_reading_ && (!channel_ || waiting_bytes_ < ServerLimits::message_bytes)) read();
    } catch (const std::bad_alloc&) {
      fail(memory_full);
    } catch (const std::exception& error) {
      spdlog::error("A stream failed: {}", error.what());
      fail(internal_error);
    }
  }

  void check(Clock::time_point now) override {
    if (!socket_.is_open()) return;
    // With no read under way, nothing else would notice that the peer has gone.
    if (!is_reading_ && has_hung_up(socket_)) return abort();
    // Its pongs then go unread too, which is no fault of a peer that takes what it is sent.
    if (!is_reading_ && !is_writing_) heard_at_ = now;
    const ServerLimits& limits = loop_.commons().limits;
    const Clock::duration patience = channel_ ? limits.silence_time : limits.request_time;
    if (now - heard_at_ > patience) {
      ++loop_.commons().timed_out_connections;
      abort();
    } else if (channel_ && now - pinged_at_ > patience / pings_before_giving_up) {
      pinged_at_ = now;
      if (output_.size() <= frames_per_write) output_.add_control(Opcode::ping, "");
      work();
    }
  }

  void abort() override {
    channel_.reset();
    ErrorCode ignored;
    socket_.close(ignored);
    if (self_) asio::post(loop_.executor(), [last = std::move(self_)] {});
  }

 private:
  template <class Work>
  auto counted(Work work) {
    std::optional<std::invoke_result_t<Work>> result;
    const auto run = [&] { result.emplace(work()); };
    channel_ ? channel_->count_input(run) : run();
    return std::move(result).value();
  }

  static std::size_t size_of(const Received& message) { return sizeof message + message.payload.size(); }

  // Messages that the channel has no room for wait here, so that the pings behind them are still answered.
  [[nodiscard]] bool can_pass_on() const { return channel_ && !waiting_.empty() && !channel_->saturated(); }

  void pass_on_messages() {
    for (std::size_t bytes = 0; bytes < turn_bytes && can_pass_on();) {
      waiting_bytes_ -= size_of(waiting_.front());
      const auto text = counted([this] { return reader_.text_of(std::move(waiting_.front())); });
      waiting_.pop_front();
      if (!text) return stop_reading(text.error());
      bytes += text->size();
      channel_->receive(*text);
      loop_.expect_answer();
    }
  }

  // Whether the channel may have more.
  bool take_messages() {
    for (std::size_t bytes = 0; channel_;) {
      if (bytes >= turn_bytes || output_.size() >= frames_per_write) return true;
      if (SharedMessage message = channel_->take()) {
        bytes += message->text().size();
        output_.add_message(std::move(message), uses_deflate_);
      } else if (const std::optional<Closure> closure = channel_->closure()) {
        close(*closure);
      } else {
        break;
      }
    }
    return false;
  }

  // Whether more could be written at once.
  bool write() {
    // The channel is asked only once all before is written, which is how it recognises a slow reader.
    const bool may_have_more = std::exchange(was_blocked_, false) || take_messages();
    ErrorCode error;
    while (!error && !output_.is_empty()) error = output_.write_some(socket_);
    if (error == asio::error::would_block) {
      is_writing_ = was_blocked_ = true;
      socket_.async_wait(Socket::wait_write, [self = shared_from_this()](ErrorCode /*the write will tell*/) {
        self->is_writing_ = false;
        self->work();
      });
    } else if (error) {
      abort();
    } else if (is_input_over_) {
      // Closing with input unread would reset the connection, perhaps before the peer has read why.
      socket_.shutdown(Socket::shutdown_send, error);
    }
    return !error && may_have_more;
  }

  void read() {
    if (input_.size() == 0 && input_.capacity() > 2 * least_read_bytes) input_.shrink_to_fit();
    const std::size_t room = is_input_over_ ? discarded_bytes : std::clamp(input_.size(), least_read_bytes, turn_bytes);
    const asio::mutable_buffer buffer = counted([&] { return input_.prepare(room); });
    is_reading_ = true;
    socket_.async_read_some(buffer, [self = shared_from_this()](ErrorCode error, std::size_t bytes) {
      self->is_reading_ = false;
      if (error) return self->abort();
      if (!self->is_input_over_) self->input_.commit(bytes);
      self->work();
    });
  }

  void read_frames() {
    if (is_input_over_) return input_.clear();
    std::string_view unread(static_cast<const char*>(input_.data().data()), input_.size());
    while (!is_input_over_) {
      std::expected<std::optional<Received>, Closure> received = counted([&] { return reader_.read(unread); });
      if (!received) return stop_reading(received.error());
      if (!*received) break;
      take(std::move(**received));
    }
    input_.consume(input_.size() - unread.size());
    // A closing connection waits for the peer's close frame, but gathers no messages on the way to it.
    if (!channel_ && (input_.size() > least_read_bytes || reader_.is_within_message())) is_input_over_ = true;
  }

  void take(Received received) {
    if (received.opcode == Opcode::close) {
      pass_on_messages();  // Those sent just before it still count.
      return stop_reading(answer_to_close(received.payload));
    }
    if (!channel_) return;
    heard_at_ = Clock::now();
    if (received.opcode == Opcode::ping) {
      output_.add_control(Opcode::pong, std::move(received.payload));
    } else if (received.opcode != Opcode::pong) {
      waiting_bytes_ += size_of(received);
      waiting_.push_back(std::move(received));
    }
  }

  // The peer has closed, or has broken the protocol. Whatever else it sends is thrown away.
  void stop_reading(Closure answer) {
    is_input_over_ = true;
    if (channel_) close(answer);
  }

  void fail(Closure closure) {
    if (!channel_) return abort();
    stop_reading(closure);
    loop_.wake(shared_from_this());
  }

  void close(Closure closure) {
    channel_.reset();
    waiting_.clear();
    heard_at_ = Clock::now();
    output_.add_control(Opcode::close, close_payload(closure));
  }

  Loop& loop_;
  Socket socket_;
  Share seat_;
  std::unique_ptr<Channel> channel_;  // Null once the connection is closing.
  std::shared_ptr<WebSocket> self_;   // There may be no read or write under way to keep it alive.
  boost::beast::flat_buffer input_;
  FrameReader reader_;
  std::list<Received> waiting_;
  std::size_t waiting_bytes_ = 0;
  Output output_;
  Clock::time_point heard_at_ = Clock::now();
  Clock::time_point pinged_at_ = heard_at_;
  bool uses_deflate_;
  bool is_reading_ = false;
  bool is_writing_ = false;
  bool was_blocked_ = false;
  bool is_input_over_ = false;
};

}  // namespace

void serve_websocket(Loop& loop, Upgrade upgrade) {
  using boost::beast::http::field;
  std::optional<std::string> deflate;
  for (auto [offer, end] = upgrade.request.equal_range(field::sec_websocket_extensions); offer != end && !deflate;
       ++offer) {
    deflate = accept_deflate(offer->value());
  }
  std::vector<Response::Header>& headers = upgrade.response.headers;
  headers.push_back({"Sec-WebSocket-Accept", accept_key(upgrade.request[field::sec_websocket_key])});
  if (deflate) headers.push_back({"Sec-WebSocket-Extensions", *deflate});
  std::string handshake =
      "HTTP/1.1 101 Switching Protocols\r\nServer: undercroft\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n";
  for (const auto& [name, value] : headers) handshake += fmt::format("{}: {}\r\n", name, value);
  std::make_shared<WebSocket>(loop, upgrade, deflate.has_value())->start(handshake + "\r\n");
}

}  // namespace undercroft::net
