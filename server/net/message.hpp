// A WebSocket text message that many connections, on any threads, may share.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <utility>

namespace undercroft::net {

class Message {
 public:
  explicit Message(std::string text) : text_(std::move(text)) {}

  [[nodiscard]] const std::string& text() const { return text_; }

  // The first connection that wants it compressed does that for all the others.
  template <class Compress>
  const std::string& compressed(Compress compress) const {
    std::call_once(compressing_, [&] { compressed_ = compress(text_); });
    return compressed_;
  }

 private:
  std::string text_;
  mutable std::once_flag compressing_;
  mutable std::string compressed_;
};

using SharedMessage = std::shared_ptr<const Message>;

}  // namespace undercroft::net
