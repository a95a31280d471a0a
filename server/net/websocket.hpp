// Hands a connection over from HTTP to WebSocket. Only this folder includes it.
#pragma once

#include <boost/beast/http/message.hpp>

#include "server/net/loop.hpp"

namespace undercroft::net {

struct Upgrade {
  Socket socket;
  Share seat;
  boost::beast::http::request_header<> request;
  Response response;
};

void serve_websocket(Loop& loop, Upgrade upgrade);

}  // namespace undercroft::net
