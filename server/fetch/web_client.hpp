#pragma once

#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>

#include "server/fetch/byte_room.hpp"
#include "server/fetch/origin_version.hpp"
#include "server/fetch/web_url.hpp"

namespace offstage::server {

// What bounds one download.
struct DownloadBounds {
  int64_t maxBytes;
  ByteLease& lease;
  std::stop_token stop;
};

struct WebResponse {
  bool tooLarge = false;
  std::string failure;  // Why there is no whole response, or empty.
  int status = 0;
  std::string redirect;  // Absolute, or empty.
  std::string codings;
  CacheHeaders cache;
  std::string body;
};

// Makes one GET at a time, and keeps its connection open for the next.
class WebClient {
 public:
  WebClient();

  // Conditional if `known` is given. It follows no redirect. Throws NoRoom.
  WebResponse get(const WebUrl& url, const OriginVersion* known, const DownloadBounds& bounds);

 private:
  int transfer(const std::stop_token& stop);
  std::string header(const char* name) const;

  std::unique_ptr<void, void (*)(void*)> easy_;
  std::unique_ptr<void, void (*)(void*)> multi_;  // Lets another thread end a transfer at once.
};

}  // namespace offstage::server
