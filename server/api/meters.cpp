#include "server/api/meters.hpp"

#include <ctime>
#include <map>
#include <mutex>
#include <utility>

#include <prometheus/counter.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

namespace undercroft::api {
namespace {

prometheus::MetricFamily gauge(std::string name, std::string help, std::uint64_t value) {
  prometheus::ClientMetric metric;
  metric.gauge.value = static_cast<double>(value);
  return {.name = std::move(name), .help = std::move(help), .type = prometheus::MetricType::Gauge, .metric = {metric}};
}

template <class Number>
prometheus::MetricFamily counter(std::string name, std::string help, Number value) {
  prometheus::ClientMetric metric;
  metric.counter.value = static_cast<double>(value);
  return {
      .name = std::move(name), .help = std::move(help), .type = prometheus::MetricType::Counter, .metric = {metric}};
}

std::vector<prometheus::MetricFamily> describe(const HostStats& host, const net::ServerStats& server) {
  return {
      gauge("undercroft_worlds", "Worlds, in memory or on disk.", host.worlds),
      gauge("undercroft_loaded_worlds", "Worlds in memory.", host.loaded_worlds),
      gauge("undercroft_running_worlds", "Worlds that run by the clock.", host.running_worlds),
      gauge("undercroft_viewers", "Open streams.", host.viewers),
      gauge("undercroft_memory_bytes", "Memory held by worlds, requests and streams.", host.memory_bytes),
      gauge("undercroft_disk_bytes", "Size of the database.", host.disk_bytes),
      gauge("undercroft_connections", "Open connections, streams included.", server.connections),
      counter("undercroft_ticks_total", "Ticks run by live worlds.", host.ticks),
      counter("undercroft_replayed_ticks_total", "Ticks run again for questions about the past.", host.replayed_ticks),
      counter("undercroft_commands_total", "Commands that took effect.", host.commands),
      counter("undercroft_frames_total", "Frames given to viewers.", host.frames),
      counter("undercroft_dropped_frames_total", "Frames that slow viewers missed.", host.dropped_frames),
      counter("undercroft_commits_total", "Synced commits to the database.", host.commits),
      counter("undercroft_faults_total", "Worlds stopped by a fault.", host.faults),
      counter("undercroft_accepted_connections_total", "Connections accepted.", server.accepted_connections),
      counter("undercroft_timed_out_connections_total", "Connections dropped for stalling or for missing pings.",
              server.timed_out_connections),
      counter("process_cpu_seconds_total", "CPU time of the server.",
              static_cast<double>(std::clock()) / CLOCKS_PER_SEC),
  };
}

}  // namespace

struct Meters::Parts {
  prometheus::Registry registry;
  prometheus::Family<prometheus::Counter>& requests =
      prometheus::BuildCounter().Name("undercroft_http_requests_total").Help("Requests answered.").Register(registry);
  prometheus::Family<prometheus::Histogram>& durations = prometheus::BuildHistogram()
                                                             .Name("undercroft_http_request_duration_seconds")
                                                             .Help("Time from a request's first byte to its answer.")
                                                             .Register(registry);

  // Finding a series by its labels would cost more than most requests do.
  struct Series {
    prometheus::Counter* requests = nullptr;
    prometheus::Histogram* durations = nullptr;
  };
  std::mutex mutex;
  std::map<std::pair<const Route*, net::Status>, Series> series;

  Series add_series(const Route* route, net::Status status) {
    prometheus::Labels labels{{"method", std::string(route != nullptr ? route->method : "other")},
                              {"route", std::string(route != nullptr ? route->pattern : "other")}};
    prometheus::Histogram& histogram =
        durations.Add(labels, prometheus::Histogram::BucketBoundaries{0.0001, 0.001, 0.01, 0.1, 1, 10});
    labels.emplace("status", std::to_string(std::to_underlying(status)));
    return {.requests = &requests.Add(labels), .durations = &histogram};
  }
};

Meters::Meters() : parts_(std::make_unique<Parts>()) {}

Meters::~Meters() = default;

void Meters::count_request(const Route* route, net::Status status, std::chrono::duration<double> time) {
  const std::scoped_lock lock(parts_->mutex);
  Parts::Series& series = parts_->series[{route, status}];
  if (series.requests == nullptr) series = parts_->add_series(route, status);
  series.requests->Increment();
  series.durations->Observe(time.count());
}

std::string Meters::write(const HostStats& host, const net::ServerStats& server) const {
  const prometheus::TextSerializer serializer;
  return serializer.Serialize(describe(host, server)) + serializer.Serialize(parts_->registry.Collect());
}

}  // namespace undercroft::api
