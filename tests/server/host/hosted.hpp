// A host whose calls block, for tests, fuzzers and benchmarks.
#pragma once

#include <chrono>
#include <future>
#include <memory>
#include <stdexcept>
#include <string>
#include <thread>
#include <tuple>
#include <utility>

#include "proto/json/parse.hpp"
#include "proto/json/write.hpp"
#include "proto/messages/read_request.hpp"
#include "server/host/host.hpp"
#include "tests/server/store/scratch_folder.hpp"

namespace undercroft {

// Runs the task that `make` gives, and catches its refusal.
template <class Make, class T = typename std::invoke_result_t<Make>::value_type>
OrProblem<T> outcome_of(Make make) {
  try {
    if constexpr (std::is_void_v<T>) {
      wait_for(make());
      return {};
    } else {
      return wait_for(make());
    }
  } catch (const ProblemError& refusal) {
    return std::unexpected(refusal.problem);
  }
}

template <class T>
T must(OrProblem<T> answer) {
  if (!answer) throw std::runtime_error(answer.error().code + ": " + answer.error().detail);
  if constexpr (!std::is_void_v<T>) return std::move(*answer);
}

template <class T>
std::string code_of(const OrProblem<T>& answer) {
  return answer ? "ok" : answer.error().code;
}

// One top-level value of an answer, as JSON.
inline std::string member(const OrProblem<std::string>& answer, std::string_view key) {
  return to_json(parse_json(must(answer))->take(key));
}

inline void wait_until(auto holds) {
  while (!holds()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

class Hosted {
 public:
  explicit Hosted(HostOptions options = {}) : options_(std::move(options)) {
    options_.data_folder = folder_.path();
    restart();
  }

  void stop() { host_.reset(); }

  void restart() {
    stop();
    host_ = Host::open(options_).value();
  }

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_.path(); }
  Host* operator->() { return host_.get(); }

  // A request may be given as the text of its body.
  template <class T, class... Parameters, class... Arguments>
  OrProblem<T> call(Task<T> (Host::*method)(Call, Parameters...), Call caller, Arguments... arguments) {
    return outcome_of([&] {
      return std::apply([&](auto... values) { return (*host_.*method)(caller, std::move(values)...); },
                        std::tuple<Parameters...>(read<Parameters>(arguments, caller)...));
    });
  }

  template <class Method, class... Arguments>
  auto begin(Method method, Call caller, Arguments... arguments) {
    return std::async(std::launch::async, [=, this] { return call(method, caller, arguments...); });
  }

  template <class Method, class... Arguments>
  auto ask(Method method, const std::string& world, Arguments... arguments) {
    return call(method, Call{.world = world}, std::move(arguments)...);
  }

  OrProblem<MadeWorld> create(const std::string& id, std::string scenario, bool ephemeral = false) {
    return ask(&Host::create, id, NewWorld{.document = std::move(scenario), .ephemeral = ephemeral});
  }

  OrProblem<MadeWorld> upload(const std::string& id, std::string recording) {
    return ask(&Host::import_recording, id, NewWorld{.document = std::move(recording)});
  }

  OrProblem<std::string> step(const std::string& world, Tick ticks) {
    return ask(&Host::step, world, R"({"ticks":)" + std::to_string(ticks) + "}");
  }

  OrProblem<void> erase(const std::string& world) { return ask(&Host::erase, world); }

  std::string hash(const std::string& world, std::optional<Tick> tick = {}) {
    return member(ask(&Host::state, world, StateQuery{.tick = tick}), "hash");
  }

  std::unique_ptr<Stream> watch(const std::string& world, StreamQuery query = {}, Wake wake = {}) {
    auto stream = must(ask(&Host::watch, world, std::move(query)));
    stream->start(std::move(wake));
    return stream;
  }

 private:
  template <class Request, class Given>
  static Request read(Given& given, Call& caller) {
    if constexpr (std::is_convertible_v<Given, std::string_view>) {
      caller.body = given;
      return or_throw(read_request<Request>(given));
    } else {
      return std::move(given);
    }
  }

  ScratchFolder folder_;
  HostOptions options_;
  std::unique_ptr<Host> host_;
};

}  // namespace undercroft
