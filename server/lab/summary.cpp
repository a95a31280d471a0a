#include "server/lab/summary.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "server/batch/bad_input.hpp"

namespace undercroft::lab {
namespace {

constexpr std::size_t most_details = 6;

// The tick of the first sample from which a family stayed away, if it came and went.
std::optional<double> extinction_of(std::span<const i64> trace, Tick ticks) {
  if (trace.back() != 0 || std::ranges::max(trace) == 0) return std::nullopt;
  const auto last_alive = std::ranges::find_if(trace.rbegin(), trace.rend(), [](i64 count) { return count != 0; });
  return static_cast<double>(ticks) * static_cast<double>(trace.rend() - last_alive) / trace_spans;
}

// Gathers one setting's detail, once its means are known.
class DetailBuilder {
 public:
  DetailBuilder(const Summary& summary, i64 setting) : summary_(&summary), result_{.setting = setting} {
    const Manifest& manifest = summary.plan.manifest;
    result_.families.resize(manifest.families.size());
    populations_.resize(manifest.families.size());
    for (std::size_t family = 0; family < manifest.families.size(); ++family) {
      for (const std::string& species : manifest.families[family].species) find_deaths(family, species);
    }
  }

  void add(const RunResult& run) {
    for (const auto& [family, cause, column] : deaths_) result_.families[family].deaths[cause] += run.numbers[column];
    double first_extinction = std::numeric_limits<double>::infinity();
    for (std::size_t family = 0; family < run.traces.size(); ++family) {
      const std::vector<i64>& trace = run.traces[family];
      result_.ticks = run.ticks;
      result_.families[family].appears |= std::ranges::max(trace) > 0;
      for (std::size_t i = 0; i < trace.size(); ++i) populations_[family][i].push_back(static_cast<double>(trace[i]));
      if (const std::optional<double> tick = extinction_of(trace, run.ticks)) {
        result_.families[family].extinctions.push_back(*tick);
        first_extinction = std::min(first_extinction, *tick);
      }
    }
    weigh(run, first_extinction);
  }

  SettingDetail finish() {
    for (std::size_t family = 0; FamilyDetail & story : result_.families) {
      std::ranges::sort(story.extinctions);
      for (std::vector<double>& counts : populations_[family++]) {
        if (counts.empty()) break;
        std::ranges::sort(counts);
        const auto at = [&](double share) { return quantile(counts, share); };
        story.band.push_back({at(0.05), at(0.25), at(0.5), at(0.75), at(0.95)});
      }
    }
    return std::move(result_);
  }

 private:
  struct Deaths {
    std::size_t family;
    std::size_t cause;
    std::size_t column;
  };

  void find_deaths(std::size_t family, std::string_view species) {
    const std::vector<std::string>& metrics = summary_->plan.manifest.metrics;
    for (std::size_t cause = 0; cause < count_of<DeathCause>; ++cause) {
      const auto found =
          std::ranges::find(metrics, fmt::format("deaths.{}.{}", species, enum_names<DeathCause>[cause]));
      if (found != metrics.end()) deaths_.push_back({family, cause, static_cast<std::size_t>(found - metrics.begin())});
    }
  }

  // The typical run is the one nearest to all the means. The worst has the lowest headline, then the fewest families
  // and expectations left, the earliest extinction and the smallest populations.
  void weigh(const RunResult& run, double first_extinction) {
    const Sample& sample = summary_->sample(result_.setting);
    double distance = 0;
    std::array<double, 4> merit{summary_->quantities.front().of(run, result_.setting).value_or(0), 0, first_extinction,
                                0};
    for (std::size_t i = 0; const Quantity& quantity : summary_->quantities) {
      const Moments& moments = sample.moments[i++];
      if (moments.variance() == 0) continue;
      const double deviation =
          (quantity.of(run, result_.setting).value_or(0) - moments.mean()) / std::sqrt(moments.variance());
      distance += deviation * deviation;
      if (quantity.kind != Quantity::Kind::outcome) merit[quantity.is_rate() ? 1 : 3] += deviation;
    }
    const i64 seed = summary_->plan.seed_of(run.run);
    if (!least_distance_ || distance < *least_distance_)
      std::tie(least_distance_, result_.typical_seed) = std::pair{distance, seed};
    if (!least_merit_ || merit < *least_merit_) std::tie(least_merit_, result_.worst_seed) = std::pair{merit, seed};
  }

