// One client's stream of one world, as its connection sees it. Destroying it unsubscribes.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "server/host/streaming/frame.hpp"

namespace undercroft {

namespace hosting {
struct Viewer;
class WorldHandle;
}  // namespace hosting

class Stream {
 public:
  Stream(std::shared_ptr<hosting::WorldHandle> world, std::shared_ptr<hosting::Viewer> viewer);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream();

  void start(Wake wake);

  // What `allocate` takes is charged to the viewer. Throws std::bad_alloc if there is no room, and never blocks.
  void count_input(const std::function<void()>& allocate);

  // Hands over one of the client's messages. Exactly one result follows, perhaps before this returns.
  void receive(std::string_view message);

  // The next frame, or null. Call it only once the earlier ones are being written, since that is how a slow reader is
  // recognised. Call it first without waiting for a wake.
  Frame take();

  // Too many results are owed or unread: hand over no more messages until a take() has cleared this.
  [[nodiscard]] bool saturated() const;

  // Why no more frames will come. Look after a take() that found none.
  [[nodiscard]] std::optional<StreamEnd> end() const;

 private:
  std::shared_ptr<hosting::WorldHandle> world_;
  std::shared_ptr<hosting::Viewer> viewer_;
};

}  // namespace undercroft
