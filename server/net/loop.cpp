#include "server/net/loop.hpp"

#include <ctime>
#include <exception>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <fmt/chrono.h>
#include <poll.h>
#include <spdlog/spdlog.h>

namespace undercroft::net {
namespace {

using std::chrono_literals::operator""ms;

constexpr auto visit_period = 250ms;
constexpr auto draining_visit_period = 10ms;
constexpr auto drain_time = 2000ms;
constexpr std::chrono::microseconds polling_time{80};

}  // namespace

bool has_hung_up(Socket& socket) {
  pollfd watched{.fd = socket.native_handle(), .events = POLLRDHUP};
  return poll(&watched, 1, 0) > 0;
}

Loop::Loop(Commons& commons) : commons_(commons) {
  asio::co_spawn(executor(), visit_connections(), asio::detached);
  thread_ = std::thread(&Loop::run, this);
}

void Loop::expect_answer() {
  polls_until_ = Clock::now() + polling_time;
  if (!std::exchange(is_polling_, true)) poll_again();
}

// While a handler waits, Asio looks at the sockets but does not sleep. It must not yield either: on a busy machine
// that gives the core away for milliseconds.
void Loop::poll_again() {
  asio::post(context_, [this] {
    is_polling_ = Clock::now() < polls_until_;
    if (is_polling_) poll_again();
  });
}

void Loop::start_draining() {
  asio::post(context_, [this] {
    drain_deadline_ = Clock::now() + drain_time;
    next_visit_.cancel();
  });
}

void Loop::join() { thread_.join(); }

Task<void> Loop::visit_connections() {
  ErrorCode ignored;
  auto token = asio::redirect_error(asio::use_awaitable_t<Executor>(), ignored);
  while (!is_draining() || !connections_.empty()) {
    date_ = fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr)));
    next_visit_.expires_after(is_draining() ? draining_visit_period : visit_period);
    co_await next_visit_.async_wait(token);
    const Clock::time_point now = Clock::now();
    for (Connection& connection : connections_) {
      if (drain_deadline_ && now > *drain_deadline_) {
        connection.abort();
      } else {
        connection.check(now);
      }
    }
  }
}

void Loop::run() {
  while (!context_.stopped()) {
    try {
      context_.run();
    } catch (const std::exception& error) {
      spdlog::error("A connection failed: {}", error.what());
    }
  }
}

}  // namespace undercroft::net
