#include "server/cli/world_text.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "proto/json/parse.hpp"
#include "proto/json/source.hpp"
#include "proto/json/write.hpp"
#include "server/batch/bad_input.hpp"
#include "server/lab/words.hpp"

namespace undercroft {
namespace {

constexpr std::string_view lichen_glyph = "\"";
constexpr int margin = 5;

std::string glyph_of_species(const Rules& rules, std::string_view species) {
  const std::string& glyph = rules.find_species(species)->glyph;
  return glyph.empty() || printable(glyph) != glyph ? "?" : glyph;
}

std::string ground_glyph(const Simulation& simulation, const Status& status, Cell cell) {
  if (status.king == cell) return {king_glyph};
  if (status.entrance == cell) return {entrance_glyph};
  if (simulation.grid().lichen_tick(cell) <= simulation.tick()) return std::string(lichen_glyph);
  return {glyph_of(simulation.grid().at(cell))};
}

// Each tenth column's number starts over it, and under that is every column's last digit.
std::string ruler_text(Rect region) {
  std::string tens;
  std::string ones(margin, ' ');
  for (i32 x = region.x; x < region.right(); ++x) {
    if (x % 10 == 0) tens = fmt::format("{:<{}}{}", tens, margin + x - region.x, x);
    ones += static_cast<char>('0' + (x % 10));
  }
  return tens + '\n' + ones + '\n';
}

bool says_nothing(const Json& value) {
  const std::string text = to_json(value);
  return text == "null" || text == "[]" || text == "{}" || text == R"("")";
}

// A long list of cells is told by its start.
std::string value_text(Json value) {
  constexpr std::size_t most_items = 12;
  if (const auto* text = value.as<std::string>()) return *text;
  Json::Array* const items = value.as<Json::Array>();
  if (items == nullptr || items->size() <= most_items) return to_json(value);
  const std::size_t more = items->size() - most_items;
  items->resize(most_items);
  return fmt::format("{} and {} more", to_json(value), more);
}

}  // namespace

Rect parse_region(std::string_view text, const Blueprint& blueprint) {
  std::vector<i32> numbers;
  for (const auto part : std::views::split(text, ',')) {
    const Json number = parse_json(std::string_view(part.begin(), part.end())).value_or(Json{});
    numbers.push_back(
        number.as<i64>() == nullptr ? -1 : static_cast<i32>(std::clamp<i64>(*number.as<i64>(), -1, limits::map_side)));
  }
  if (numbers.size() == 4 && std::ranges::min(numbers) >= 0) {
    const Rect region =
        Rect{numbers[0], numbers[1], numbers[2], numbers[3]}.clipped_to({0, 0, blueprint.width, blueprint.height});
    if (!region.empty()) return region;
  }
  throw BadInput(printable(fmt::format("--region: expected X,Y,WIDTH,HEIGHT on a map of {} x {}, not \"{}\"",
                                       blueprint.width, blueprint.height, text)));
}

Rect region_around(const Simulation& simulation, Cell centre) {
  const Grid& grid = simulation.grid();
  const auto [width, height] = std::pair{std::min(grid.width, 110), std::min(grid.height, 70)};
  return {std::clamp(centre.x - (width / 2), 0, grid.width - width),
          std::clamp(centre.y - (height / 2), 0, grid.height - height), width, height};
}

std::string map_text(const Simulation& simulation, Rect region, CreatureId favoured) {
  const Rules& rules = *simulation.rules();
  const auto index_of = [&](Cell cell) {
    return static_cast<std::size_t>(((cell.y - region.y) * region.width) + cell.x - region.x);
  };
  const auto rank = [&](const CreatureView& each) {
    return std::tuple{each.id == favoured, rules.heroes.contains(rules.find_species(each.species)->id), each.id};
  };
  const std::vector<CreatureView> creatures = simulation.creatures(region);
  std::vector<const CreatureView*> shown(static_cast<std::size_t>(region.width) * region.height);
  Named<i64> counts;
  for (const CreatureView& creature : creatures) {
    ++counts[std::string(creature.species)];
    const CreatureView*& place = shown[index_of(creature.cell())];
    if (place == nullptr || rank(creature) > rank(*place)) place = &creature;
  }

  const Status status = simulation.status();
  std::string text = ruler_text(region);
  for (i32 y = region.y; y < region.bottom(); ++y) {
    text += fmt::format("{:>{}} ", y, margin - 1);
    for (i32 x = region.x; x < region.right(); ++x) {
      const CreatureView* const creature = shown[index_of({x, y})];
      text +=
          creature != nullptr ? glyph_of_species(rules, creature->species) : ground_glyph(simulation, status, {x, y});
    }
    text += '\n';
  }
  std::vector<std::string> legend;
  for (const auto& [species, count] : counts)
    legend.push_back(fmt::format("{} {} ({})", glyph_of_species(rules, species), species, count));
  if (!simulation.grid().lichen.empty()) legend.push_back(fmt::format("{} lichen", lichen_glyph));
  if (!legend.empty()) text += lab::paragraph(fmt::to_string(fmt::join(legend, ", ")));
  const Grid& grid = simulation.grid();
  if (region.width == grid.width && region.height == grid.height) return text;
  return text + fmt::format("This is --region {},{},{},{} of {} x {}.\n", region.x, region.y, region.width,
                            region.height, grid.width, grid.height);
}

// The keys are those of the API's inspection, so whatever that comes to tell is told here too.
std::string creature_text(const Simulation& simulation, CreatureId id) {
  const std::optional<Inspection> inspection = simulation.inspect(id);
  if (!inspection) return fmt::format("No creature {} is alive at tick {}.\n", id, simulation.tick());
  const CreatureView& creature = inspection->creature;
  constexpr auto left_out = names("id", "species", "x", "y", "hp", "max_hp", "window", "dead_ends");
  lab::Table table;
  for (const std::string& object : {to_json(creature), to_json(*inspection)}) {
    const Json members = parse_json(object).value();
    for (const auto& [key, value] : *members.as<Json::Object>()) {
      if (std::ranges::find(left_out, key) == left_out.end() && !says_nothing(value))
        table.push_back({key, value_text(value)});
    }
  }
  return fmt::format("{} {} at {},{}, with {} of {} HP\n{}", printable(creature.species), id, creature.x, creature.y,
                     creature.hp, creature.max_hp, lab::table_text(table, "  "));
}

}  // namespace undercroft
