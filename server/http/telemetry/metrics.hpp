#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "server/http/clients/client_limiter.hpp"
#include "server/workers/pool/pool_status.hpp"

namespace offstage::server {

// What GET /metrics shows.
class Metrics {
 public:
  Metrics();
  ~Metrics();

  // `method` and `route` come from the table of routes and never from a client, so that the number
  // of series is bounded.
  void countRequest(std::string_view method, std::string_view route, int status, double seconds);

  // In Prometheus's text format.
  std::string text(const PoolStatus& pool, const ClientLimiter& clients) const;

 private:
  struct Requests;
  std::unique_ptr<Requests> requests_;
};

}  // namespace offstage::server
