// What passes from a world to the connections of its viewers.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "server/net/message.hpp"

namespace undercroft {

// One WebSocket message. Viewers with the same subscription share it.
using Frame = net::SharedMessage;

// A message of the stream, in as many frames as its length needs.
using SharedFrames = std::shared_ptr<const std::vector<Frame>>;

inline SharedFrames share_frames(std::vector<std::string> texts) {
  auto frames = std::make_shared<std::vector<Frame>>();
  for (std::string& text : texts) frames->push_back(std::make_shared<const net::Message>(std::move(text)));
  return frames;
}

inline std::size_t size_bytes(const SharedFrames& frames) {
  std::size_t bytes = 0;
  for (const Frame& frame : *frames) bytes += frame->text().size();
  return bytes;
}

// Called on any thread, and must neither block nor call the stream: there are frames to take, or the stream has ended.
// It is not called again until take() has found nothing.
using Wake = std::function<void()>;

enum class StreamEnd : std::uint8_t { server_stopping, world_deleted, world_stopped, memory_full };

}  // namespace undercroft
