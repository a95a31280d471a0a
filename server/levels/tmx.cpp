#include "server/levels/tmx.hpp"

#include <algorithm>

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>
#include <pugixml.hpp>

#include "proto/json/parse.hpp"
#include "server/levels/node.hpp"

namespace undercroft::levels {
namespace {

void append(Json& list, Json item) {
  if (list.as<Json::Array>() == nullptr) list.value = Json::Array();
  list.as<Json::Array>()->push_back(std::move(item));
}

// "0,0 32,16"
Json points_of(std::string text) {
  std::ranges::replace(text, ' ', ',');
  const Json numbers = parse_level_json('[' + text + ']');
  const std::vector<Node> items = Node(&numbers).items();
  Json points;
  for (std::size_t i = 0; i + 1 < items.size(); i += 2) {
    append(points, {Json::Object{{"x", items[i].copy()}, {"y", items[i + 1].copy()}}});
  }
  return points;
}

// The tiles of a <data> or a <chunk> are its text, or else its <tile> elements.
Json data_of(const pugi::xml_node& element) {
  if (element.child("tile").empty()) return {std::string(element.child_value())};
  Json tiles;
  for (const pugi::xml_node tile : element.children("tile")) append(tiles, {i64{tile.attribute("gid").as_uint()}});
  return tiles;
}

void convert(const pugi::xml_node& element, Json& object, std::size_t depth);

Json converted(const pugi::xml_node& element, std::size_t depth) {
  if (depth > limits::nesting) throw BadLevel(fmt::format("it is nested more than {} deep", limits::nesting));
  Json object{Json::Object()};
  convert(element, object, depth);
  return object;
}

void convert(const pugi::xml_node& element, Json& object, std::size_t depth) {
  auto& members = *object.as<Json::Object>();
  for (const pugi::xml_attribute each : element.attributes()) {
    members.push_back({each.name(), {std::string(each.value())}});
  }
  const std::string_view name = element.name();
  if (name == "property" && !element.attribute("value")) object["value"].value = std::string(element.child_value());
  if (name == "data" || name == "chunk") object["data"] = data_of(element);
  for (const pugi::xml_node child : element.children()) {
    const std::string tag = child.name();
    if (tag == "layer" || tag == "objectgroup" || tag == "group" || tag == "imagelayer") {
      Json layer = converted(child, depth + 1);
      layer["type"].value = tag == "layer" ? "tilelayer" : tag;
      append(object["layers"], std::move(layer));
    } else if (tag == "object" && name == "template") {
      object[tag] = converted(child, depth + 1);
    } else if (tag == "object" || tag == "tileset" || tag == "chunk" || (tag == "tile" && name == "tileset")) {
      append(object[tag + 's'], converted(child, depth + 1));
    } else if (tag == "polyline" || tag == "polygon") {
      object[tag] = points_of(boost::trim_copy(std::string(child.attribute("points").value())));
    } else if (tag == "properties") {
      for (const pugi::xml_node each : child.children("property")) append(object[tag], converted(each, depth + 1));
    } else if (tag == "data" && name == "layer") {
      convert(child, object, depth + 1);
    }
  }
}

}  // namespace

bool is_xml(std::string_view text) {
  using namespace std::string_view_literals;
  // Byte order marks and the zeros of UTF-16 are passed over too.
  const std::size_t first = text.find_first_not_of(" \t\r\n\xEF\xBB\xBF\xFE\xFF\0"sv);
  return first != std::string_view::npos && text[first] == '<';
}

Json parse_tiled(std::string_view text) {
  if (!is_xml(text)) return parse_level_json(text);
  pugi::xml_document document;
  if (const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size()); !result) {
    const auto line = std::ranges::count(text.substr(0, static_cast<std::size_t>(result.offset)), '\n') + 1;
    throw BadLevel(fmt::format("line {}: the XML is broken: {}", line, result.description()));
  }
  Json root = converted(document.document_element(), 0);
  root["type"].value = std::string(document.document_element().name());
  return root;
}

}  // namespace undercroft::levels
