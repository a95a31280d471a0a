#include "proto/recording/chronicle.hpp"

#include <algorithm>
#include <charconv>
#include <ranges>

#include "proto/json/read.hpp"
#include "proto/json/write.hpp"
#include "proto/recording/damage.hpp"

namespace undercroft {

void Chronicle::add_sample(const Simulation& simulation) {
  if (samples.size() == max_samples) {
    for (std::size_t kept = 1; kept < max_samples / 2; ++kept) samples[kept] = std::move(samples[2 * kept]);
    samples.resize(max_samples / 2);
    every_ticks *= 2;
  }
  std::vector<i64> values(columns.size());
  // Readings keep their order from one sample to the next, so each is usually just after the last.
  auto next = columns.begin();
  for (const auto& [metric, value] : simulation.readings()) {
    if (metric->measure == Measure::tick) continue;
    if (next == columns.end() || *next != metric->name) next = std::ranges::find(columns, metric->name);
    if (next == columns.end()) {
      if (columns.size() == max_columns) continue;
      next = columns.insert(next, metric->name);
      values.push_back(0);
    }
    values[next++ - columns.begin()] = value;
  }
  JsonWriter text;
  for (const i64 value : values) text.number(value);
  samples.emplace_back(text.text());
}

std::vector<i64> Chronicle::values_of(std::size_t sample) const {
  std::vector<i64> values(columns.size());
  const char* next = samples[sample].data();
  const char* const end = next + samples[sample].size();
  for (i64& value : values) {
    next = std::from_chars(next, end, value).ptr;
    if (next == end) break;
    ++next;
  }
  return values;
}

void Chronicle::note(const Event& event) {
  if ((bit_of(event.type) & mark_types) == 0) return;
  if (event.type == EventType::outcome) outcome_tick = event.tick;
  Mark mark{.tick = event.tick,
            .type = event.type,
            .id = event.id,
            .species = std::string(event.species),
            .x = event.x,
            .y = event.y,
            .amount = event.amount,
            .name = std::string(event.name)};
  // A replay from a keyframe may give some commands of the keyframe's own tick again.
  for (auto known = marks.rbegin(); known != marks.rend() && known->tick == mark.tick; ++known) {
    if (*known == mark) return;
  }
  if (marks.size() == max_marks) marks.erase(marks.begin());
  marks.push_back(std::move(mark));
}

void Chronicle::rewind_to(Tick tick) {
  samples.resize(std::min<std::size_t>(samples.size(), (tick + every_ticks - 1) / every_ticks));
  std::erase_if(marks, [&](const Mark& mark) { return mark.tick > tick; });
  if (outcome_tick > tick) outcome_tick.reset();
  if (engine_changed_tick > tick) engine_changed_tick = rerun_from_tick = std::nullopt;
}

std::string Chronicle::pack() const { return compress(to_json<Defaults::omitted>(*this)); }

Chronicle Chronicle::unpack(std::string_view packed) {
  const std::string text = unpack_text("its metrics", packed);
  return value_or_damaged("its metrics", read_json<Chronicle>(std::string_view(text)));
}

}  // namespace undercroft
