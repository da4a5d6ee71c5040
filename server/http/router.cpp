#include "server/http/router.hpp"

#include <fmt/core.h>

#include "server/handlers/routes.hpp"
#include "server/http/messages/urls.hpp"

namespace offstage::server {
namespace {

void appendToList(std::string& list, std::string_view item) {
  if (!list.empty()) list += ", ";
  list += item;
}

}  // namespace

std::optional<RouteMatch> findRoute(std::string_view method, std::string_view path) {
  if (method == "HEAD") method = "GET";
  const Routes routes = allRoutes();
  for (size_t index = 0; index < routes.size(); ++index) {
    const Route& route = routes[index];
    if (route.method != method) continue;
    if (const auto name = matchPath(route.path, path)) {
      return RouteMatch{route, index, std::string(*name)};
    }
  }
  return std::nullopt;
}

Reply noRouteReply(std::string_view method, std::string_view path) {
  std::string routes;
  std::string methods;
  for (const Route& route : allRoutes()) {
    appendToList(routes, fmt::format("{} {}", route.method, route.path));
    if (!matchPath(route.path, path) || methods.find(route.method) != std::string::npos) continue;
    appendToList(methods, route.method == "GET" ? "GET, HEAD" : route.method);
  }
  if (methods.empty()) {
    return problemReply(
        {ErrorCode::NotFound, fmt::format("nothing is at {}; routes: {}", quote(path), routes)});
  }
  Reply reply =
      problemReply({ErrorCode::MethodNotAllowed, fmt::format("{} does not take {}; allowed: {}",
                                                             quote(path), quote(method), methods)});
  reply.headers.emplace_back("Allow", methods);
  return reply;
}

}  // namespace offstage::server
