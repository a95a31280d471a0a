// A host whose calls block, for tests, fuzzers and benchmarks.
#pragma once

#include <chrono>
#include <future>
#include <memory>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>

#include "proto/json/parse.hpp"
#include "proto/json/write.hpp"
#include "server/host/host.hpp"
#include "tests/server/store/scratch_folder.hpp"

namespace undercroft {

// `call` is given the Done.
template <class T, class Caller>
std::future<OrProblem<T>> begin_call(Caller call) {
  std::promise<OrProblem<T>> answered;
  auto answer = answered.get_future();
  call(Done<T>([answered = std::move(answered)](OrProblem<T> value) mutable { answered.set_value(std::move(value)); }));
  return answer;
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

  void restart() {
    host_.reset();
    host_ = Host::open(options_).value();
  }

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_.path(); }
  Host* operator->() { return host_.get(); }

  template <class T, class... Parameters, class... Arguments>
  std::future<OrProblem<T>> begin(void (Host::*call)(Parameters...), Arguments... arguments) {
    return begin_call<T>([&](Done<T> done) { (*host_.*call)(std::move(arguments)..., std::move(done)); });
  }

  template <class... Parameters, class... Arguments>
  OrProblem<std::string> ask(void (Host::*call)(Parameters...), const std::string& world, Arguments... arguments) {
    return begin<std::string>(call, Call{.world = world}, std::move(arguments)...).get();
  }

  OrProblem<MadeWorld> create(std::string id, std::string scenario, bool ephemeral = false) {
    NewWorld world{.id = std::move(id), .document = std::move(scenario), .ephemeral = ephemeral};
    return begin<MadeWorld>(&Host::create, std::move(world)).get();
  }

  OrProblem<MadeWorld> upload(std::string id, std::string recording) {
    NewWorld world{.id = std::move(id), .document = std::move(recording)};
    return begin<MadeWorld>(&Host::import_recording, std::move(world)).get();
  }

  OrProblem<std::string> step(const std::string& world, Tick ticks) {
    return ask(&Host::step, world, R"({"ticks":)" + std::to_string(ticks) + "}");
  }

  OrProblem<void> erase(const std::string& world) { return begin<void>(&Host::erase, Call{.world = world}).get(); }

  std::string hash(const std::string& world, std::optional<Tick> tick = {}) {
    return member(ask(&Host::state, world, StateQuery{.tick = tick}), "hash");
  }

  std::unique_ptr<Stream> watch(const std::string& world, StreamQuery query = {}, Wake wake = {}) {
    auto stream = must(begin<std::unique_ptr<Stream>>(&Host::watch, Call{.world = world}, std::move(query)).get());
    stream->start(std::move(wake));
    return stream;
  }

 private:
  ScratchFolder folder_;
  HostOptions options_;
  std::unique_ptr<Host> host_;
};

}  // namespace undercroft
