#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "renderer/support/stopwatch.hpp"
#include "server/handlers/job.hpp"

namespace offstage::server {

struct Route;
struct Service;

class RequestIds {
 public:
  RequestIds();

  // The client's own id if it is harmless in a log and a header, or else a new one.
  std::string take(std::string_view offered);

 private:
  uint64_t run_;  // Tells replicas and restarts apart.
  uint64_t count_ = 0;
};

// What the log and the metrics say of one request. It has no place for a query, a header or a body,
// which may all hold secrets.
struct RequestRecord {
  void finish(const Reply& reply, Service& service);

  renderer::Stopwatch watch;
  std::string id;
  std::string method;
  std::string path;
  const Route* route = nullptr;
};

}  // namespace offstage::server
