#include "server/lab/results.hpp"

#include <algorithm>
#include <charconv>
#include <sstream>

#include <fmt/format.h>

#include "proto/json/read.hpp"
#include "server/batch/bad_input.hpp"
#include "server/batch/csv.hpp"

namespace undercroft::lab {

std::string read_file(const Path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file)
    throw BadInput(fmt::format("{}: cannot read it: {}", path.string(), std::generic_category().message(errno)));
  return (std::ostringstream() << file.rdbuf()).str();
}

Plan read_plan(const Path& folder) {
  const Path path = folder / manifest_file;
  if (!exists(path)) {
    throw BadInput(
        fmt::format("{}: expected the --out folder of a sweep, with a {} in it", folder.string(), manifest_file));
  }
  std::expected<Manifest, Mistakes> manifest = read_json<Manifest>(std::string_view(read_file(path)));
  if (!manifest) throw BadInput(describe(manifest.error(), path.string()));
  return Plan(std::move(*manifest));
}

bool Results::Table::read_line() {
  if (!std::getline(file, line) || file.eof()) return false;
  ++lines;
  bytes += line.size() + 1;
  if (line.ends_with('\r')) line.pop_back();
  return true;
}

std::string_view Results::Table::after(std::string_view start) const {
  if (!line.starts_with(start)) reject();
  return std::string_view(line).substr(start.size());
}

// Each number comes after a comma. Blank cells may end the line.
void Results::Table::read_numbers(std::string_view cells, std::vector<i64>& numbers) const {
  numbers.clear();
  const char* const end = cells.data() + cells.find_last_not_of(',') + 1;
  for (const char* next = cells.data(); next != end;) {
    const auto [stop, error] = std::from_chars(next + 1, end, numbers.emplace_back());
    if (*next != ',' || error != std::errc{}) reject();
    next = stop;
  }
}

void Results::Table::reject() const {
  throw BadInput(
      fmt::format("{}: line {} is not as the sweep wrote it. If the file was sorted or saved by another "
                  "program, move it away and sweep again",
                  path.string(), lines));
}

Results::Results(const Path& folder, const Plan& plan) : plan_(&plan), labels_(plan) {
  const auto open = [&](Table& table, std::string_view name, std::string_view header) {
    table.path = folder / name;
    table.file.open(table.path, std::ios::binary);
    if (table.read_line() && table.line + '\n' != header) table.reject();
    return table.lines == 1;
  };
  const Rows headers = headers_of(plan);
  const bool has_runs = open(runs_, runs_file, headers.runs);
  if (open(populations_, populations_file, headers.populations) && has_runs) bytes_ = {runs_.bytes, populations_.bytes};
}

const RunResult* Results::next() {
  if (populations_.lines == 0 || !runs_.read_line()) return nullptr;
  if (count_ == plan_->runs) runs_.reject();
  result_.run = plan_->first_run + count_;
  const std::string label = labels_.of(result_.run);
  read_run(label);
  if (!read_traces(label)) return nullptr;
  ++count_;
  bytes_ = {runs_.bytes, populations_.bytes};
  return &result_;
}

i64 Results::count_all() {
  while (next() != nullptr) continue;
  return count_;
}

void Results::read_run(std::string_view label) {
  constexpr std::size_t hash_bytes = 16;
  const std::string_view cells = runs_.after(label);
  const std::string_view outcome = cells.substr(0, cells.find(','));
  const auto* const known = std::ranges::find(enum_names<Outcome>, outcome);
  const std::size_t text_bytes = outcome.size() + 1 + hash_bytes;
  if (known == enum_names<Outcome>.end() || cells.size() < text_bytes) runs_.reject();
  result_.outcome = static_cast<Outcome>(known - enum_names<Outcome>.begin());
  result_.hash = cells.substr(outcome.size() + 1, hash_bytes);
  runs_.read_numbers(cells.substr(text_bytes), result_.numbers);
  if (result_.numbers.size() != plan_->manifest.metrics.size() + plan_->manifest.goals.size()) runs_.reject();
  result_.rows.runs.assign(runs_.line) += '\n';
}

bool Results::read_traces(const std::string& label) {
  const std::vector<Family>& families = plan_->manifest.families;
  result_.rows.populations.clear();
  result_.traces.resize(plan_->is_traced(result_.run) ? families.size() : 0);
  for (std::size_t i = 0; i < result_.traces.size(); ++i) {
    if (!populations_.read_line()) return false;
    std::vector<i64>& trace = result_.traces[i];
    populations_.read_numbers(populations_.after(label + csv_text(families[i].metric())), trace);
    if (trace.size() < 2 || std::ssize(trace) > trace_spans + 2) populations_.reject();
    result_.ticks = trace.front();
    trace.erase(trace.begin());
    result_.rows.populations.append(populations_.line) += '\n';
  }
  return true;
}

}  // namespace undercroft::lab
