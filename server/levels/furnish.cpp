#include "server/levels/furnish.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/limits.hpp"
#include "core/rules/vocabulary.hpp"
#include "server/levels/node.hpp"

namespace undercroft::levels {
namespace {

constexpr std::size_t max_entities = 100'000;
constexpr i64 max_wires = 100'000;
constexpr i32 max_door_cells = 256;

using Object = Json::Object;
using Array = Json::Array;

Json text(std::string_view value) { return {std::string(value)}; }
Json number(i64 value) { return {value}; }

// An entity, and what it has become.
struct Piece {
  const Entity* entity = nullptr;
  std::string role;
  Cell cell;
  std::vector<CreatureId> ids;  // A door has one for each of its cells.
};

Node property(const Entity& entity, std::initializer_list<std::string_view> keys) {
  Node found(nullptr);
  for (const std::string_view key : keys) found = found.or_else(Node(&entity.properties)[key]);
  return found;
}

bool is_locked(const Entity& entity) {
  const Json locked = property(entity, {"locked"}).copy();
  return locked.as<bool>() != nullptr ? *locked.as<bool>()
                                      : locked.as<std::string>() && *locked.as<std::string>() == "true";
}

class Furnisher {
 public:
  Furnisher(Level& level, Ground ground, const Roles& roles)
      : level_(level), ground_(std::move(ground)), roles_(roles) {}

  Json run() {
    for (const Entity& entity : level_.entities) pieces_.push_back({&entity, roles_.role_of(entity)});
    for (Piece& piece : pieces_) by_id_[piece.entity->id] = &piece;
    for (Piece& piece : pieces_) find_place(piece);
    for (const Piece& piece : pieces_) {
      if (!is_trigger(piece) && !is_creature(piece)) continue;
      for (const Piece* target : targets_of(piece)) wired_.insert(target);
    }
    for (Piece& piece : pieces_) place(piece);
    for (const Piece& piece : pieces_) wire(piece);
    note_left_out();
    return document();
  }

 private:
  static bool is_trigger(const Piece& piece) { return piece.role == "lever" || piece.role == "trigger"; }
  [[nodiscard]] bool is_creature(const Piece& piece) const {
    return !piece.role.empty() && !roles_.is_thing(piece.role) &&
           std::ranges::find(marker_roles, piece.role) == marker_roles.end();
  }

  // On its anchor, or else on the first floor that it covers.
  void find_place(Piece& piece) {
    if (piece.role.empty()) return;
    std::optional<Cell> found = ground_.cell_at(piece.entity->anchor);
    const bool needs_floor = piece.role != "message" && piece.role != "trigger";
    if (needs_floor && found && !ground_.is_floor(*found)) found.reset();
    if (!found && needs_floor) {
      const std::vector<Cell> floor = floor_under(piece);
      if (!floor.empty()) found = floor.front();
    }
    piece.cell = found.value_or(nowhere);
    if (found || !needs_floor) return;
    ++left_out_[piece.entity->names.front() + ", in a wall or off the map"];
    dropped_.insert(&piece);
    piece.role.clear();
  }

  [[nodiscard]] std::vector<Cell> floor_under(const Piece& piece) const {
    Rect area = ground_.area_of(*piece.entity);
    area.width = std::min(area.width, max_door_cells);
    area.height = std::min(area.height, max_door_cells / std::max(area.width, 1));
    std::vector<Cell> floor;
    area.for_each_cell([&](Cell cell) {
      if (ground_.is_floor(cell)) floor.push_back(cell);
    });
    return floor;
  }

  // An entity that is left out, such as a relay, passes a wire on to its own targets.
  std::vector<const Piece*> targets_of(const Piece& source) {
    std::vector<const Piece*> reached{&source};
    std::set<const Piece*> seen{&source};
    for (std::size_t i = 0; i < reached.size(); ++i) {
      if (i > 0 && !reached[i]->role.empty()) continue;
      for (const std::string& id : reached[i]->entity->targets) {
        if (++wires_ > max_wires) throw BadLevel(fmt::format("its entities have more than {} references", max_wires));
        const auto found = by_id_.find(id);
        if (found != by_id_.end() && seen.insert(found->second).second) reached.push_back(found->second);
      }
    }
    reached.erase(reached.begin());
    return reached;
  }

