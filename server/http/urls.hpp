#pragma once

#include <string>
#include <string_view>

#include "server/jobs/job.hpp"

namespace offstage {

// A request's URL, decoded.
struct RequestTarget {
  std::string path;
  NamedValues query;
};

// Throws BadRequest.
RequestTarget parseRequestTarget(std::string_view text);

struct ListenAddress {
  std::string host;
  std::string port;
};

// Reads HOST:PORT, with an IPv6 host in brackets. Throws BadRequest.
ListenAddress parseListenAddress(std::string_view text);

}  // namespace offstage
