#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/base/reply.hpp"

namespace offstage::server {

// A request's URL, decoded.
struct RequestTarget {
  std::string path;
  NamedValues query;
};

// Throws BadRequest.
RequestTarget parseRequestTarget(std::string_view text);

// If `path` fits `pattern`, the text that stands for its {name}: empty only if it has none.
std::optional<std::string_view> matchPath(std::string_view pattern, std::string_view path);

struct ListenAddress {
  std::string host;
  std::string port;
};

// Reads HOST:PORT, with an IPv6 host in brackets. Throws BadRequest.
ListenAddress parseListenAddress(std::string_view text);

}  // namespace offstage::server
