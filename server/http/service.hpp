#pragma once

#include <string>

#include "server/base/info.hpp"
#include "server/base/json_log.hpp"
#include "server/handlers/route.hpp"
#include "server/http/access/guard.hpp"
#include "server/http/clients/client_limiter.hpp"
#include "server/http/server.hpp"
#include "server/http/telemetry/metrics.hpp"
#include "server/http/telemetry/request_log.hpp"
#include "server/workers/pool/store_jobs.hpp"
#include "server/workers/pool/worker_pool.hpp"

namespace offstage::server {

// What the connections of one server share.
struct Service : ServerStatus {
  Service(const ServerSettings& serverSettings, WorkerPool& workers, StoreJobs& storeJobs,
          JsonLog& log, const Guard& accessGuard, const ClientLimits& clientLimits)
      : settings(serverSettings),
        pool(workers),
        store(storeJobs),
        guard(accessGuard),
        clients(clientLimits),
        requests(log, metrics, serverSettings.quiet) {}

  bool isDraining() const override { return draining; }
  bool workersAreReady() const override { return pool.ready(); }
  std::string info() const override {
    return infoJson(pool.device(), settings.pool.workers, settings.limits);
  }
  std::string metricsText() const override {
    PoolStatus status = pool.status();
    store.addTo(status);
    return metrics.text(status, clients);
  }

  const ServerSettings& settings;
  WorkerPool& pool;
  StoreJobs& store;
  const Guard& guard;
  ClientLimiter clients;
  Metrics metrics;
  RequestLog requests;
  bool draining = false;  // It has been told to stop, and finishes the requests that it has.
};

}  // namespace offstage::server
