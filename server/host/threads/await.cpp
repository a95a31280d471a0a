#include "server/host/threads/await.hpp"

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/use_awaitable.hpp>

namespace undercroft::hosting {
namespace {

template <class Handler>
class Resumer {
 public:
  explicit Resumer(Handler handler) : handler_(std::move(handler)) {}
  Resumer(const Resumer&) = delete;
  Resumer& operator=(const Resumer&) = delete;
  ~Resumer() { boost::asio::post(std::move(handler_)); }

 private:
  Handler handler_;
};

}  // namespace

Task<void> suspend(std::move_only_function<void(Suspension)> start) {
  boost::asio::use_awaitable_t<Task<void>::executor_type> token;
  const auto initiate = [](auto handler, std::move_only_function<void(Suspension)> begin) {
    begin(std::make_shared<Resumer<decltype(handler)>>(std::move(handler)));
  };
  return boost::asio::async_initiate<decltype(token), void()>(initiate, token, std::move(start));
}

void run_blocking(Task<void> task) {
  boost::asio::io_context context(1);
  std::exception_ptr failure;
  boost::asio::co_spawn(context.get_executor(), std::move(task),
                        [&failure](std::exception_ptr thrown) { failure = std::move(thrown); });
  context.run();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace undercroft::hosting
