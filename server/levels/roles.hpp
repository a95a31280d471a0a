// What each entity of a level stands for: by a mapping file, or else by its name.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/names.hpp"
#include "proto/embed/embedded_file.hpp"
#include "server/levels/level.hpp"

namespace undercroft {
std::span<const EmbeddedFile> level_files();
}

namespace undercroft::levels {

// The roles that are not species.
inline constexpr auto marker_roles = names("entrance", "king", "trigger", "message");

class Roles {
 public:
  // The text of a mapping file, or nothing. Throws BadLevel.
  explicit Roles(std::string_view mapping);

  // A marker or a species. Empty for an entity that is left out.
  [[nodiscard]] std::string role_of(const Entity& entity) const;
  [[nodiscard]] bool is_thing(std::string_view role) const { return things_.find("species")->find(role) != nullptr; }
  // The mapping's rules, and under them the stock things among these species.
  [[nodiscard]] Json rules_for(std::span<const std::string> species) const;
  // The mapping's names that fit none of these entities.
  [[nodiscard]] std::vector<std::string> unused_names(std::span<const Entity> entities) const;

 private:
  Json things_;
  Json rules_;
  Named<std::string> mapped_;
  Named<std::string> by_plain_name_;
};

}  // namespace undercroft::levels
