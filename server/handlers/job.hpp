#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "server/base/reply.hpp"
#include "server/handlers/preconditions.hpp"

namespace offstage::server {

// The part of a request that a handler needs.
struct Job {
  size_t route = 0;   // An index into allRoutes(). The server and its workers are one binary.
  std::string name;   // What stands in the URL for the route's {name}. Decoded, but not checked.
  NamedValues query;  // Decoded.
  std::string contentType;
  Preconditions conditions;
  std::string body;
  std::string accept;            // Its lines joined by commas.
  std::optional<Reply> refusal;  // See Route::check.
};

}  // namespace offstage::server
