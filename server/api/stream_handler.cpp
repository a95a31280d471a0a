// Joins a WebSocket to the stream of one world.
#include <memory>

#include "server/api/handlers.hpp"

namespace undercroft::api {
namespace {

net::Closure closure_for(StreamEnd end) {
  switch (end) {
    case StreamEnd::world_deleted:
      return {.code = 4004, .reason = "world_deleted"};
    case StreamEnd::world_stopped:
      return {.code = 4005, .reason = "world_stopped"};
    case StreamEnd::memory_full:
      return {.code = 1013, .reason = "memory_full"};
    case StreamEnd::server_stopping:
      break;
  }
  return {.code = 1001, .reason = "server_stopping"};
}

class StreamChannel final : public net::Channel {
 public:
  explicit StreamChannel(std::unique_ptr<Stream> stream) : stream_(std::move(stream)) {}

  void start(std::function<void()> wake) override { stream_->start(std::move(wake)); }
  void count_input(const std::function<void()>& allocate) override { stream_->count_input(allocate); }
  void receive(std::string_view message) override { stream_->receive(message); }
  net::SharedMessage take() override { return stream_->take(); }
  [[nodiscard]] bool saturated() const override { return stream_->saturated(); }
  [[nodiscard]] std::optional<net::Closure> closure() const override { return stream_->end().transform(closure_for); }

 private:
  std::unique_ptr<Stream> stream_;
};

}  // namespace

Task<net::Response> watch_world(Request& request, StreamQuery query) {
  if (!request.head.wants_websocket) {
    net::Response response = problem_response(net::Status::upgrade_required, "upgrade_required",
                                              "the stream is a WebSocket: open this address with ws:// or wss://, and "
                                              "let any proxy pass on the Upgrade and Connection headers");
    response.headers.push_back({"Upgrade", "websocket"});
    response.headers.push_back({"Sec-WebSocket-Version", "13"});
    co_return response;
  }
  std::unique_ptr<Stream> stream = co_await request.host().watch(request.call, std::move(query));
  co_return net::Response{.status = net::Status::switching_protocols,
                          .channel = std::make_unique<StreamChannel>(std::move(stream))};
}

}  // namespace undercroft::api
