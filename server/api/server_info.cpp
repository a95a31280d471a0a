#include "server/api/server_info.hpp"

#include <vector>

#include "core/base/limits.hpp"
#include "proto/json/parse.hpp"
#include "proto/messages/queries.hpp"
#include "server/api/routes.hpp"

namespace undercroft::api {
namespace {

struct Limit {
  Limit(std::string_view key, std::integral auto most, std::string_view text)
      : name(key), value(static_cast<u64>(most)), meaning(text) {}

  std::string_view name;
  u64 value;
  std::string_view meaning;
};

std::vector<Limit> list_limits(const HostOptions& host, const net::ServerLimits& server) {
  return {
      {"map_side_cells", limits::map_side, "A map's width or height"},
      {"creatures", limits::creatures, "In a world"},
      {"heroes", limits::heroes, "At once"},
      {"species", limits::species, "In a ruleset"},
      {"id_bytes", limits::name_bytes, "A name or a world's id"},
      {"radius_cells", limits::radius, "Any radius"},
      {"document_bytes", limits::document_bytes, "A scenario"},
      {"document_values", limits::document_values, "The JSON values in one"},
      {"nesting", limits::nesting, "Its levels"},
      {"errors", limits::mistakes, "The mistakes reported at once"},
      {"path_cells_per_tick", limits::path_cells_per_tick, "Path searches that start beyond this wait a tick"},
      {"heroes_on_largest_map", limits::heroes_on(limits::map_side, limits::map_side),
       "Heroes times cells is at most 2^29"},
      {"painted_cells", limits::painted_cells, "By all of a map's `cells` together"},
      {"block_amount", limits::block_amount, "Of nutrient or mana in a block"},
      {"text_bytes", limits::text_bytes, "A title, description or note"},
      {"states", limits::states, "In a brain, and among the orders"},
      {"transitions_per_state", limits::transitions, "Of one state"},
      {"transitions", limits::all_transitions, "In a ruleset, counting each order's once for every species"},
      {"skills", limits::skills, "Of one species"},
      {"skill_targets", limits::skill_targets, "Of one use of a skill"},
      {"waypoints", limits::waypoints, "In a route"},
      {"waves", limits::waves, "In a scenario"},
      {"expectations", limits::expectations, "In a scenario"},
      {"rule_changes", limits::rule_changes, "The `set_rules` commands in a scenario"},
      {"costly_commands_per_tick", limits::costly_commands_on(1, 1),
       "A scenario's `place_king`, `set_rules`, and spawns of heroes or at random"},
      {"costly_commands_per_tick_on_largest_map", limits::costly_commands_on(limits::map_side, limits::map_side),
       "Those times cells is at most 2^28"},
      {"commands_per_step", max_step_commands, "In a step's `commands`"},
      {"page_items", max_page_items, "The highest `?limit=`"},
      {"idempotency_key_bytes", max_idempotency_key_bytes, "An `Idempotency-Key`"},
      {"message_id_bytes", max_message_id_bytes, "A stream message's `id`"},
      {"watched_cells", max_watched_cells, "In a stream's region"},
      {"fps", max_fps, "A stream's frame rate"},
      {"worlds", host.max_worlds, "`--max-worlds`"},
      {"memory_bytes", host.max_memory_bytes, "`--max-memory`"},
      {"disk_bytes", host.max_disk_bytes, "`--max-disk`"},
      {"world_disk_bytes", host.max_world_disk_bytes, "`--max-world-disk`"},
      {"ticks_per_request", host.max_ticks_per_request, "`--max-ticks`"},
      {"guest_connections", host.max_guest_connections, "Of one world's players and watchers together"},
      {"guest_replays", max_guest_replays, "Their replays at once"},
      {"guest_commands_per_second", guest_commands_per_second, "Of a play token, and as many of a hero token"},
      {"connections", server.connections, "`--max-connections`"},
      {"upload_bytes", server.upload_bytes, "`--max-upload`"},
      {"download_bytes", server.download_bytes, "`--max-download`"},
      {"header_bytes", net::ServerLimits::head_bytes, "A request's address and headers"},
      {"message_bytes", max_message_bytes, "Any other JSON body, or a client's stream message"},
  };
}

}  // namespace

Outline Limits::outline(const FieldInfo& info) {
  Outline outline{.info = info};
  for (const Limit& limit : list_limits({}, {})) {
    outline.parts.push_back(outline_of<u64>({.name = limit.name, .meaning = limit.meaning}));
  }
  return outline;
}

void Limits::write(JsonWriter& out) const {
  out.begin_object();
  for (const Limit& limit : list_limits(*host, *server)) out.key(limit.name).number(limit.value);
  out.end_object();
}

}  // namespace undercroft::api
