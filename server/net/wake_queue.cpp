#include "server/net/wake_queue.hpp"

#include <utility>

#include <boost/asio/post.hpp>
#include <boost/container/static_vector.hpp>

#include "server/net/loop.hpp"

namespace undercroft::net {

void WakeQueue::add(std::shared_ptr<Connection> connection) {
  const std::scoped_lock lock(mutex_);
  waiting_.push_back(std::move(connection));
  if (waiting_.size() == 1) asio::post(context_, [this] { wake_a_few(); });
}

// The loop polls its sockets between one call and the next, which is a system call.
void WakeQueue::wake_a_few() {
  boost::container::static_vector<std::shared_ptr<Connection>, 32> few;
  {
    const std::scoped_lock lock(mutex_);
    for (; !waiting_.empty() && few.size() < few.capacity(); waiting_.pop_front()) {
      few.push_back(std::move(waiting_.front()));
    }
    if (!waiting_.empty()) asio::post(context_, [this] { wake_a_few(); });
  }
  for (const std::shared_ptr<Connection>& connection : few) connection->work();
}

}  // namespace undercroft::net
