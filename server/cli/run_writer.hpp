// Writes the files that grow as a run goes.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "proto/json/writer.hpp"
#include "server/batch/output_file.hpp"
#include "server/batch/series.hpp"
#include "server/host/history/recorder.hpp"

namespace undercroft {

// Those with an empty name are not written.
struct RunFiles {
  std::string events;
  std::string types;  // Of the events, with commas between. Empty for all.
  std::string csv;
  i64 every_ticks = ticks_per_second;
  std::string record;

  [[nodiscard]] bool take_stdout() const { return events == "-" || csv == "-" || record == "-"; }
  // Those that the writer must be shown. Throws BadInput for an unknown type.
  [[nodiscard]] EventTypes events_needed() const;
};

class RunWriter {
 public:
  RunWriter(const RunFiles& files, const std::shared_ptr<const Blueprint>& blueprint, i64 seed, Tick ticks);

  void observe(const Simulation& simulation, std::span<const Event> events);
  void finish(const Simulation& simulation);

 private:
  Tick every_ticks_;
  EventTypes types_;
  std::optional<OutputFile> events_;
  JsonWriter lines_;
  std::optional<OutputFile> csv_;
  CsvSeries series_;
  std::optional<OutputFile> recording_;
  std::optional<hosting::Recorder> recorder_;
};

}  // namespace undercroft
