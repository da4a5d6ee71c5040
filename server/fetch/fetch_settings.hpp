#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace offstage::server {

struct FetchSettings {
  std::vector<std::string> origins;           // As parseOrigin gives them.
  std::chrono::duration<double> timeout{10};  // For all of one render's URLs.
  int64_t maxFetches = 64;                    // At one time, from one origin.
  int64_t maxBytes = 256 << 20;               // On their way, or waiting for their render.
  int64_t cacheBytes = 128 << 20;
  bool trustMaxAge = false;
};

}  // namespace offstage::server
