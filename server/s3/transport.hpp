#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace offstage::server {

using S3Deadline = std::chrono::steady_clock::time_point;

struct AwsRequest {
  std::string method = "GET";
  std::string url;                             // Sent as it is, so already encoded.
  std::map<std::string, std::string> headers;  // Names are in lower case.
  std::string_view body;
  int64_t maxBytes = 16 << 20;  // In the body of a success.
  std::stop_token stop;
  // Called in each attempt that gets a body to keep, with its size as far as that is known. It may
  // block or throw.
  std::function<void(int64_t size)> beforeBody;
};

struct AwsResponse {
  std::string header(const std::string& name) const;  // Empty if absent.
  bool succeeded() const { return status >= 200 && status < 300; }

  int status = 0;       // Zero if no whole response came.
  std::string failure;  // Why not, in libcurl's fixed words.
  bool mayPass = true;  // Whether that failure is worth another attempt.
  bool isTooLarge = false;
  std::map<std::string, std::string> headers;  // Names are in lower case.
  std::string body;
};

// Makes one HTTP request at a time for each thread that calls it, and keeps connections open. It
// follows no redirect and uses no proxy, so credentials go only where they were meant to.
class AwsTransport {
 public:
  explicit AwsTransport(std::string caBundle) : caBundle_(std::move(caBundle)) {}

  AwsResponse send(const AwsRequest& request, S3Deadline deadline);

 private:
  using Handle = std::unique_ptr<void, void (*)(void*)>;

  Handle takeHandle();

  const std::string caBundle_;
  std::mutex mutex_;
  std::vector<Handle> idle_;
};

}  // namespace offstage::server
