#include "server/cli/run_writer.hpp"

#include <algorithm>
#include <ranges>

#include <boost/algorithm/string/trim.hpp>

#include "proto/json/source.hpp"
#include "proto/json/write.hpp"
#include "server/batch/bad_input.hpp"

namespace undercroft {
namespace {

EventTypes types_to_write(const RunFiles& files) {
  if (files.events.empty()) return 0;
  if (files.types.empty()) return all_events;
  EventTypes types = 0;
  for (const auto part : std::views::split(files.types, ',')) {
    const std::string name = boost::trim_copy(std::string(part.begin(), part.end()));
    const auto& known = enum_names<EventType>;
    const auto* const found = std::ranges::find_if(known, [&](std::string_view each) { return same_name(each, name); });
    if (found == known.end()) throw BadInput(printable("--types: " + unknown_name("event type", name, known)));
    types |= bit_of(static_cast<EventType>(found - known.begin()));
  }
  return types;
}

}  // namespace

EventTypes RunFiles::events_needed() const { return types_to_write(*this) | (record.empty() ? 0 : mark_types); }

RunWriter::RunWriter(const RunFiles& files, const std::shared_ptr<const Blueprint>& blueprint, i64 seed, Tick ticks)
    : every_ticks_(files.every_ticks), types_(types_to_write(files)), series_(*blueprint) {
  if (!files.events.empty()) events_.emplace(files.events, FileKind::events);
  if (!files.csv.empty()) csv_.emplace(files.csv, FileKind::metrics);
  if (!files.record.empty()) {
    recording_.emplace(files.record, FileKind::recording);
    recorder_.emplace(blueprint, seed, ticks);
  }
  if (csv_) csv_->write(series_.header());
}

void RunWriter::observe(const Simulation& simulation, std::span<const Event> events) {
  constexpr std::size_t chunk_bytes = 1U << 16U;
  for (const Event& event : events) {
    if ((bit_of(event.type) & types_) == 0) continue;
    write_value<Defaults::omitted>(lines_, event);
    lines_.end_line();
    if (lines_.size() < chunk_bytes) continue;
    events_->write(lines_.text());
    lines_.clear();
  }
  if (csv_ && simulation.tick() % every_ticks_ == 0) csv_->write(series_.row(simulation));
  if (recorder_) recorder_->observe(simulation, events);
}

void RunWriter::finish(const Simulation& simulation) {
  if (events_) events_->finish(lines_.text());
  if (csv_) csv_->finish(simulation.tick() % every_ticks_ == 0 ? "" : series_.row(simulation));
  if (recorder_) recording_->finish(recorder_->finish(simulation));
}

}  // namespace undercroft
