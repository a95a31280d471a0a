// What passes from a world to the connections of its viewers.
#pragma once

#include <cstdint>
#include <functional>

#include "server/net/message.hpp"

namespace undercroft {

// One whole text message. Viewers with the same subscription share it.
using Frame = net::SharedMessage;

// Called on any thread, and must neither block nor call the stream: there are frames to take, or the stream has ended.
// It is not called again until take() has come back empty-handed.
using Wake = std::function<void()>;

enum class StreamEnd : std::uint8_t { server_stopping, world_deleted, world_stopped };

}  // namespace undercroft
