// One thread and the connections that live on it. Only this folder includes it.
#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <thread>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/intrusive/list.hpp>

#include "server/net/server.hpp"
#include "server/net/wake_queue.hpp"

namespace undercroft::net {

namespace asio = boost::asio;

using Clock = std::chrono::steady_clock;
using ErrorCode = boost::system::error_code;
// Naming the executor spares every operation the cost of a type-erased one.
using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<asio::ip::tcp, Executor>;
using Timer = asio::basic_waitable_timer<Clock, asio::wait_traits<Clock>, Executor>;

// What the loops of one server have in common.
struct Commons {
  ServerLimits limits;
  Service service;
  std::atomic<std::size_t> connections = 0;
  std::atomic<std::size_t> upload_bytes = 0;
  std::atomic<std::size_t> download_bytes = 0;
  std::atomic<std::uint64_t> accepted_connections = 0;
  std::atomic<std::uint64_t> timed_out_connections = 0;
};

// An amount that counts towards a shared total for as long as this lives.
class Share {
 public:
  explicit Share(std::atomic<std::size_t>& total) : total_(&total) {}
  Share(Share&& other) noexcept : total_(other.total_), amount_(std::exchange(other.amount_, 0)) {}
  Share& operator=(Share&&) = delete;
  ~Share() {
    if (amount_ != 0) *total_ -= amount_;
  }

  // Returns the new total.
  std::size_t raise_to(std::size_t amount) { return *total_ += amount - std::exchange(amount_, amount); }

 private:
  std::atomic<std::size_t>* total_;
  std::size_t amount_ = 0;
};

// Connections keep no timers of their own, which would cost system calls on every request. Their loop visits them.
class Connection : public boost::intrusive::list_base_hook<boost::intrusive::link_mode<boost::intrusive::auto_unlink>> {
 public:
  Connection() = default;
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  virtual ~Connection() = default;

  // Comes a few times a second. Neither call may destroy the connection before it returns.
  virtual void check(Clock::time_point now) = 0;
  virtual void abort() = 0;
  // Comes after `Loop::wake`, and must not throw.
  virtual void work() {}
};

class Loop {
 public:
  explicit Loop(Commons& commons);

  [[nodiscard]] Executor executor() { return context_.get_executor(); }
  [[nodiscard]] Commons& commons() const { return commons_; }

  // On the loop's thread.
  void add(Connection& connection) { connections_.push_back(connection); }
  [[nodiscard]] bool is_draining() const { return drain_deadline_.has_value(); }
  [[nodiscard]] const std::string& date() const { return date_; }  // as HTTP writes it

  // Call it on handing a request over. Most answers come from a worker sooner than this thread could sleep and be
  // woken, so it polls for a moment instead.
  void expect_answer();
  void stop_expecting() { polls_until_ = {}; }

  // On any other.
  void wake(std::shared_ptr<Connection> connection) { wakes_.add(std::move(connection)); }
  void start_draining();
  void join();

 private:
  Task<void> visit_connections();
  void poll_again();
  void run();

  Commons& commons_;
  boost::intrusive::list<Connection, boost::intrusive::constant_time_size<false>> connections_;
  asio::io_context context_{1};
  WakeQueue wakes_{context_};
  Timer next_visit_{context_};
  std::optional<Clock::time_point> drain_deadline_;
  Clock::time_point polls_until_;
  bool is_polling_ = false;
  std::string date_;
  std::thread thread_;
};

// Whether the peer has closed its side, even behind input that is still unread.
bool has_hung_up(Socket& socket);

// Serves a socket until it closes. `seat` is its place among the server's connections.
void serve_http(Loop& loop, Socket socket, Share seat, bool over_limit);

}  // namespace undercroft::net
