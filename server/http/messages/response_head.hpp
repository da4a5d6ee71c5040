#pragma once

#include <string>

#include "server/base/reply.hpp"

namespace offstage::server {

// The status line and the headers, with the blank line that ends them.
std::string responseHead(const Reply& reply, bool keepAlive);

}  // namespace offstage::server
