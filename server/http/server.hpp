#pragma once

#include <cstdint>
#include <string>

#include "protocol/base/limits.hpp"
#include "server/http/access/guard.hpp"
#include "server/http/access/signed_urls.hpp"
#include "server/http/clients/client_limiter.hpp"
#include "server/sources/asset_settings.hpp"
#include "server/workers/pool/pool_settings.hpp"

namespace offstage::server {

struct ServerSettings {
  std::string listen = "127.0.0.1:8080";
  int64_t maxHeaders = 32 << 10;  // Bytes, with the request line.
  Seconds readTimeout{30};        // For a whole request, from its first byte.
  Seconds writeTimeout{30};       // For a whole response.
  Seconds idleTimeout{75};        // Longer than proxies keep a connection, so that they close it.
  bool quiet = false;             // Logs only the requests that fail with a 5xx.
  ClientLimits clients;
  GuardSettings guard;
  UrlSettings urls;
  Limits limits;
  AssetSettings assets;
  PoolSettings pool;
};

// Serves until SIGTERM or SIGINT, then finishes the requests it has accepted. Throws if it cannot
// listen or the workers cannot start.
void serve(const ServerSettings& settings);

}  // namespace offstage::server
