#pragma once

#include <string_view>

#include "protocol/model/expectation.hpp"

namespace offstage::server {

// Tolerances that allow all that either of the two allows.
protocol::Tolerances widened(protocol::Tolerances own, const protocol::Tolerances& least);

// Sets the member `key` from a flag or a query, where it is called `name`. Throws BadRequest.
void setTolerance(protocol::Tolerances& tolerances, std::string_view key, std::string_view name,
                  std::string_view text);

}  // namespace offstage::server
