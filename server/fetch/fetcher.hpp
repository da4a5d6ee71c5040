#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace offstage::server {

class WebUrl;

struct FetchSettings {
  std::vector<std::string> origins;           // As parseOrigin gives them.
  std::chrono::duration<double> timeout{10};  // For all of one render's URLs.
};

// What one render has used, so that many URLs cost no more than one may.
struct FetchUsage {
  int64_t bytes = 0;
  std::chrono::duration<double> time{0};
};

// Downloads from the allowed origins and no others. It keeps connections open, but no response.
class Fetcher {
 public:
  Fetcher(FetchSettings settings, int64_t maxBytes);

  // Throws AssetForbidden, LimitExceeded or FetchFailed.
  std::string fetch(std::string_view url, FetchUsage& used);

 private:
  struct Response;

  Response request(const WebUrl& url, const std::string& subject, FetchUsage& used);
  std::string decoded(std::string body, const std::string& subject, int64_t room) const;

  FetchSettings settings_;
  int64_t maxBytes_;
  std::unique_ptr<void, void (*)(void*)> curl_;  // Made at first use, which sets up TLS.
};

}  // namespace offstage::server
