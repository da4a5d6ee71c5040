#include "server/http/messages/urls.hpp"

#include <fmt/core.h>

#include <boost/url/parse.hpp>
#include <boost/url/url_view.hpp>

namespace offstage::server {
namespace {

// Browsers and curl send these as they are, though no URL may hold them.
std::string escapeRawCharacters(std::string_view text) {
  constexpr std::string_view kRaw = R"([]{}|^`\"<>)";
  std::string escaped;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte >= 0x80 || kRaw.find(character) != std::string_view::npos) {
      escaped += fmt::format("%{:02X}", byte);
    } else {
      escaped += character;
    }
  }
  return escaped;
}

}  // namespace

RequestTarget parseRequestTarget(std::string_view text) {
  const std::string escaped = escapeRawCharacters(text);
  const auto url = text.starts_with('/') ? boost::urls::parse_origin_form(escaped)
                                         : boost::urls::parse_absolute_uri(escaped);
  if (!url) {
    throw Error(
        ErrorCode::BadRequest,
        fmt::format("{} is not a valid URL; write a literal % as %25 and # as %23", quote(text)));
  }
  RequestTarget target{.path = url->path()};
  for (const auto& parameter : url->params()) {
    if (parameter.key.empty() && !parameter.has_value) continue;
    target.query.emplace_back(parameter.key, parameter.value);
  }
  return target;
}

std::optional<std::string_view> matchPath(std::string_view pattern, std::string_view path) {
  constexpr std::string_view kName = "{name}";
  const size_t start = pattern.find(kName);
  if (start == std::string_view::npos) {
    return pattern == path ? std::optional(std::string_view()) : std::nullopt;
  }
  const std::string_view suffix = pattern.substr(start + kName.size());
  if (path.size() <= start + suffix.size() || !path.starts_with(pattern.substr(0, start)) ||
      !path.ends_with(suffix)) {
    return std::nullopt;
  }
  return path.substr(start, path.size() - start - suffix.size());
}

ListenAddress parseListenAddress(std::string_view text) {
  const auto address = boost::urls::parse_authority(text);
  // A port beyond 16 bits reads as 0.
  if (!address || address->has_userinfo() || address->encoded_host().empty() ||
      std::to_string(address->port_number()) != std::string(address->port())) {
    throw Error(ErrorCode::BadRequest,
                fmt::format("--listen is {}; it takes HOST:PORT, such as 127.0.0.1:8080, "
                            "0.0.0.0:80 or [::1]:8080",
                            quote(text)));
  }
  return {address->host_address(), std::string(address->port())};
}

}  // namespace offstage::server
