#include "server/http/routes.hpp"

#include <fmt/core.h>

#include <array>

#include "protocol/model/document.hpp"
#include "protocol/sheet/sheet_job.hpp"
#include "server/base/info.hpp"
#include "server/http/urls.hpp"
#include "server/playground/playground.hpp"

namespace offstage::server {
namespace {

Reply statusReply(int status, std::string_view word) {
  Reply reply = contentReply("application/json", fmt::format("{{\"status\":\"{}\"}}\n", word));
  reply.status = status;
  return reply;
}

Reply answerHealth(const Service& /*service*/) { return statusReply(200, "ok"); }

Reply answerReadiness(const Service& service) {
  if (service.draining) return statusReply(503, "draining");
  return service.pool.ready() ? statusReply(200, "ready") : statusReply(503, "starting");
}

Reply answerInfo(const Service& service) {
  const ServerSettings& settings = service.settings;
  return contentReply("application/json",
                      infoJson(service.pool.device(), settings.pool.workers, settings.limits));
}

Reply answerSchema(const Service& /*service*/) {
  return contentReply("application/schema+json", std::string(protocol::documentSchema()));
}

Reply answerPlayground(const Service& /*service*/) { return playgroundReply(); }

Reply answerSheetSchema(const Service& /*service*/) {
  return contentReply("application/schema+json", std::string(protocol::sheetJobSchema()));
}

Reply answerOpenApi(const Service& /*service*/) {
  return contentReply("application/json",
#include "openapi.json.inc"
  );
}

Reply answerMetrics(const Service& service) {
  return contentReply("text/plain; version=0.0.4; charset=utf-8",
                      service.metrics.text(service.pool.status(), service.clients));
}

// clang-format off
constexpr std::array kRoutes{
    Route{"POST",   "/v1/render",        JobKind::Render},
    Route{"POST",   "/v1/diff",          JobKind::Diff},
    Route{"POST",   "/v1/sheets",        JobKind::Sheet},
    Route{"GET",    "/v1/sheets/schema", answerSheetSchema},
    Route{"GET",    "/v1/assets",        JobKind::ListAssets},
    Route{"GET",    "/v1/assets/{name}", JobKind::GetAsset},
    Route{"PUT",    "/v1/assets/{name}", JobKind::PutAsset},
    Route{"DELETE", "/v1/assets/{name}", JobKind::DeleteAsset},
    Route{"POST",   "/v1/templates/{name}/render", JobKind::RenderPostedParams},
    Route{"GET",    "/v1/templates/{name}/render", JobKind::RenderTemplateUrl},
    Route{"GET",    "/v1/templates",               JobKind::ListTemplates},
    Route{"GET",    "/v1/templates/{name}",        JobKind::GetTemplate},
    Route{"PUT",    "/v1/templates/{name}",        JobKind::PutTemplate},
    Route{"DELETE", "/v1/templates/{name}",        JobKind::DeleteTemplate},
    Route{"GET",    "/v1/info",          answerInfo},
    Route{"GET",    "/v1/schema",        answerSchema},
    Route{"GET",    "/v1/openapi.json",  answerOpenApi},
    Route{"GET",    "/metrics",          answerMetrics},
    Route{"GET",    "/healthz",          answerHealth},
    Route{"GET",    "/readyz",           answerReadiness},
    Route{"GET",    "/",                 answerPlayground},
};
// clang-format on

void appendToList(std::string& list, std::string_view item) {
  if (!list.empty()) list += ", ";
  list += item;
}

}  // namespace

std::optional<RouteMatch> findRoute(std::string_view method, std::string_view path) {
  if (method == "HEAD") method = "GET";
  for (const Route& route : kRoutes) {
    if (route.method != method) continue;
    if (const auto name = matchPath(route.path, path)) return RouteMatch{route, std::string(*name)};
  }
  return std::nullopt;
}

Reply noRouteReply(std::string_view method, std::string_view path) {
  std::string routes;
  std::string methods;
  for (const Route& route : kRoutes) {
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