  void place(Piece& piece) {
    if (piece.role == "entrance" || piece.role == "king") return place_landmark(piece);
    if (piece.role.empty() || piece.role == "trigger" || piece.role == "message") return;
    if (piece.role != "door") return spawn(piece, piece.role, piece.cell);
    const char* const species = wired_.contains(&piece)    ? "wired_door"
                                : is_locked(*piece.entity) ? "locked_door"
                                                           : "door";
    const std::vector<Cell> cells = floor_under(piece);
    for (const Cell cell : cells.empty() ? std::vector{piece.cell} : cells) spawn(piece, species, cell);
  }

  void place_landmark(const Piece& piece) {
    const auto [first, is_new] = landmarks_.try_emplace(piece.role, &piece);
    if (is_new) return;
    const auto spelt = [](const Piece& each) {
      return fmt::format("{} at {}, {}", fmt::join(each.entity->names, " "), each.cell.x, each.cell.y);
    };
    throw BadLevel(fmt::format("both {} and {} could be the {}; rename one, or give it null in a --mapping file",
                               spelt(*first->second), spelt(piece), piece.role));
  }

  void spawn(Piece& piece, const std::string& species, Cell cell) {
    Json creature{Object{{"species", text(species)}, {"x", number(cell.x)}, {"y", number(cell.y)}}};
    if (is_creature(piece)) {
      if (const Node hp = property(*piece.entity, {"hp", "life", "health"}))
        creature["hp"] = number(hp.whole(1, limits::hp));
      if (Array route = route_of(piece); !route.empty()) creature["route"].value = std::move(route);
    }
    creatures_.push_back(std::move(creature));
    piece.ids.push_back(std::ssize(creatures_));
    species_.insert(species);
  }

  // Its own points, which begin where it stands, or else those of a line that it refers to.
  Array route_of(const Piece& piece) {
    std::vector<Point> points = piece.entity->route;
    std::vector<Cell> cells;
    if (!points.empty()) cells.push_back(piece.cell);
    for (const Piece* target : targets_of(piece)) {
      if (!points.empty() || !target->role.empty() || target->entity->route.empty()) continue;
      points = target->entity->route;
      dropped_.insert(target);
    }
    for (const Point point : points) {
      const std::optional<Cell> cell = ground_.cell_at(point);
      if (!cell) ++left_out_["waypoint off the map"];
      if (cell && (cells.empty() || cells.back() != *cell)) cells.push_back(*cell);
    }
    Array route;
    for (const Cell cell : cells) route.push_back({Array{number(cell.x), number(cell.y)}});
    return route;
  }

  static void add_effects(const Piece& target, Array& commands) {
    if (target.role == "door") {
      for (const CreatureId id : target.ids) commands.push_back({Object{{"op", text("remove")}, {"id", number(id)}}});
    } else if (target.role == "message") {
      for (const Node& words : property(*target.entity, {"text", "texts", "message"}).items()) {
        commands.push_back({Object{{"op", text("say")}, {"text", text(words.text())}}});
      }
    }
  }

