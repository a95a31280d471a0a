// The answer of GET /v1/info.
#pragma once

#include <string_view>

#include "proto/json/outline.hpp"
#include "proto/messages/stream.hpp"
#include "server/host/base/options.hpp"
#include "server/net/server.hpp"

namespace undercroft::api {

// Its keys are the rows of a list in server_info.cpp, where each stands with its value and its meaning.
struct Limits {
  const HostOptions* host = nullptr;
  const net::ServerLimits* server = nullptr;

  using Shape = Outline;
  static Outline outline(const FieldInfo& info);
  void write(JsonWriter& out) const;
};

struct Info {
  std::string_view name = "undercroft";
  std::string_view version = UNDERCROFT_VERSION;
  i32 engine_revision = undercroft::engine_revision;
  i32 protocol = protocol_version;
  bool token_required = false;
  Limits limits;

  static constexpr auto fields() {
    return field_table(field("name", &Info::name).constant(), field("version", &Info::version),
                       field("engine_revision", &Info::engine_revision), field("protocol", &Info::protocol),
                       field("token_required", &Info::token_required), field("limits", &Info::limits));
  }
};

}  // namespace undercroft::api
