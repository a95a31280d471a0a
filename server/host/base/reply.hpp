// An answer that is owed. If a fault unwinds past it, the caller still hears.
#pragma once

#include <utility>

#include "server/host/base/requests.hpp"

namespace undercroft::hosting {

template <class T>
class Reply {
 public:
  explicit Reply(Done<T> done) : done_(std::move(done)) {}
  Reply(Reply&& other) noexcept : done_(std::exchange(other.done_, nullptr)) {}
  Reply& operator=(Reply&&) = delete;

  ~Reply() {
    if (done_) {
      done_(problem(Problem::Kind::fault, "world_fault", "a fault in the server stopped this request; see its log"));
    }
  }

  void operator()(OrProblem<T> answer) { std::exchange(done_, nullptr)(std::move(answer)); }
  void fail(Problem why) { (*this)(std::unexpected(std::move(why))); }

 private:
  Done<T> done_;
};

}  // namespace undercroft::hosting
