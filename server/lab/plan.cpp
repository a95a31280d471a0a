#include "server/lab/plan.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <xxhash.h>

#include "proto/scenario/save.hpp"
#include "server/batch/bad_input.hpp"
#include "server/batch/in_order.hpp"
#include "server/batch/series.hpp"

namespace undercroft::lab {
namespace {

struct LoadedSetting {
  std::shared_ptr<const Blueprint> blueprint;
  std::string resolved;
  std::vector<Goal> goals;
};

LoadedSetting load_setting(const Subject& subject, const Assignments& assignments) {
  const Variant variant = subject.load(assignments);
  return {variant.blueprint, write_resolved_scenario(variant.scenario()), goals_of(variant.scenario())};
}

// A goal that the settings word differently goes by the name of its column.
void add_goals(std::vector<Goal>& known, std::span<const Goal> goals) {
  for (const Goal& goal : goals) {
    const auto place = std::ranges::lower_bound(known, goal.index, {}, &Goal::index);
    if (place == known.end() || place->index != goal.index) {
      known.insert(place, goal);
    } else if (place->words != goal.words) {
      place->words = fmt::format("as each setting's expect.{} says", goal.index);
    }
  }
}

}  // namespace

Shard parse_shard(std::string_view text) {
  const std::size_t slash = std::min(text.find('/'), text.size());
  const auto number = [](std::string_view digits) {
    const Json value = parse_setting_value(digits);
    return value.as<i64>() != nullptr ? *value.as<i64>() : 0;
  };
  const Shard shard{number(text.substr(0, slash)), number(text.substr(std::min(slash + 1, text.size())))};
  if (shard.index < 1 || shard.index > shard.count || shard.count > most_shards) {
    throw BadInput(
        fmt::format("--shard: expected I/N, with I from 1 to N and N at most {}, not \"{}\"", most_shards, text));
  }
  return shard;
}

std::string_view difference(const Manifest& left, const Manifest& right) {
  if (left.engine != right.engine) return "another revision of the engine";
  if (left.seeds != right.seeds) return "other --seeds";
  if (left.vary != right.vary) return "another --vary";
  if (left.keeper != right.keeper) return "another --keeper";
  if (left.set != right.set) return "another --set or --ticks";
  if (left.fingerprint != right.fingerprint) return "another scenario or ruleset";
  return left.metrics != right.metrics ? "other metrics" : "";
}

Plan::Plan(Manifest source)
    : manifest(std::move(source)), axes(parse_axes(manifest.vary)), seeds(parse_seeds(manifest.seeds)) {
  for (const Axis& axis : axes) {
    if (axis.values.size() > most_settings / settings) {
      throw BadInput(fmt::format("--vary: more than the limit of {} combinations; use steps, as in 10..50:5, or tune",
                                 most_settings));
    }
    settings *= axis.values.size();
  }
  if (seeds.size() > most_runs / settings) throw BadInput(fmt::format("more than the limit of {} runs", most_runs));
  const auto [index, count] = manifest.shard;
  first_run = settings * seeds.size() * (index - 1) / count;
  runs = settings * seeds.size() * index / count - first_run;
}

i64 Plan::choice(i64 setting, std::size_t axis) const {
  for (const Axis& later : std::span(axes).subspan(axis + 1)) setting /= later.values.size();
  return setting % axes[axis].values.size();
}

Assignments Plan::assignments(i64 setting) const {
  Assignments each;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) each.push_back(axes[axis].assignment(choice(setting, axis)));
  return each;
}

Plan make_plan(const Subject& subject, std::vector<std::string> vary, std::string seeds, Shard shard, i64 jobs) {
  Plan plan({.set = subject.fixed(),
             .vary = std::move(vary),
             .keeper = subject.keeper(),
             .seeds = std::move(seeds),
             .shard = shard});
  Manifest& manifest = plan.manifest;
  std::set<std::string> known;
  u64 fingerprint = 0;
  const auto load = [&](i64 setting) { return load_setting(subject, plan.assignments(setting)); };
  run_in_order(plan.settings, jobs, load, [&](i64 setting, const LoadedSetting& loaded) {
    const Scenario& scenario = loaded.blueprint->scenario;
    const bool is_shared_name = !scenario.name.empty() && (setting == 0 || scenario.name == manifest.title);
    manifest.title = is_shared_name ? scenario.name : subject.name();
    fingerprint = XXH3_64bits_withSeed(loaded.resolved.data(), loaded.resolved.size(), fingerprint);
    manifest.has_waves |= !scenario.waves.empty();
    add_goals(manifest.goals, loaded.goals);
    add_families(manifest.families, families_of(*loaded.blueprint), setting);
    for (std::string& metric : columns_for(*loaded.blueprint)) {
      if (known.insert(metric).second) manifest.metrics.push_back(std::move(metric));
    }
  });
  manifest.fingerprint = fmt::format("{:016x}", fingerprint);
  return plan;
}

}  // namespace undercroft::lab
