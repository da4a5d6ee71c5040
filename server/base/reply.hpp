#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "protocol/base/error.hpp"

namespace offstage::server {

// Names and values in written order. A name may repeat.
using NamedValues = std::vector<std::pair<std::string, std::string>>;

// An HTTP response, less the headers that the connection adds.
struct Reply {
  int status = 200;
  NamedValues headers;
  std::string body;
};

Reply contentReply(std::string_view mediaType, std::string body);
// The application/problem+json response for an error.
Reply problemReply(const Error& error);

}  // namespace offstage::server
