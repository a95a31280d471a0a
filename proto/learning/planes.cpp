#include "proto/learning/planes.hpp"

#include <algorithm>
#include <cstring>

#include "core/rules/rules.hpp"

namespace undercroft {
namespace {

using Shows = Plane::Shows;

constexpr auto fixed_planes =
    names("terrain", "nutrient", "mana", "lichen", "entrance", "king", "leader", "leader.hp", "leader.mana");

Plane find_plane(const Rules& rules, std::string_view name, const JsonPath& place) {
  const auto fixed = std::ranges::find_if(fixed_planes, [&](std::string_view each) { return same_name(each, name); });
  if (fixed != fixed_planes.end()) return {static_cast<Shows>(fixed - fixed_planes.begin())};
  if (name.starts_with("metric.")) {
    const Metric* metric = rules.find_metric(name.substr(name.find('.') + 1), place);
    if (metric != nullptr && metric->is_text()) place.report("this metric is not a number");
    return {.shows = Shows::metric, .metric = metric != nullptr && !metric->is_text() ? metric : nullptr};
  }
  const bool is_hp = name.starts_with("hp.");
  if (is_hp) name.remove_prefix(name.find('.') + 1);
  return {is_hp ? Shows::hp : Shows::count, rules.find_group(name, place)};
}

}  // namespace

std::vector<std::string> default_planes(const Simulation& simulation) {
  std::vector<std::string> chosen(fixed_planes.begin(), fixed_planes.begin() + std::to_underlying(Shows::leader));
  chosen.emplace_back("side.hero");
  const Rules& rules = *simulation.rules();
  const SpeciesSet possible = simulation.blueprint()->cast_with_digging - rules.heroes;
  for (const auto& [name, family] : rules.families) {
    if (!(family & possible).empty()) chosen.push_back("family." + name);
  }
  return chosen;
}

std::vector<Plane> find_planes(const Rules& rules, std::span<const std::string> names, const JsonPath& place) {
  std::vector<Plane> planes;
  for (const std::string& name : names) planes.push_back(find_plane(rules, name, place / planes.size()));
  return planes;
}

Planes::Planes(const Simulation& simulation, std::span<const std::string> names)
    : rules_(simulation.rules()),
      bounds_(simulation.grid().bounds()),
      area_(static_cast<std::size_t>(bounds_.width) * bounds_.height),
      values_(area_ * names.size()),
      planes_by_species_(rules_->kinds.size()),
      marked_(names.size()) {
  Mistakes gone_with_the_old_rules;
  planes_ = find_planes(*rules_, names, JsonPath(gone_with_the_old_rules));
  for (u32 plane = 0; plane < planes_.size(); ++plane) {
    for (const SpeciesId species : planes_[plane].species) planes_by_species_[species].push_back(plane);
  }
  bounds_.for_each_cell([&](Cell cell) { show(simulation.cell(cell), simulation.tick()); });
  for (const CreatureView& creature : simulation.creatures()) show(creature);
}

void Planes::show(const CellView& cell, Tick now) {
  const u32 at = index({cell.x, cell.y});
  for (std::size_t plane = 0; plane < planes_.size(); ++plane) {
    switch (planes_[plane].shows) {
      case Shows::terrain:
        values_of(plane)[at] = std::to_underlying(cell.terrain);
        break;
      case Shows::nutrient:
        values_of(plane)[at] = cell.nutrient;
        break;
      case Shows::mana:
        values_of(plane)[at] = cell.mana;
        break;
      case Shows::lichen:
        values_of(plane)[at] = cell.lichen >= 0 && cell.lichen <= now ? 1 : 0;
        // Lichen grows back with no change to tell of it.
        if (cell.lichen > now) regrowth_.emplace(cell.lichen, at);
        break;
      default:
        break;
    }
  }
}

void Planes::show(const CreatureView& creature) {
  const auto [found, is_new] = creatures_.try_emplace(creature.id);
  Counted& counted = found->second;
  if (!is_new) count(counted, -1);
  // A view's text points into its species, so one that has not changed needs no search.
  if (is_new || counted.kind->name.data() != creature.species.data())
    counted.kind = rules_->find_species(creature.species);
  counted.cell = index(creature.cell());
  counted.hp = creature.hp;
  count(counted, 1);
}

void Planes::count(const Counted& creature, i32 sign) {
  for (const u32 plane : planes_by_species_[creature.kind->id]) {
    values_of(plane)[creature.cell] += static_cast<u32>(planes_[plane].shows == Shows::hp ? sign * creature.hp : sign);
  }
}

bool Planes::follow(const Simulation& simulation, const Changes& changes) {
  if (simulation.rules() != rules_) return false;
  for (const CellView& cell : changes.cells) show(cell, simulation.tick());
  for (const Changes::Changed& creature : changes.creatures) show(creature.now);
  for (const Changes::Removed& creature : changes.removed) {
    if (const auto gone = creatures_.extract(creature.id)) count(gone.mapped(), -1);
  }
  while (!regrowth_.empty() && regrowth_.top().first <= simulation.tick()) {
    const auto [due, at] = regrowth_.top();
    regrowth_.pop();
    const CellView cell = simulation.cell({static_cast<i32>(at) % bounds_.width, static_cast<i32>(at) / bounds_.width});
    if (cell.lichen == due) show(cell, simulation.tick());
  }
  return true;
}

void Planes::mark(std::size_t plane, std::optional<Cell> cell, i32 value) {
  if (marked_[plane]) values_of(plane)[index(*marked_[plane])] = 0;
  marked_[plane] = cell;
  if (cell) values_of(plane)[index(*cell)] = value;
}

void Planes::show_game(const Simulation& simulation) {
  const Status status = simulation.status();
  const std::vector<CreatureView> heroes = simulation.heroes();
  const CreatureView leader = heroes.empty() ? CreatureView() : heroes.front();
  const std::optional<Cell> leaders_cell = heroes.empty() ? std::nullopt : std::optional(leader.cell());
  for (std::size_t plane = 0; plane < planes_.size(); ++plane) {
    const auto& [shows, species, metric] = planes_[plane];
    u32* const values = values_of(plane);
    if (shows == Shows::entrance || shows == Shows::king) {
      mark(plane, shows == Shows::king ? status.king : status.entrance, 1);
    } else if (shows == Shows::leader) {
      mark(plane, leaders_cell, 1);
    } else if (shows == Shows::leader_hp || shows == Shows::leader_mana) {
      mark(plane, leaders_cell, shows == Shows::leader_hp ? leader.hp : leader.mana);
    } else if (metric != nullptr) {
      using Limits = std::numeric_limits<i32>;
      const auto value = static_cast<u32>(std::clamp<i64>(simulation.read(*metric), Limits::min(), Limits::max()));
      if (values[0] != value) std::fill_n(values, area_, value);
    }
  }
}

void Planes::copy(const Simulation& simulation, Rect region, std::span<i32> out) {
  show_game(simulation);
  if (region == bounds_) {
    std::memcpy(out.data(), values_.data(), out.size_bytes());
    return;
  }
  std::ranges::fill(out, 0);
  const Rect shown = region.clipped_to(bounds_);
  if (shown.empty()) return;
  for (std::size_t plane = 0; plane < planes_.size(); ++plane) {
    for (i32 y = shown.y; y < shown.bottom(); ++y) {
      const std::size_t row = (plane * region.height) + (y - region.y);
      std::copy_n(values_of(plane) + index({shown.x, y}), shown.width,
                  &out[(row * region.width) + (shown.x - region.x)]);
    }
  }
}

}  // namespace undercroft
