// What stands behind a WebSocket: it is given the peer's messages, and asked for its own when the socket has room.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "server/net/message.hpp"

namespace undercroft::net {

struct Closure {
  std::uint16_t code = 0;
  std::string_view reason;  // of static storage
};

// Called on the connection's thread alone, and destroyed as soon as the peer has gone.
class Channel {
 public:
  Channel() = default;
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  virtual ~Channel() = default;

  // Comes first. `wake` says that there is something to take, and may be called on any thread while the channel lives.
  virtual void start(std::function<void()> wake) = 0;

  // Runs something that takes memory for the peer's input, so that the channel can count it, or throw std::bad_alloc.
  virtual void count_input(const std::function<void()>& allocate) = 0;
  virtual void receive(std::string_view message) = 0;
  // While this holds, the peer's messages wait. It is asked again after each take().
  [[nodiscard]] virtual bool saturated() const = 0;

  // The next message to send. After a null, it need not be asked again until it wakes the connection.
  virtual SharedMessage take() = 0;
  // Asked after a take() that found nothing.
  [[nodiscard]] virtual std::optional<Closure> closure() const = 0;
};

}  // namespace undercroft::net
