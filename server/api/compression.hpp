// Compresses large answers for clients that accept gzip.
#pragma once

#include "server/api/handlers.hpp"

namespace undercroft::api {

// It never fails: where there is no room for the work, the answer goes as it is.
Task<void> compress_if_accepted(const Request& request, net::Response& response);

}  // namespace undercroft::api
