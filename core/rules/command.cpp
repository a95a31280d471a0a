#include "core/rules/command.hpp"

namespace undercroft {

bool is_keepers(const Command& command) {
  return std::visit([]<class Each>(const Each& /*each*/) { return requires { requires Each::is_keepers; }; }, command);
}

std::string_view op_of(const Command& command) {
  return std::visit([](const auto& each) { return each.name; }, command);
}

std::optional<Cell> cell_of(const Command& command) {
  return std::visit(
      [](const auto& each) -> std::optional<Cell> {
        if constexpr (requires { each.x; }) {
          if (each.x && each.y) return clamped_cell(*each.x, *each.y);
        }
        return std::nullopt;
      },
      command);
}

std::optional<CreatureId> creature_of(const Command& command) {
  return std::visit(
      [](const auto& each) -> std::optional<CreatureId> {
        if constexpr (requires { each.id; }) return each.id;
        return std::nullopt;
      },
      command);
}

bool takes_an_id(std::string_view op) {
  return [op]<class... Each>(const std::variant<Each...>* /*tag*/) {
    return ((same_name(op, Each::name) && requires { &Each::id; }) || ...);
  }(static_cast<const Command*>(nullptr));
}

}  // namespace undercroft
