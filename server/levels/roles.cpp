#include "server/levels/roles.hpp"

#include <algorithm>
#include <cctype>
#include <optional>
#include <ranges>

#include "proto/json/read.hpp"
#include "proto/scenario/built_ins.hpp"
#include "server/levels/node.hpp"

namespace undercroft::levels {
namespace {

struct Mapping {
  Named<std::optional<std::string>> entities;
  Json rules;

  static constexpr auto fields() {
    return field_table(field("entities", &Mapping::entities, "The role or species of each; null leaves it out"),
                       field("rules", &Mapping::rules, "A patch over the classic rules, as in a scenario"));
  }
};

std::string plain_name(std::string name) {
  std::erase_if(name, [](unsigned char letter) { return std::ispunct(letter) != 0 || letter == ' '; });
  return name;
}

std::span<const JsonMember> members_of(const Json* object) {
  const auto* members = object != nullptr ? object->as<Json::Object>() : nullptr;
  return members != nullptr ? *members : std::span<const JsonMember>();
}

// An editor's names may have spaces, which the names of a scenario may not.
Mapping read_mapping(std::string_view text) {
  if (text.empty()) return {};
  auto json = parse_json(text);
  if (Json* entities = json ? json->find("entities") : nullptr; entities != nullptr && entities->as<Json::Object>()) {
    for (JsonMember& each : *entities->as<Json::Object>()) each.key = plain_name(each.key);
  }
  auto mapping = json ? read_json<Mapping>(*json) : std::unexpected(json.error());
  if (!mapping) throw BadLevel(describe(mapping.error(), "the mapping"));
  return std::move(*mapping);
}

}  // namespace

Roles::Roles(std::string_view mapping) : things_(parse_level_json(level_files().front().bytes)) {
  auto [entities, rules] = read_mapping(mapping);
  rules_ = std::move(rules);

  std::vector<std::string_view> roles(marker_roles.begin(), marker_roles.end());
  for (const auto& [name, species] : classic_rules().species) roles.push_back(name);
  for (const Json* owner : {&things_, &rules_}) {
    for (const JsonMember& species : members_of(owner->find("species"))) roles.push_back(species.key);
  }
  for (const auto& [role, aliases] : members_of(things_.find("names"))) {
    for (const Node& alias : Node(&aliases).items()) by_plain_name_[alias.text()] = role;
  }
  for (const std::string_view role : roles) by_plain_name_[plain_name(std::string(role))] = role;

  for (const auto& [name, role] : entities) {
    const auto known =
        std::ranges::find_if(roles, [&](std::string_view each) { return role && same_name(each, *role); });
    if (role && known == roles.end()) {
      throw BadLevel("the mapping: /entities/" + name + ": " + unknown_name("role or species", *role, roles));
    }
    mapped_[name] = role ? *known : "";
  }
}

std::string Roles::role_of(const Entity& entity) const {
  // A mapping may pick out one type of an entity, so there the last name comes first.
  for (const std::string& name : entity.names | std::views::reverse) {
    if (const auto found = mapped_.find(plain_name(name)); found != mapped_.end()) return found->second;
  }
  std::string role;
  for (const std::string& name : entity.names) {
    const auto found = by_plain_name_.find(plain_name(name));
    // An Enemy is a guard only if nothing says what kind of enemy.
    if (found != by_plain_name_.end() && (role.empty() || role == "guard")) role = found->second;
  }
  return role;
}

Json Roles::rules_for(std::span<const std::string> species) const {
  Json rules = rules_;
  const auto add = [&](std::string_view section, std::string_view name) {
    const Json* stock = things_.find(section)->find(name);
    if (stock != nullptr && !Node(&rules)[section][name]) rules[section][name] = *stock;
  };
  for (const std::string& name : species) add("species", name);
  if (std::ranges::find(species, "key") != species.end()) {
    add("species", "locked_door");
    add("statuses", "has_key");
  }
  return rules;
}

std::vector<std::string> Roles::unused_names(std::span<const Entity> entities) const {
  Named<std::string> unused = mapped_;
  for (const Entity& entity : entities) {
    for (const std::string& name : entity.names) unused.erase(plain_name(name));
  }
  std::vector<std::string> found;
  for (const auto& [name, role] : unused) found.push_back(name);
  return found;
}

}  // namespace undercroft::levels
