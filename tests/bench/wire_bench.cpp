// What the real server spends on the wire, over loopback. Each figure takes turns with its yardstick, so that both meet
// the same load on the machine.
#include <deque>
#include <ranges>
#include <string>
#include <thread>

#include <benchmark/benchmark.h>

#include "tests/bench/wire_peer.hpp"

namespace undercroft::bench {
namespace {

struct Spent {
  double seconds = 0;
  double server_seconds = 0;

  template <class Work>
  void add(const ServerProcess& server, int times, Work work) {
    seconds -= seconds_on(CLOCK_MONOTONIC);
    server_seconds -= server.cpu_seconds();
    for (int done = 0; done < times; ++done) work();
    server_seconds += server.cpu_seconds();
    seconds += seconds_on(CLOCK_MONOTONIC);
  }
};

// Each round plays the first minute of a fresh first-raid, one request at a time on a kept-alive connection. The target
// is half the rate of /healthz.
void one_tick_steps(benchmark::State& state, bool over_stream) {
  constexpr int ticks = 1200;
  const ServerProcess server;
  Peer rest(server.port());
  Spent health;
  Spent steps;
  for ([[maybe_unused]] auto round : state) {
    health.add(server, ticks, [&] { rest.request("GET", "/healthz"); });
    rest.request("PUT", "/v1/worlds/raid?scenario=first-raid&ephemeral=true");
    if (over_stream) {
      Peer stream(server.port());
      stream.open_stream("/v1/worlds/raid/stream");
      steps.add(server, ticks, [&] {
        stream.write_message(R"({"type":"step","id":1,"ticks":1})");
        stream.read_whole("result");
      });
    } else {
      steps.add(server, ticks, [&] { rest.request("POST", "/v1/worlds/raid/step", R"({"ticks":1})"); });
    }
    require(rest.request("GET", "/v1/worlds/raid").contains(fmt::format(R"("tick":{},)", ticks)), "steps were lost");
    rest.request("DELETE", "/v1/worlds/raid");
  }
  const double requests = static_cast<double>(state.iterations()) * ticks;
  state.counters["healthz_per_s"] = requests / health.seconds;
  state.counters["steps_per_s"] = requests / steps.seconds;
  state.counters["share_of_healthz_rate"] = health.seconds / steps.seconds;
  state.counters["healthz_cpu_us"] = 1e6 * health.server_seconds / requests;
  state.counters["step_cpu_us"] = 1e6 * steps.server_seconds / requests;
}
BENCHMARK_CAPTURE(one_tick_steps, rest, false)->Iterations(40)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(one_tick_steps, stream, true)->Iterations(40)->Unit(benchmark::kMillisecond);

// The floor under any server: one send() of a frame's bytes to each of as many loopback sockets.
class BareSockets {
 public:
  explicit BareSockets(int count) {
    const Peer listener(Peer::Accepted{socket(AF_INET, SOCK_STREAM, 0)});
    sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    auto* const generic = reinterpret_cast<sockaddr*>(&address);
    require(bind(listener.descriptor(), generic, size) == 0 && listen(listener.descriptor(), 1) == 0, "cannot listen");
    getsockname(listener.descriptor(), generic, &size);
    for (int made = 0; made < count; ++made) {
      readers_.emplace_back(ntohs(address.sin_port));
      senders_.emplace_back(Peer::Accepted{accept(listener.descriptor(), nullptr, nullptr)});
    }
  }

  // Gives the sending thread's CPU time.
  double broadcast(std::size_t bytes) {
    const std::string frame(bytes, 'x');
    double seconds = 0;
    std::thread sender([&] {
      seconds -= seconds_on(CLOCK_THREAD_CPUTIME_ID);
      for (const Peer& peer : senders_) peer.write(frame);
      seconds += seconds_on(CLOCK_THREAD_CPUTIME_ID);
    });
    for (Peer& reader : readers_) reader.read(bytes);
    sender.join();
    return seconds;
  }

 private:
  std::deque<Peer> senders_;
  std::deque<Peer> readers_;
};

// Of `creatures`, a fifth act on every tick, and the rest stand still.
std::string crowd(std::int64_t creatures) {
  return fmt::format(R"({{"map": {{"generate": {{"kind": "open", "width": 64, "height": 64}}}},
    "rules": {{"species": {{
      "walker": {{"hp": 10, "decay_hp": 0, "step_ticks": 1, "brain": {{"states": {{"walk": {{"do": "drift"}}}}}}}},
      "statue": {{"hp": 10, "decay_hp": 0}}}}}},
    "creatures": [{{"species": "walker", "count": {}}}, {{"species": "statue", "count": {}}}]}})",
                     creatures / 5, creatures - (creatures / 5));
}

