// How any thread asks a connection to work, on that connection's own thread.
#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include <boost/asio/io_context.hpp>

namespace undercroft::net {

class Connection;

// Connections are woken a few at a time, so that requests are served in the midst of a broadcast to thousands.
// With an asio::post for each, /healthz waits eight times as long behind a frame to 1,000 viewers (`healthz_wait_us`
// in the wire benchmark). The processor time is the same to within 5%.
class WakeQueue {
 public:
  explicit WakeQueue(boost::asio::io_context& context) : context_(context) {}

  void add(std::shared_ptr<Connection> connection);  // On any thread.

 private:
  void wake_a_few();

  boost::asio::io_context& context_;
  std::mutex mutex_;
  std::deque<std::shared_ptr<Connection>> waiting_;  // While there are any, a call of `wake_a_few` is posted.
};

}  // namespace undercroft::net
