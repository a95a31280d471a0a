// A level as an editor holds it, in terms that LDtk and Tiled share.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/base/geometry.hpp"
#include "proto/json/json.hpp"

namespace undercroft::levels {

// The file is not a level, or the options do not say which part of it is meant.
struct BadLevel : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Gives the text of a file that a level names, by its path from the level's folder. Throws BadLevel.
using FileReader = std::function<std::string(const std::string& path)>;

// Positions are in the level's pixels, because its layers may have grids of different sizes.
struct Point {
  double x = 0;
  double y = 0;
};

struct Tiles {
  i32 width = 0;
  i32 height = 0;
  Point origin;
  Point cell_size;
  std::vector<u32> values;  // Row by row; 0 is an empty cell.
};

struct TileLayer {
  struct NamedValue {
    std::string name;
    u32 value = 0;
  };

  std::string name;
  bool is_decoration = false;  // It counts as a choice of walls only when it is asked for.
  std::vector<NamedValue> named_values;
  std::function<Tiles()> read;
};

struct Entity {
  std::string id;
  std::vector<std::string> names;  // What it may be known by, the most telling first. There is at least one.
  Point anchor;
  Point corner;
  Point size;
  std::vector<Point> route;
  std::vector<std::string> targets;  // The ids of the entities that it refers to.
  Json properties;                   // An object of its other fields.
};

struct Level {
  std::string name;
  std::vector<TileLayer> layers;
  std::vector<Entity> entities;
  std::vector<std::string> notes;
};

}  // namespace undercroft::levels
