#include "server/batch/probe.hpp"

#include <fmt/format.h>

#include "core/rules/compile_mechanics.hpp"
#include "proto/json/shapes.hpp"

namespace undercroft {
namespace {

template <class View>
MetricValue field_of(const View& view, std::string_view name) {
  MetricValue value;
  for_each_field<View>([&]<class F>(const F& each) {
    using Type = typename F::Type;
    if (!same_name(each.name, name)) return;
    if constexpr (Whole<Type>) {
      value = static_cast<i64>(view.*each.member);
    } else if constexpr (NamedEnum<Type>) {
      value = std::string(name_of(view.*each.member));
    } else if constexpr (std::same_as<Type, std::string_view>) {
      value = std::string(view.*each.member);
    }
  });
  return value;
}

}  // namespace

MetricValue MetricCache::read(Gauge& gauge, const Simulation& simulation) {
  const auto [found, is_new] = values_.try_emplace(gauge.name());
  if (is_new) found->second = gauge.read(simulation);
  return found->second;
}

Probe::Probe(const Expectation& expectation)
    : expectation_(&expectation),
      cell_(expectation.x && expectation.y ? Cell(*expectation.x, *expectation.y) : nowhere),
      metric_(expectation.metric),
      other_(expectation.minus + expectation.percent_of) {}

Probe::Result Probe::read(const Simulation& simulation, MetricCache& metrics) {
  if (expectation_->metric.empty()) return count(simulation);
  Result result = read_value(simulation, metrics);
  i64* const number = std::get_if<i64>(&result.value);
  if (number == nullptr || other_.name().empty()) return result;
  const i64 other = std::get<i64>(metrics.read(other_, simulation));
  if (!expectation_->minus.empty()) {
    *number -= other;
  } else if (other <= 0) {
    result.value = fmt::format("no percentage, since {} is {}", other_.name(), other);
  } else {
    *number *= 100;
    result.divisor = other;
  }
  return result;
}

Probe::Result Probe::read_value(const Simulation& simulation, MetricCache& metrics) {
  if (const std::optional<CreatureId> id = expectation_->id) {
    const std::optional<Inspection> alive = simulation.inspect(*id);
    if (!alive) return {fmt::format("creature {} is not alive", *id)};
    return {.value = field_of(alive->creature, metric_.name()), .id = *id, .cell = alive->creature.cell()};
  }
  if (cell_ != nowhere) return {.value = field_of(simulation.cell(cell_), metric_.name()), .cell = cell_};
  return {metrics.read(metric_, simulation)};
}

// Nothing is counted while the rules in force lack a name that it uses.
Probe::Result Probe::count(const Simulation& simulation) {
  const Expectation& expectation = *expectation_;
  const bool is_of_creatures = expectation.id || expectation.species;
  if (rules_ != simulation.rules()) {
    rules_ = simulation.rules();
    Mistakes mistakes;
    if (expectation.species) group_ = compile_group(*rules_, *expectation.species, false, JsonPath(mistakes)).fixed;
    if (expectation.when) tests_ = compile_probe(*rules_, *expectation.when, is_of_creatures, JsonPath(mistakes));
    fits_rules_ = mistakes.empty();
  }
  if (!fits_rules_) return {0};
  if (!is_of_creatures) return {.value = simulation.holds(tests_, nobody, cell_) ? 1 : 0, .cell = cell_};

  std::vector<CreatureView> candidates;
  if (!expectation.id) {
    candidates = simulation.creatures(cell_ == nowhere ? std::nullopt : std::optional(Rect::around(cell_, 0)));
  } else if (const std::optional<Inspection> alive = simulation.inspect(*expectation.id)) {
    candidates.push_back(alive->creature);
  }
  Result result{0};
  for (const CreatureView& each : candidates) {
    if (expectation.species && !group_.contains(rules_->find_species(each.species)->id)) continue;
    if ((cell_ != nowhere && each.cell() != cell_) || !simulation.holds(tests_, each.id)) continue;
    if (std::get<i64>(result.value)++ == 0) std::tie(result.id, result.cell) = std::pair{each.id, each.cell()};
  }
  return result;
}

}  // namespace undercroft
