#include "server/api/declare_route.hpp"

namespace undercroft::api {

Route& RouteGroup::describe(std::string_view address, std::string_view name, std::optional<Role> least_role,
                            std::string_view meaning, i32 status, Content answer) {
  const std::size_t space = address.find(' ');
  Route& route = routes.emplace_back(
      Route{{address.substr(0, space), address.substr(space + 1), name, least_role, meaning, heading}});
  route.answers.push_back({status, net::reason_phrase(static_cast<net::Status>(status))});
  if (!answer.media_type.empty()) route.answers.back().contents.push_back(answer);
  return route;
}

}  // namespace undercroft::api
