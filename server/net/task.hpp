// The coroutine type of a request, from its connection through its handler into the host.
#pragma once

#include <utility>

#include <boost/asio/awaitable.hpp>
#include <boost/asio/io_context.hpp>

namespace undercroft {

// Naming the executor spares every operation the cost of a type-erased one.
template <class T>
using Task = boost::asio::awaitable<T, boost::asio::io_context::executor_type>;

}  // namespace undercroft
