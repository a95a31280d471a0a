// Turns the results of handlers, and their problems, into responses.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "proto/messages/problem.hpp"
#include "server/host/base/requests.hpp"
#include "server/net/http.hpp"

namespace undercroft::api {

net::Response json_response(std::string json, net::Status status = net::Status::ok);

// RFC 9457.
net::Response problem_response(const Problem& problem);
net::Response problem_response(net::Status status, std::string code, std::string detail);
// The same, and an exception is also logged.
net::Response report_fault(const net::Fault& fault);

// Answers one request. It may be copied, kept, and used on any thread.
class Answer {
 public:
  // `hint` is added to any complaint about the body as a whole.
  Answer(net::Reply reply, std::string_view hint) : reply_(std::move(reply)), hint_(hint) {}

  [[nodiscard]] const net::Reply& reply() const { return reply_; }

  void send(net::Response response) const { reply_.send(std::move(response)); }
  void json(std::string text) const { send(json_response(std::move(text))); }
  void fail(Problem problem) const;

  // A callback for the host that answers a problem itself, and passes a value on to `next(answer, value)`.
  template <class T, class Next>
  [[nodiscard]] Done<T> then(Next next) const {
    return [answer = *this, proceed = std::move(next)](OrProblem<T> result) mutable {
      if (result) {
        proceed(answer, std::move(*result));
      } else {
        answer.fail(std::move(result.error()));
      }
    };
  }

  [[nodiscard]] Done<std::string> with_json() const;
  [[nodiscard]] Done<MadeWorld> with_world() const;
  [[nodiscard]] Done<void> with_no_content() const;

 private:
  net::Reply reply_;
  std::string_view hint_;  // of static storage
};

}  // namespace undercroft::api
