#include "proto/learning/planes.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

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
  std::vector<Cell> row(bounds_.width);
  for (i32 y = 0; y < bounds_.height; ++y) {
    for (i32 x = 0; x < bounds_.width; ++x) row[x] = {x, y};
    show_ground(simulation, row);
  }
  for (const BriefCreature& body : simulation.bodies()) show(body);
}

void Planes::show_ground(const Simulation& simulation, std::span<const Cell> cells) {
  const Grid& grid = simulation.grid();
  for (std::size_t plane = 0; plane < planes_.size(); ++plane) {
    u32* const values = values_of(plane);
    const auto copy_from = [&](const auto& layer) {
      for (const Cell cell : cells) values[index(cell)] = static_cast<u32>(layer[grid.index(cell)]);
    };
    const Shows shows = planes_[plane].shows;
    if (shows == Shows::terrain) copy_from(grid.terrain);
    if (shows == Shows::nutrient) copy_from(grid.nutrient);
    if (shows == Shows::mana) copy_from(grid.mana);
    if (shows != Shows::lichen || grid.lichen.empty()) continue;
    const Tick now = simulation.tick();
    for (const Cell cell : cells) {
      const Tick grown_tick = grid.lichen_tick(cell);
      values[index(cell)] = grown_tick <= now ? 1 : 0;
      // Lichen grows back with no change to tell of it.
      if (grown_tick > now && grown_tick != never) regrowth_.emplace(grown_tick, index(cell));
    }
  }
}

void Planes::show(const BriefCreature& body) {
  if (body.slot >= bodies_.size()) bodies_.resize(body.slot + 1);
  count(std::exchange(bodies_[body.slot], body), -1);
  count(body, 1);
}

void Planes::count(const BriefCreature& body, i32 sign) {
  if (!body.is_alive) return;
  for (const u32 plane : planes_by_species_[body.species]) {
    values_of(plane)[index(body.cell)] += static_cast<u32>(planes_[plane].shows == Shows::hp ? sign * body.hp : sign);
  }
}

bool Planes::follow(const Simulation& simulation, const BriefChanges& changes) {
  if (simulation.rules() != rules_) return false;
  show_ground(simulation, changes.cells);
  for (const BriefCreature& body : changes.bodies) show(body);
  std::vector<Cell> regrown;
  for (; !regrowth_.empty() && regrowth_.top().first <= simulation.tick(); regrowth_.pop()) {
    const auto [due, at] = regrowth_.top();
    const Cell cell{static_cast<i32>(at) % bounds_.width, static_cast<i32>(at) / bounds_.width};
    if (simulation.grid().lichen_tick(cell) == due) regrown.push_back(cell);
  }
  if (!regrown.empty()) show_ground(simulation, regrown);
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
