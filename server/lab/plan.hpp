// What a sweep runs and records. Its runs are numbered: every seed of the first setting, then of the second, and so on.
#pragma once

#include <string>
#include <vector>

#include "server/lab/subject.hpp"
#include "server/lab/values.hpp"

namespace undercroft::lab {

inline constexpr i64 most_settings = 100'000;
inline constexpr i64 most_runs = 1'000'000'000;
inline constexpr i64 most_shards = 100'000;

// Populations are sampled at the start and after each of this many equal spans, on each setting's first seeds.
inline constexpr i64 trace_spans = 60;
inline constexpr i64 traced_seeds = 200;

struct Shard {
  i64 index = 1;
  i64 count = 1;

  bool operator==(const Shard&) const = default;
  static constexpr auto fields() {
    return field_table(field("index", &Shard::index).range(1, most_shards),
                       field("count", &Shard::count).range(1, most_shards));
  }
};

// I/N, with I from 1 to N.
Shard parse_shard(std::string_view text);

// The file sweep.json. It holds all that is needed to read the results, with no need to load the scenario.
struct Manifest {
  i32 version = 1;
  i32 engine = engine_revision;
  std::string title;
  std::string fingerprint;  // Of every setting's scenario, with its rules resolved.
  std::vector<std::string> set;
  std::vector<std::string> vary;
  std::string keeper;
  std::string seeds;
  Shard shard;
  bool has_waves = false;
  std::vector<Family> families;
  std::vector<Goal> goals;
  std::vector<std::string> metrics;  // The numeric ones.

  static constexpr auto fields() {
    using M = Manifest;
    return field_table(field("version", &M::version).range(1, 1).required(), field("engine", &M::engine),
                       field("title", &M::title), field("fingerprint", &M::fingerprint), field("set", &M::set),
                       field("vary", &M::vary), field("keeper", &M::keeper), field("seeds", &M::seeds).required(),
                       field("shard", &M::shard), field("has_waves", &M::has_waves), field("families", &M::families),
                       field("goals", &M::goals), field("metrics", &M::metrics));
  }
};

// What sets two sweeps apart, other than their shards. Empty if nothing does.
std::string_view difference(const Manifest& left, const Manifest& right);

struct Plan {
  explicit Plan(Manifest source);

  Manifest manifest;
  std::vector<Axis> axes;
  Values seeds;
  i64 settings = 1;   // Combinations of the axes' values. The last axis changes fastest.
  i64 first_run = 0;  // The shard's.
  i64 runs = 0;

  [[nodiscard]] i64 setting_of(i64 run) const { return run / seeds.size(); }
  [[nodiscard]] i64 seed_of(i64 run) const { return seeds.number(run % seeds.size()); }
  [[nodiscard]] bool is_traced(i64 run) const { return run % seeds.size() < traced_seeds; }
  // Which of an axis' values a setting has.
  [[nodiscard]] i64 choice(i64 setting, std::size_t axis) const;
  [[nodiscard]] Assignments assignments(i64 setting) const;
};

// Loads every setting, so that a misspelt path or a value out of range is refused before any run.
Plan make_plan(const Subject& subject, std::vector<std::string> vary, std::string seeds, Shard shard, i64 jobs);

}  // namespace undercroft::lab