// A server with one world, and viewers who all watch it in the same way. The server's whole CPU time counts: the tick,
// the encoding and the request that asks for it.
class Broadcast {
 public:
  Broadcast(int viewers, std::int64_t creatures, std::string_view query, bool offers_deflate) {
    allow_many_sockets();
    rest_.request("PUT", "/v1/worlds/crowd?ephemeral=true", crowd(creatures));
    const std::string path = fmt::format("/v1/worlds/crowd/stream?fps=240&bytes_per_second=16000000{}", query);
    viewers_.emplace_back(server_.port()).open_stream(path, offers_deflate);
    tick();
    resident_with_one_ = server_.resident_bytes();
    while (std::ssize(viewers_) < viewers) viewers_.emplace_back(server_.port()).open_stream(path, offers_deflate);
    // Another process's CPU clock lags while its threads run, so it is read around all the rounds, not around each.
    cpu_before_ = server_.cpu_seconds();
    frames_ = wire_bytes_ = health_seconds_ = 0;
  }

  // Gives the size of a frame. Another client asks for /healthz as soon as the first frame is out.
  std::size_t tick() {
    rest_.request("POST", "/v1/worlds/crowd/step");
    const std::size_t bytes = viewers_.back().read_whole("delta");
    health_seconds_ -= seconds_on(CLOCK_MONOTONIC);
    rest_.request("GET", "/healthz");
    health_seconds_ += seconds_on(CLOCK_MONOTONIC);
    for (Peer& viewer : viewers_ | std::views::reverse | std::views::drop(1)) viewer.read_whole("delta");
    frames_ += count();
    wire_bytes_ += count() * static_cast<double>(bytes);
    return bytes;
  }

  [[nodiscard]] double frame_cpu_us() const { return 1e6 * (server_.cpu_seconds() - cpu_before_) / frames_; }
  [[nodiscard]] double health_wait_us() const { return 1e6 * health_seconds_ * count() / frames_; }

  void report(benchmark::State& state, const std::string& prefix) const {
    state.counters[prefix + "frame_bytes"] = wire_bytes_ / frames_;
    state.counters[prefix + "frame_cpu_us"] = frame_cpu_us();
    state.counters[prefix + "bytes_a_viewer"] = (server_.resident_bytes() - resident_with_one_) / (count() - 1);
  }

 private:
  [[nodiscard]] double count() const { return static_cast<double>(viewers_.size()); }

  ServerProcess server_;
  Peer rest_{server_.port()};
  std::deque<Peer> viewers_;
  double resident_with_one_ = 0;
  double cpu_before_ = 0;
  double frames_ = 0;
  double wire_bytes_ = 0;
  double health_seconds_ = 0;
};

// The default stream, plain and compressed, and the compact form with no events, compressed. The targets for the
// last two are 4,600 and 1,150 bytes a frame, less CPU than a plain frame, and 12 KB a viewer.
void forms(benchmark::State& state) {
  constexpr int viewers = 1000;
  constexpr int creatures = 1000;
  Broadcast plain(viewers, creatures, "", false);
  Broadcast deflate(viewers, creatures, "", true);
  Broadcast compact(viewers, creatures, "&form=compact&events=", true);
  for ([[maybe_unused]] auto round : state) {
    for (Broadcast* each : {&plain, &deflate, &compact}) each->tick();
  }
  plain.report(state, "plain_");
  deflate.report(state, "deflate_");
  compact.report(state, "compact_");
  state.counters["deflate_times_plain_cpu"] = deflate.frame_cpu_us() / plain.frame_cpu_us();
  state.counters["compact_times_plain_cpu"] = compact.frame_cpu_us() / plain.frame_cpu_us();
}
BENCHMARK(forms)->Iterations(100)->Unit(benchmark::kMillisecond);

// The target is 1.5 times a bare send() at 1,000 viewers.
void broadcast(benchmark::State& state) {
  const auto count = static_cast<int>(state.range(0));
  Broadcast plain(count, state.range(1), "", false);
  BareSockets bare(count);
  double bare_seconds = 0;
  for ([[maybe_unused]] auto round : state) bare_seconds += bare.broadcast(plain.tick());
  const double bare_us = 1e6 * bare_seconds / (static_cast<double>(state.iterations()) * count);
  plain.report(state, "");
  state.counters["bare_send_cpu_us"] = bare_us;
  state.counters["times_bare_send"] = plain.frame_cpu_us() / bare_us;
  state.counters["healthz_wait_us"] = plain.health_wait_us();
}
BENCHMARK(broadcast)
    ->ArgNames({"viewers", "creatures"})
    ->Args({1000, 1000})
    ->Args({1000, 25})
    ->Args({100, 1000})
    ->Args({4000, 1000})
    ->Iterations(100)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace undercroft::bench
