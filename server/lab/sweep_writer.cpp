#include "server/lab/sweep_writer.hpp"

#include <system_error>

#include <fmt/format.h>
#include <sys/file.h>

#include "proto/json/layout.hpp"
#include "proto/json/parse.hpp"
#include "proto/json/write.hpp"
#include "server/batch/bad_input.hpp"
#include "server/batch/output_file.hpp"

namespace undercroft::lab {
namespace {

constexpr auto flush_interval = std::chrono::milliseconds(100);
constexpr std::size_t flush_bytes = 1U << 16U;

[[noreturn]] void fail_to_write(const Path& path) {
  throw std::system_error(errno, std::generic_category(), path.string() + ": cannot write it");
}

}  // namespace

SweepWriter::SweepWriter(const Path& folder, const Plan& plan, std::string_view scenario, bool overwrites)
    : folder_(folder) {
  std::error_code error;
  create_directories(folder, error);
  if (error) throw BadInput(fmt::format("{}: cannot make this folder: {}", folder.string(), error.message()));
  lock_ = open(folder, "re");
  if (flock(fileno(lock_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw BadInput(fmt::format("{}: another sweep is writing to this folder", folder.string()));
  }

  std::pair<std::uintmax_t, std::uintmax_t> kept_bytes;
  if (!overwrites && can_resume(plan)) {
    Results results(folder, plan);
    count_ = results.count_all();
    kept_bytes = results.bytes();
  }
  OutputFile copy(folder / scenario_file, FileKind::scenario);
  OutputFile manifest(folder / manifest_file, FileKind::sweep_manifest);
  require_replaceable(folder / report_file, FileKind::sweep_report);
  // A table that was cut off within its header is still this sweep's own.
  for (const std::string_view table : {runs_file, populations_file}) {
    if (!exists(folder / manifest_file)) require_replaceable(folder / table, FileKind::sweep_table);
  }
  runs_ = open(folder / runs_file, "abe");
  populations_ = open(folder / populations_file, "abe");
  resize_file(folder / runs_file, kept_bytes.first);
  resize_file(folder / populations_file, kept_bytes.second);
  if (count_ == 0) remove(folder / report_file);
  copy.finish(scenario);
  manifest.finish(lay_out(parse_json(to_json(plan.manifest)).value()));
  if (kept_bytes.first == 0) unwritten_ = headers_of(plan);
}

SweepWriter::File SweepWriter::open(const Path& path, const char* mode) {
  File file(std::fopen(path.c_str(), mode), std::fclose);
  if (!file)
    throw BadInput(fmt::format("{}: cannot open it: {}", path.string(), std::generic_category().message(errno)));
  // Each batch of rows is then one write, which a signal does not cut in mid-line.
  std::setvbuf(file.get(), nullptr, _IONBF, 0);
  return file;
}

bool SweepWriter::can_resume(const Plan& plan) const {
  const auto refuse = [&](std::string_view what) {
    return BadInput(fmt::format("{}: holds {}; name another folder, or give --overwrite", folder_.string(), what));
  };
  if (!exists(folder_ / manifest_file)) {
    for (const std::string_view name : {runs_file, populations_file, report_file, scenario_file}) {
      if (exists(folder_ / name) && !is_empty(folder_ / name))
        throw refuse(fmt::format("a {} of no known sweep", name));
    }
    return false;
  }
  const Plan earlier = read_plan(folder_);
  std::string_view change = difference(earlier.manifest, plan.manifest);
  if (change.empty() && earlier.manifest.shard != plan.manifest.shard) change = "another --shard";
  if (change.empty()) return true;
  if (Results(folder_, earlier).next() != nullptr) throw refuse(fmt::format("a sweep with {}", change));
  return false;
}

void SweepWriter::add(const Rows& rows) {
  unwritten_.runs += rows.runs;
  unwritten_.populations += rows.populations;
  ++count_;
  if (unwritten_.runs.size() >= flush_bytes || std::chrono::steady_clock::now() >= next_flush_) flush();
}

void SweepWriter::flush() {
  append(populations_.get(), unwritten_.populations);
  append(runs_.get(), unwritten_.runs);
  next_flush_ = std::chrono::steady_clock::now() + flush_interval;
}

void SweepWriter::append(std::FILE* file, std::string& lines) const {
  if (std::fwrite(lines.data(), 1, lines.size(), file) != lines.size() || std::fflush(file) != 0)
    fail_to_write(folder_);
  lines.clear();
}

}  // namespace undercroft::lab
