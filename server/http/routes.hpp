#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "server/handlers/job.hpp"
#include "server/http/metrics.hpp"
#include "server/http/request_record.hpp"
#include "server/http/server.hpp"
#include "server/workers/worker_pool.hpp"

namespace offstage::server {

// What the connections of one server share.
struct Service {
  const ServerSettings& settings;
  WorkerPool& pool;
  JsonLog& log;
  const Guard& guard;
  ClientRoster clients;
  Metrics metrics;
  RequestIds requestIds;
  bool draining = false;
};

struct Route {
  // Runs on the server's only thread, so it must be quick. Anything else is a job for a worker.
  using Answer = Reply (*)(const Service&);

  // Whether it needs no token: probes have none, and the playground asks its user for it.
  bool isOpen() const { return path == "/healthz" || path == "/readyz" || path == "/"; }
  // Whether a signature admits its requests.
  bool rendersUrl() const { return action == decltype(action)(JobKind::RenderTemplateUrl); }

  std::string_view method;
  std::string_view path;  // May hold one {name}, which stands for any text, slashes included.
  std::variant<Answer, JobKind> action;
};

struct RouteMatch {
  const Route& route;
  std::string name;
};

// The first that fits. HEAD finds the route for GET.
std::optional<RouteMatch> findRoute(std::string_view method, std::string_view path);

// The 404 or 405 for a request that has no route.
Reply noRouteReply(std::string_view method, std::string_view path);

}  // namespace offstage::server
