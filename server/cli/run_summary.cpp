#include "server/cli/run_summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "proto/json/source.hpp"
#include "server/lab/words.hpp"

namespace undercroft {
namespace {

constexpr std::size_t most_refusals_listed = 10;

std::string species_table(const Simulation& simulation) {
  struct Row {
    i64 alive = 0;
    i64 born = 0;
    i64 died = 0;
    std::vector<std::string> causes;
  };
  const std::vector<Kind>& kinds = simulation.rules()->kinds;
  Named<Row> rows;
  for (const auto& [metric, value] : simulation.readings()) {
    if (value == 0 || metric->species.empty() || metric->name.starts_with("family.")) continue;
    Row& row = rows[kinds[*metric->species.begin()].name];
    if (metric->measure == Measure::population) row.alive = value;
    if (metric->measure == Measure::births) row.born = value;
    if (metric->measure == Measure::deaths) row.died = value;
    if (metric->measure == Measure::deaths_by) {
      row.causes.push_back(fmt::format("{} {}", value, enum_names<DeathCause>[metric->detail]));
    }
  }
  if (rows.empty()) return "No creatures.\n";
  std::size_t width = std::string_view("Species").size();
  for (const auto& entry : rows) width = std::max(width, entry.first.size());
  std::string table = fmt::format("{:<{}} {:>9} {:>9} {:>9}\n", "Species", width, "Alive", "Born", "Died");
  for (const auto& [name, row] : rows) {
    table += fmt::format("{:<{}} {:>9} {:>9} {:>9}{}{}\n", printable(name), width, row.alive, row.born, row.died,
                         row.causes.empty() ? "" : "  ", fmt::join(row.causes, ", "));
  }
  return table;
}

std::string book_line(const Simulation& simulation, Resource resource) {
  const auto read = [&](std::string_view part) { return read_book(simulation, resource, part); };
  const auto [soil, carried, lost] = std::array{read("soil"), read("carried"), read("lost")};
  if (soil + carried + lost == 0) return "";
  return fmt::format("{:<9} {} in soil, {} carried, {} lost\n", name_of(resource), soil, carried, lost);
}

std::string suppressed_line(const Simulation& simulation) {
  const i64 count = simulation.read(*simulation.rules()->find_metric("events.suppressed"));
  if (count == 0) return "";
  return fmt::format("births    {} suppressed, by the limit on creatures or heroes, or by too low a cell\n", count);
}

std::string cut_line(const Simulation& simulation) {
  const i64 count = count_cut_chains(simulation);
  return count == 0 ? "" : fmt::format("reactions {} chains were cut; --types cut shows which\n", count);
}

}  // namespace

i64 count_cut_chains(const Simulation& simulation) {
  return simulation.read(*simulation.rules()->find_metric("events.cut"));
}

void Refusals::note(std::span<const Event> events) {
  for (const Event& event : events) {
    if (event.type != EventType::refused || ++count_ > most_refusals_listed) continue;
    first_tick_ = std::min(first_tick_, event.tick);
    const std::string where = event.x < 0 ? "" : fmt::format(" at {},{}", event.x, event.y);
    const std::string why = event.cause.empty() ? std::string(event.reason)
                                                : fmt::format("{}, in the reaction {}", event.cause, event.reason);
    first_.push_back(printable(fmt::format("Refused at tick {}: {}{} ({})", event.tick, event.name, where, why)) +
                     '\n');
  }
}

std::string Refusals::in_words() const {
  std::string words = fmt::to_string(fmt::join(first_, ""));
  if (count_ > first_.size()) words += fmt::format("{} more commands were refused\n", count_ - first_.size());
  return words;
}

std::string summarise(const Trial& trial, std::string_view name, double seconds) {
  const Simulation& simulation = trial.simulation();
  const Status status = simulation.status();
  std::string text = fmt::format("{}, seed {}: {} at tick {} ({} of game time)\n\n{}\n", printable(name), trial.seed(),
                                 name_of(status.outcome), simulation.tick(), lab::clock_text(simulation.tick()),
                                 species_table(simulation));
  if (status.waves > 0) {
    text += fmt::format("wave      {}{}\n", status.wave, status.endless ? "" : fmt::format(" of {}", status.waves));
  }
  for (const Resource resource : resources) text += book_line(simulation, resource);
  return text + suppressed_line(simulation) + cut_line(simulation) +
         fmt::format("actions   {} in {:.3f} s\nhash      {}\n", simulation.actions(), seconds, simulation.hash());
}

}  // namespace undercroft
