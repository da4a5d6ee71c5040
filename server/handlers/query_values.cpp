#include "server/handlers/query_values.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/base/error.hpp"

namespace offstage::server {

void refuseQueryName(std::string_view name, std::string_view allowed) {
  throw Error(ErrorCode::BadRequest,
              fmt::format("unknown query parameter {}; allowed: {}", quote(name), allowed));
}

void refuseQueryValue(std::string_view name, std::string_view value, std::string_view allowed) {
  throw Error(ErrorCode::BadRequest, fmt::format("the query gives {} the value {}; allowed: {}",
                                                 name, quote(value), allowed));
}

void refuseRepeatedName(const NamedValues& query, std::string_view name) {
  if (std::ranges::count(query, name, &NamedValues::value_type::first) <= 1) return;
  throw Error(ErrorCode::BadRequest, fmt::format("the query gives {} more than once", name));
}

bool readQueryBoolean(std::string_view name, std::string_view value) {
  if (value != "true" && value != "false") refuseQueryValue(name, value, "false, true");
  return value == "true";
}

}  // namespace offstage::server
