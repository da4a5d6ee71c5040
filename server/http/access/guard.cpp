#include "server/http/access/guard.hpp"

#include <fmt/core.h>
#include <openssl/crypto.h>

#include <algorithm>
#include <boost/asio/ip/address.hpp>
#include <boost/url/grammar/ci_string.hpp>
#include <boost/url/parse.hpp>

#include "protocol/base/error.hpp"
#include "protocol/base/scanner.hpp"
#include "server/base/sha256.hpp"

namespace offstage::server {
namespace {

using boost::urls::grammar::ci_is_equal;

// In lower case, and without a port, brackets or a final dot. Empty if it is malformed.
std::string hostNameIn(std::string_view authority) {
  const auto parsed = boost::urls::parse_authority(authority);
  if (!parsed || parsed->has_userinfo()) return {};
  std::string name = parsed->host_address();
  if (name.ends_with('.')) name.pop_back();
  std::ranges::transform(name, name.begin(), boost::urls::grammar::to_lower);
  return name;
}

// No one else's DNS decides where these lead.
bool namesThisMachine(const std::string& name) {
  if (name == "localhost" || name.ends_with(".localhost")) return true;
  boost::system::error_code failure;
  const auto address = boost::asio::ip::make_address(name, failure);
  return !failure && address.is_loopback();
}

}  // namespace

Guard::Guard(const GuardSettings& settings, bool onLoopback)
    : tokenHash_(sha256Of(settings.token)),
      needsToken_(!settings.token.empty()),
      onLoopback_(onLoopback) {
  if (!onLoopback && !needsToken_ && !settings.noToken) {
    throw Error(ErrorCode::BadRequest,
                "--listen names an address that other machines can reach; give --token (or "
                "OFFSTAGE_TOKEN), or --no-token if every client that can reach it is trusted");
  }
  for (const std::string& host : settings.hosts) {
    if (hosts_.emplace_back(hostNameIn(host)).empty() || host.find('*') != std::string::npos) {
      throw Error(ErrorCode::BadRequest,
                  fmt::format("--allow-host is {}; it takes one name, such as images.example.com",
                              quote(host)));
    }
  }
}

void Guard::checkSite(std::string_view host, std::string_view origin) const {
  // Another site can point a name of its own at loopback, and would then be of the same origin.
  if (onLoopback_ && !host.empty() && !namesThisMachine(hostNameIn(host)) && !isAllowedHost(host)) {
    throw Error(ErrorCode::ForeignHost,
                fmt::format("Host is {}; allowed: localhost, a loopback address, or a name given "
                            "to --allow-host",
                            quote(host)));
  }
  // A browser never adds the token by itself, so the token is enough against other sites.
  if (origin.empty() || (needsToken_ && !onLoopback_)) return;
  if (origin.starts_with("http://") || origin.starts_with("https://")) {
    const std::string_view authority = origin.substr(origin.find("//") + 2);
    if (ci_is_equal(authority, host) || isAllowedHost(authority)) return;
  }
  throw Error(ErrorCode::ForeignOrigin,
              fmt::format("Origin is {}; allowed: the host and port in Host, which is {}, or a "
                          "name given to --allow-host",
                          quote(origin), quote(host)));
}

void Guard::checkToken(std::string_view authorization) const {
  if (!needsToken_) return;
  constexpr std::string_view kScheme = "Bearer ";
  if (!ci_is_equal(authorization.substr(0, kScheme.size()), kScheme)) {
    throw Error(ErrorCode::Unauthorized, "send the header Authorization: Bearer TOKEN");
  }
  // Hashes have one length, so the time taken tells neither the token's bytes nor its length.
  const std::string given = sha256Of(withoutOuterSpaces(authorization.substr(kScheme.size())));
  if (CRYPTO_memcmp(given.data(), tokenHash_.data(), given.size()) != 0) {
    throw Error(ErrorCode::Unauthorized, "the token is not the one given to --token");
  }
}

bool Guard::isAllowedHost(std::string_view authority) const {
  return std::ranges::find(hosts_, hostNameIn(authority)) != hosts_.end();
}

std::string readToken(std::string_view text) {
  const std::string_view token = withoutOuterSpaces(text);
  const auto isVisible = [](char letter) { return letter > ' ' && letter <= '~'; };
  if (!token.empty() && std::ranges::all_of(token, isVisible)) return std::string(token);
  throw Error(ErrorCode::BadRequest,
              fmt::format("the token {}; `openssl rand -hex 32` makes a good one",
                          token.empty() ? "is empty"
                                        : "holds a space, or a character that is not plain ASCII, "
                                          "such as a byte order mark"));
}

}  // namespace offstage::server
