#include "server/api/compression.hpp"

#include <string_view>

#include "server/net/deflate.hpp"

namespace undercroft::api {
namespace {

// A smaller answer fits in the first packets anyway.
constexpr std::size_t least_compressed_bytes = 4096;
// This much holds up a network thread for some tens of microseconds.
constexpr std::size_t most_compressed_in_place_bytes = 16'384;

// RFC 9110, 12.5.3: a weight of 0 refuses a coding, and * stands for any that is not named.
bool accepts_gzip(std::string_view header) {
  bool accepts_any = false;
  for (const std::string_view entry : split_at_commas(header)) {
    const std::string_view coding = entry.substr(0, entry.find_first_of("; \t"));
    const std::size_t weight = entry.find('=');
    const bool is_wanted = weight == std::string_view::npos || entry.find_first_of("123456789", weight) < entry.size();
    if (same_name(coding, "gzip") || same_name(coding, "x-gzip")) return is_wanted;
    if (coding == "*") accepts_any = is_wanted;
  }
  return accepts_any;
}

}  // namespace

Task<void> compress_if_accepted(const Request& request, net::Response& response) {
  const bool is_text = response.content_type == "application/json" || response.content_type.starts_with("text/");
  if (!is_text || response.body.size() < least_compressed_bytes) co_return;
  response.headers.push_back({"Vary", "Accept-Encoding"});
  if (!accepts_gzip(request.head.header("Accept-Encoding").value_or(""))) co_return;

  auto compress = [&] { return net::gzip(response.body); };
  if (response.body.size() <= most_compressed_in_place_bytes) {
    response.body = compress();
  } else {
    try {
      hosting::Work work = request.host().work_for(request.call);
      std::string compressed = co_await work.run(compress);
      response.body = std::move(compressed);
    } catch (const ProblemError&) {
      co_return;
    }
  }
  response.headers.push_back({"Content-Encoding", "gzip"});
}

}  // namespace undercroft::api
