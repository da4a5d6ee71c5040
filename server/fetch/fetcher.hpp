#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/base/error.hpp"
#include "server/fetch/web_client.hpp"

namespace offstage::server {

struct Fetched {
  std::optional<std::string> body;  // Absent if the known version is still the current one.
  OriginVersion version;
};

// Downloads from where its guard allows, and nowhere else. It keeps connections open, but no
// response. Calls block, and any thread may make them.
class Fetcher {
 public:
  // Throws for a URL that may not be called. `subject` names the URL in messages.
  using Guard = std::function<void(const WebUrl& url, std::string_view subject)>;

  explicit Fetcher(Guard guard) : guard_(std::move(guard)) {}

  // `known` may be null. Throws AssetForbidden, LimitExceeded, FetchFailed or NoRoom.
  Fetched fetch(std::string_view url, const std::string& subject, const OriginVersion* known,
                const DownloadBounds& bounds);

 private:
  WebResponse request(const WebUrl& url, const OriginVersion* known, const DownloadBounds& bounds);

  Guard guard_;
  std::mutex mutex_;
  std::vector<WebClient> idle_;
};

// Throws AssetForbidden unless `url` is on one of `origins`.
void checkOrigin(const WebUrl& url, std::string_view subject,
                 const std::vector<std::string>& origins);

Error fetchError(std::string_view subject, std::string_view reason,
                 std::optional<int> originStatus = {});
Error tooLargeToFetch(std::string_view subject, int64_t maxBytes);

// Undoes a Content-Encoding. Throws LimitExceeded or FetchFailed.
std::string decodedBody(std::string body, const std::string& codings, std::string_view subject,
                        int64_t maxBytes);

}  // namespace offstage::server