  void wire(const Piece& piece) {
    Array commands;
    if (is_trigger(piece) || is_creature(piece)) {
      for (const Piece* target : targets_of(piece)) add_effects(*target, commands);
    } else if (piece.role == "message" && !wired_.contains(&piece)) {
      add_effects(piece, commands);
    } else if (const std::optional<Cell> to = piece.role == "teleporter" ? destination_of(piece) : std::nullopt) {
      commands.push_back(
          {Object{{"op", text("move")}, {"who", text("subject")}, {"x", number(to->x)}, {"y", number(to->y)}}});
    }
    if (commands.empty()) {
      if (is_trigger(piece) || piece.role == "teleporter") ++left_out_["wiring of " + piece.entity->names.front()];
      return;
    }
    Json reaction;
    if (is_creature(piece)) {
      reaction["on"].value = Object{{"type", text("death")}, {"id", number(piece.ids.front())}};
    } else {
      const Rect area = piece.ids.empty() ? ground_.area_of(*piece.entity) : Rect::around(piece.cell, 0);
      if (area.empty()) return void(++left_out_[piece.entity->names.front() + ", off the map"]);
      reaction["on"].value = Object{{"type", text("move")}, {"species", text("side.hero")}};
      // Only a step counts, so that one who arrives by teleport is not sent straight back.
      if (piece.role == "teleporter") reaction["on"]["cause"] = text("");
      reaction["region"].value = Array{number(area.x), number(area.y), number(area.width), number(area.height)};
    }
    if (piece.role != "teleporter") reaction["once"].value = true;
    reaction["then"].value = std::move(commands);
    reactions_.push_back({fmt::format("{}_{}", piece.role, reactions_.size() + 1), std::move(reaction)});
  }

  std::optional<Cell> destination_of(const Piece& piece) {
    const std::vector<const Piece*> targets = targets_of(piece);
    const Entity& entity = *piece.entity;
    if (targets.empty() && entity.route.empty()) return std::nullopt;
    return ground_.cell_at(targets.empty() ? entity.route.back() : targets.front()->entity->anchor);
  }

  void note_left_out() {
    for (const Piece& piece : pieces_) {
      if (!piece.role.empty() || dropped_.contains(&piece)) continue;
      ++left_out_[fmt::format("{}", fmt::join(piece.entity->names, " "))];
    }
    for (const auto& [what, count] : left_out_) level_.notes.push_back(fmt::format("left out {} x {}", count, what));
    for (const std::string& name : roles_.unused_names(level_.entities)) {
      level_.notes.push_back(fmt::format("the mapping's {} fits no entity of this level", name));
    }
  }

  Json document() {
    Json scenario;
    scenario["name"] = text(level_.name);
    for (const auto& [role, piece] : landmarks_) {
      char& glyph = ground_.rows[piece->cell.y][piece->cell.x];
      if (glyph != glyph_of(Terrain::floor)) throw BadLevel("the entrance and the king are on the same cell");
      glyph = role == "king" ? king_glyph : entrance_glyph;
    }
    Array rows;
    for (std::string& row : ground_.rows) rows.push_back({std::move(row)});
    scenario["map"]["rows"].value = std::move(rows);
    Json rules = roles_.rules_for(std::vector(species_.begin(), species_.end()));
    for (JsonMember& reaction : reactions_) rules["reactions"][reaction.key] = std::move(reaction.value);
    if (!rules.is_null()) scenario["rules"] = std::move(rules);
    if (!creatures_.empty()) scenario["creatures"].value = std::move(creatures_);
    if (landmarks_.size() == 2) {
      scenario["waves"].value = Array{{Object{{"party", {Array{text("swordsman")}}}}}};
    } else {
      const bool has_one = !landmarks_.empty();
      const char* const lack = !has_one ? "entrance or king" : landmarks_.contains("king") ? "entrance" : "king";
      level_.notes.push_back(fmt::format("no entity is the {}, so there is no wave", lack));
    }
    return scenario;
  }

  Level& level_;
  Ground ground_;
  const Roles& roles_;
  std::vector<Piece> pieces_;
  std::map<std::string, const Piece*> by_id_;
  std::map<std::string, const Piece*> landmarks_;
  std::set<const Piece*> wired_;    // Set off by a trigger or a death.
  std::set<const Piece*> dropped_;  // Left out with a note of their own, or used as a route.
  std::map<std::string, i32> left_out_;
  std::set<std::string> species_;
  Array creatures_;
  Object reactions_;
  i64 wires_ = 0;
};

}  // namespace

Json furnish(Level& level, Ground ground, const Roles& roles) {
  if (level.entities.size() > max_entities) throw BadLevel(fmt::format("it has more than {} entities", max_entities));
  return Furnisher(level, std::move(ground), roles).run();
}

}  // namespace undercroft::levels
