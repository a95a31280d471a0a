#include "server/lab/sweep.hpp"

#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "server/batch/bad_input.hpp"

namespace undercroft::lab {
namespace {

void require_finished(const Path& folder, const Plan& plan) {
  const i64 count = Results(folder, plan).count_all();
  if (count == plan.runs) return;
  throw BadInput(fmt::format("{}: shard {}/{} has only {} of its {} runs; run its sweep again to finish it",
                             folder.string(), plan.manifest.shard.index, plan.manifest.shard.count, count, plan.runs));
}

void require_all(const std::map<i64, Path>& shards, i64 count) {
  constexpr std::size_t most_listed = 20;
  std::vector<std::string> missing;
  for (i64 index = 1; index <= count && missing.size() < most_listed; ++index) {
    if (!shards.contains(index)) missing.push_back(fmt::format("{}/{}", index, count));
  }
  if (missing.empty()) return;
  throw BadInput(
      fmt::format("missing {} of {} shards: {}", count - std::ssize(shards), count, fmt::join(missing, ", ")));
}

// The folders by their shards' numbers.
std::map<i64, Path> sort_shards(std::span<const std::string> folders, const Manifest& first) {
  std::map<i64, Path> shards;
  for (const std::string& folder : folders) {
    const Plan plan = read_plan(folder);
    const auto [index, count] = plan.manifest.shard;
    std::string_view change = difference(first, plan.manifest);
    if (change.empty() && count != first.shard.count) change = "another number of shards";
    if (!change.empty()) {
      throw BadInput(fmt::format("{}: not of the same sweep as {}: it has {}", folder, folders.front(), change));
    }
    if (const auto [earlier, is_new] = shards.emplace(index, folder); !is_new) {
      throw BadInput(
          fmt::format("{}: shard {}/{} is already given, as {}", folder, index, count, earlier->second.string()));
    }
    require_finished(folder, plan);
  }
  require_all(shards, first.shard.count);
  return shards;
}

}  // namespace

void run_sweep(const Subject& subject, const Plan& plan, SweepWriter& writer, i64 jobs, const Progress& progress) {
  const i64 first = plan.first_run + writer.count();
  const i64 left = plan.runs - writer.count();
  progress(writer.count(), plan.runs);
  run_in_order(
      left, jobs, [runner = Runner(subject, plan), first](i64 index) mutable { return runner(first + index); },
      [&](i64 /*index*/, const Rows& rows) {
        writer.add(rows);
        progress(writer.count(), plan.runs);
      });
  writer.flush();
}

void merge_shards(std::span<const std::string> folders, const Path& out, bool overwrites) {
  Manifest manifest = read_plan(folders.front()).manifest;
  const std::map<i64, Path> shards = sort_shards(folders, manifest);
  for (const auto& [index, folder] : shards) {
    if (exists(out) && equivalent(folder, out)) {
      throw BadInput(fmt::format("{}: this holds shard {}; merge into another folder", out.string(), index));
    }
  }
  manifest.shard = {};
  SweepWriter writer(out, Plan(manifest), read_file(Path(folders.front()) / scenario_file), overwrites);
  for (const auto& [index, folder] : shards) {
    const Plan plan = read_plan(folder);
    Results results(folder, plan);
    while (const RunResult* result = results.next()) {
      if (result->run == writer.count()) writer.add(result->rows);
    }
  }
  writer.flush();
}

}  // namespace undercroft::lab
