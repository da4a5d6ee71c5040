#pragma once

#include <string_view>

#include "server/base/reply.hpp"

namespace offstage::server {

// Each throws BadRequest.
[[noreturn]] void refuseQueryName(std::string_view name, std::string_view allowed);
[[noreturn]] void refuseQueryValue(std::string_view name, std::string_view value,
                                   std::string_view allowed);
void refuseRepeatedName(const NamedValues& query, std::string_view name);
bool readQueryBoolean(std::string_view name, std::string_view value);

}  // namespace offstage::server
