#include <fmt/core.h>

#include "protocol/document_schema.hpp"
#include "server/handlers/routes.hpp"
#include "server/playground/playground.hpp"

namespace offstage::server {

namespace {

Reply getInfo(const ServerStatus& server) {
  return contentReply("application/json", server.info());
}

Reply getSchema(const ServerStatus& /*server*/) {
  return contentReply("application/schema+json", std::string(protocol::documentSchema()));
}

Reply getOpenApi(const ServerStatus& /*server*/) {
  return contentReply("application/json",
#include "openapi.json.inc"
  );
}

Reply getMetrics(const ServerStatus& server) {
  return contentReply("text/plain; version=0.0.4; charset=utf-8", server.metricsText());
}

Reply probeReply(int status, std::string_view word) {
  Reply reply = contentReply("application/json", fmt::format("{{\"status\":\"{}\"}}\n", word));
  reply.status = status;
  return reply;
}

Reply getHealth(const ServerStatus& /*server*/) { return probeReply(200, "ok"); }

Reply getReadiness(const ServerStatus& server) {
  if (server.isDraining()) return probeReply(503, "draining");
  return server.workersAreReady() ? probeReply(200, "ready") : probeReply(503, "starting");
}

Reply getPlayground(const ServerStatus& /*server*/) { return playgroundReply(); }

constexpr std::array kServerRoutes{
    Route{"GET", "/v1/info", getInfo},
    Route{"GET", "/v1/schema", getSchema},
    Route{"GET", "/v1/openapi.json", getOpenApi},
    Route{"GET", "/metrics", getMetrics},
    Route{"GET", "/healthz", getHealth, Access::Open},
    Route{"GET", "/readyz", getReadiness, Access::Open},
    Route{"GET", "/", getPlayground, Access::Open},
    Route{"GET", "/manual/{name}", manualReply, Access::Open},
};

}  // namespace

Routes serverRoutes() { return kServerRoutes; }

}  // namespace offstage::server
