#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "renderer/support/stopwatch.hpp"
#include "server/base/json_log.hpp"
#include "server/handlers/route.hpp"
#include "server/http/telemetry/metrics.hpp"

namespace offstage::server {

// What the log and the metrics say of one request. It has no place for a query, a header or a body,
// which may all hold secrets.
struct RequestRecord {
  renderer::Stopwatch watch;
  std::string id;
  std::string method;
  std::string path;
  const Route* route = nullptr;
};

// Gives each request an id, a line in the log and its count in the metrics.
class RequestLog {
 public:
  // If `quiet`, only a 5xx gets a line.
  RequestLog(JsonLog& log, Metrics& metrics, bool quiet);

  // The client's own id if it is harmless in a log and a header, or else a new one.
  std::string idFor(std::string_view offered);
  void add(RequestRecord& request, int status, std::string_view responseBody);

 private:
  JsonLog& log_;
  Metrics& metrics_;
  bool quiet_;
  std::string idPrefix_;  // Random, to tell replicas and restarts apart.
  uint64_t idCount_ = 0;
};

}  // namespace offstage::server