  const Summary* summary_;
  SettingDetail result_;
  std::vector<Deaths> deaths_;
  std::vector<std::array<std::vector<double>, trace_spans + 1>> populations_;  // By family, then sample.
  std::optional<double> least_distance_;
  std::optional<std::array<double, 4>> least_merit_;
};

void measure_settings(const Path& folder, Summary& summary) {
  summary.samples.resize(static_cast<std::size_t>(summary.plan.settings));
  const std::size_t refusals = refusals_column(summary.plan.manifest);
  Results results(folder, summary.plan);
  while (const RunResult* run = results.next()) {
    const i64 setting = summary.plan.setting_of(run->run);
    Sample& sample = summary.samples[static_cast<std::size_t>(setting)];
    if (sample.seeds++ == 0) summary.ranking.push_back(setting);
    sample.moments.resize(summary.quantities.size());
    for (std::size_t i = 0; Moments & moments : sample.moments) {
      if (const std::optional<double> value = summary.quantities[i++].of(*run, setting)) moments.add(*value);
    }
    ++summary.runs;
    summary.refusing_runs += run->numbers[refusals] > 0 ? 1 : 0;
  }
  std::ranges::sort(summary.ranking, {},
                    [&](i64 setting) { return std::pair{-summary.score(setting).value_or(-1), setting}; });
}

void gather_details(const Path& folder, Summary& summary) {
  const std::vector<i64> settings = summary.pick(most_details);
  std::map<i64, DetailBuilder> builders;
  for (const i64 setting : settings) builders.try_emplace(setting, summary, setting);
  Results results(folder, summary.plan);
  // A sweep that is still running has more by now.
  const RunResult* run = nullptr;
  for (i64 left = summary.runs; left > 0 && (run = results.next()) != nullptr; --left) {
    const auto found = builders.find(summary.plan.setting_of(run->run));
    if (found != builders.end()) found->second.add(*run);
  }
  for (const i64 setting : settings) summary.details.push_back(builders.at(setting).finish());
}

}  // namespace

void Sample::add(const Sample& other) {
  moments.resize(std::max(moments.size(), other.moments.size()));
  for (std::size_t i = 0; i < other.moments.size(); ++i) moments[i].add(other.moments[i]);
  seeds = std::max(seeds, other.seeds);
}

Estimate Summary::estimate(const Sample& sample, std::size_t quantity) const {
  const Moments& moments = sample.moments[quantity];
  if (moments.count() == 0) return Estimate::none();
  if (quantities[quantity].is_rate()) return estimate_rate(moments.mean(), sample.seeds);
  Estimate mean = estimate_mean(moments.mean(), moments.variance(), sample.seeds);
  if (std::isfinite(mean.low)) mean.low = std::max(0.0, mean.low);
  return mean;
}

// Rounding keeps the noise of a running mean from ordering equal rates.
std::optional<double> Summary::score(i64 setting) const {
  const Moments& headline = sample(setting).moments.front();
  return headline.count() == 0 ? std::nullopt : std::optional(std::round(headline.mean() * 1e9));
}

std::vector<i64> Summary::pick(std::size_t most) const {
  std::vector<i64> picked;
  if (ranking.size() <= most) {
    picked = ranking;
    std::ranges::sort(picked);
  } else {
    for (std::size_t i = 0; i < most; ++i) picked.push_back(ranking[i * (ranking.size() - 1) / (most - 1)]);
  }
  return picked;
}

Summary summarise(const Path& folder) {
  Summary summary{.plan = read_plan(folder)};
  summary.quantities = main_quantities(summary.plan.manifest);
  measure_settings(folder, summary);
  if (summary.runs == 0) throw BadInput(fmt::format("{}: this sweep has no runs yet", folder.string()));
  gather_details(folder, summary);
  return summary;
}

}  // namespace undercroft::lab
