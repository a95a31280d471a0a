#include "server/net/address.hpp"

#include <algorithm>

#include <boost/url/authority_view.hpp>
#include <boost/url/encode.hpp>
#include <boost/url/grammar/ci_string.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <boost/url/url_view.hpp>

namespace undercroft::net {
namespace {

namespace urls = boost::urls;

std::string lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), urls::grammar::to_lower);
  return text;
}

Site::Kind kind_of(const urls::authority_view& authority) {
  switch (authority.host_type()) {
    case urls::host_type::ipv4:
      return authority.host_ipv4_address().is_loopback() ? Site::Kind::loopback : Site::Kind::ip_address;
    case urls::host_type::ipv6:
      return authority.host_ipv6_address().is_loopback() ? Site::Kind::loopback : Site::Kind::ip_address;
    default:
      return urls::grammar::ci_is_equal(authority.encoded_host(), "localhost") ? Site::Kind::loopback
                                                                               : Site::Kind::name;
  }
}

}  // namespace

std::optional<Target> parse_target(std::string_view text) {
  const auto url = text.starts_with('/') ? urls::parse_origin_form(text) : urls::parse_absolute_uri(text);
  if (!url) return std::nullopt;
  Target target;
  target.segments.reserve(url->segments().size());
  for (std::string segment : url->segments()) target.segments.push_back(std::move(segment));
  for (urls::param parameter : url->params()) {
    if (parameter.key.empty() && !parameter.has_value) continue;
    target.parameters.emplace_back(std::move(parameter.key), std::move(parameter.value));
  }
  return target;
}

std::string percent_encode(std::string_view text) { return urls::encode(text, urls::unreserved_chars); }

std::optional<Site> parse_host(std::string_view text) {
  const auto authority = urls::parse_authority(text);
  if (!authority || authority->has_userinfo() || authority->encoded_host().empty()) return std::nullopt;
  return Site{.host = lower_case(std::string(authority->encoded_host())),
              .port = std::string(authority->port()),
              .kind = kind_of(*authority)};
}

std::optional<Site> parse_origin(std::string_view text) {
  const auto url = urls::parse_uri(text);
  if (!url || url->has_query() || url->has_fragment() || url->encoded_path().size() > 1) return std::nullopt;
  std::optional<Site> site = parse_host(url->encoded_authority());
  if (!site) return std::nullopt;
  site->scheme = lower_case(std::string(url->scheme()));
  if ((site->scheme == "http" && site->port == "80") || (site->scheme == "https" && site->port == "443")) {
    site->port.clear();
  }
  return site;
}

}  // namespace undercroft::net
