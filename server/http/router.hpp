#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/handlers/route.hpp"

namespace offstage::server {

struct RouteMatch {
  const Route& route;
  size_t index;      // In allRoutes().
  std::string name;  // What stands for {name}.
};

// The first that fits. HEAD finds the route for GET.
std::optional<RouteMatch> findRoute(std::string_view method, std::string_view path);

// The 404 or 405 for a request that has no route.
Reply noRouteReply(std::string_view method, std::string_view path);

}  // namespace offstage::server
