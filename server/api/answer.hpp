// Turns the results of handlers, and their problems, into responses.
#pragma once

#include <string>
#include <string_view>

#include "proto/messages/problem.hpp"
#include "server/net/http.hpp"

namespace undercroft::api {

net::Response json_response(std::string json, net::Status status = net::Status::ok);

// The ETag of a text, with its quotes.
std::string entity_tag(std::string_view text);

// RFC 9457.
net::Response problem_response(const Problem& problem);
net::Response problem_response(net::Status status, std::string code, std::string detail);
// The same, and an exception is also logged.
net::Response report_fault(const net::Fault& fault);

}  // namespace undercroft::api
