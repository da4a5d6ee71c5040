#include "server/s3/transport.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <new>
#include <utility>

#include "protocol/base/scanner.hpp"
#include "protocol/base/spelling.hpp"
#include "server/base/text_values.hpp"
#include "server/fetch/libcurl.hpp"

namespace offstage::server {
namespace {

// Either ends one attempt, and leaves time for another.
constexpr long kConnectSeconds = 4;
constexpr long kStallSeconds = 8;

struct AwsReceiver {
  static size_t takeHeader(const char* bytes, size_t /*one*/, size_t count, void* self) noexcept {
    AwsResponse& response = static_cast<AwsReceiver*>(self)->response;
    Scanner line({bytes, count});
    if (line.take("HTTP/")) {
      line.takeUntil(" ");
      line.skipSpaces();
      response.status = static_cast<int>(line.takeNumber().value_or(0));
      response.headers.clear();  // Those of a 100 Continue.
      return count;
    }
    const std::string name = toLowerAscii(line.takeUntil(":"));
    if (line.take(":")) response.headers[name] = withoutOuterSpaces(line.rest());
    return count;
  }

  static size_t takeBody(const char* bytes, size_t /*one*/, size_t count, void* self) noexcept {
    AwsReceiver& receiver = *static_cast<AwsReceiver*>(self);
    try {
      if (receiver.append({bytes, count})) return count;
    } catch (...) {
      receiver.thrown = std::current_exception();
    }
    return CURL_WRITEFUNC_ERROR;
  }

  static int isStopped(void* self, curl_off_t, curl_off_t, curl_off_t, curl_off_t) noexcept {
    return static_cast<AwsReceiver*>(self)->request.stop.stop_requested() ? 1 : 0;
  }

  bool append(std::string_view bytes) {
    constexpr int64_t kMostErrorBytes = 1 << 20;
    const bool isFirst = response.body.empty();
    int64_t size = std::ssize(response.body) + std::ssize(bytes);
    if (isFirst)
      size = parseNumber(response.header("content-length"), size, INT64_MAX).value_or(size);
    response.isTooLarge = size > (response.succeeded() ? request.maxBytes : kMostErrorBytes);
    if (response.isTooLarge) return false;
    if (isFirst && response.succeeded() && request.beforeBody) request.beforeBody(size);
    response.body.reserve(size);
    response.body.append(bytes);
    return true;
  }

  const AwsRequest& request;
  AwsResponse response;
  std::exception_ptr thrown;  // It must not pass through libcurl.
};

using CurlLines = std::unique_ptr<curl_slist, void (*)(curl_slist*)>;

CurlLines headerLinesOf(const AwsRequest& request) {
  CurlLines lines(nullptr, libcurl().slistFreeAll);
  for (const auto& [name, value] : request.headers) {
    curl_slist* longer =
        libcurl().slistAppend(lines.get(), fmt::format("{}: {}", name, value).c_str());
    if (longer == nullptr) throw std::bad_alloc();
    if (!lines) lines.reset(longer);
  }
  return lines;
}

void setMethodAndBody(CURL* curl, const AwsRequest& request) {
  const auto set = libcurl().easySetopt;
  if (request.method == "HEAD") set(curl, CURLOPT_NOBODY, 1L);
  if (request.method == "PUT" || request.method == "POST") {
    set(curl, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body.size()));
    // With a null pointer, libcurl would read standard input.
    set(curl, CURLOPT_POSTFIELDS, request.body.empty() ? "" : request.body.data());
  }
  set(curl, CURLOPT_CUSTOMREQUEST, request.method.c_str());
}

bool isLastingFailure(CURLcode result) {
  return result == CURLE_PEER_FAILED_VERIFICATION || result == CURLE_SSL_CACERT_BADFILE ||
         result == CURLE_URL_MALFORMAT || result == CURLE_UNSUPPORTED_PROTOCOL;
}

}  // namespace

std::string AwsResponse::header(const std::string& name) const {
  const auto found = headers.find(name);
  return found != headers.end() ? found->second : "";
}

AwsResponse AwsTransport::send(const AwsRequest& request, S3Deadline deadline) {
  using std::chrono::milliseconds;
  const auto timeLeft = std::chrono::ceil<milliseconds>(deadline - S3Deadline::clock::now());
  Handle handle = takeHandle();
  CURL* curl = handle.get();
  const CurlLines lines = headerLinesOf(request);
  AwsReceiver receiver{request};

  const auto set = libcurl().easySetopt;
  set(curl, CURLOPT_URL, request.url.c_str());
  set(curl, CURLOPT_PATH_AS_IS, 1L);
  set(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  set(curl, CURLOPT_HTTP_VERSION, static_cast<long>(CURL_HTTP_VERSION_1_1));
  set(curl, CURLOPT_PROXY, "");
  set(curl, CURLOPT_USERAGENT, "offstage");
  set(curl, CURLOPT_HTTPHEADER, lines.get());
  set(curl, CURLOPT_NOSIGNAL, 1L);
  set(curl, CURLOPT_QUICK_EXIT, 1L);  // Does not wait for a name lookup that hangs.
  set(curl, CURLOPT_CONNECTTIMEOUT, kConnectSeconds);
  set(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  set(curl, CURLOPT_LOW_SPEED_TIME, kStallSeconds);
  // To libcurl, a time of zero is no limit.
  set(curl, CURLOPT_TIMEOUT_MS, std::clamp<long>(timeLeft.count(), 1, INT32_MAX));
  set(curl, CURLOPT_HEADERFUNCTION, &AwsReceiver::takeHeader);
  set(curl, CURLOPT_HEADERDATA, &receiver);
  set(curl, CURLOPT_WRITEFUNCTION, &AwsReceiver::takeBody);
  set(curl, CURLOPT_WRITEDATA, &receiver);
  set(curl, CURLOPT_NOPROGRESS, 0L);
  set(curl, CURLOPT_XFERINFOFUNCTION, &AwsReceiver::isStopped);
  set(curl, CURLOPT_XFERINFODATA, &receiver);
  if (!caBundle_.empty()) set(curl, CURLOPT_CAINFO, caBundle_.c_str());
  setMethodAndBody(curl, request);
  const CURLcode result = libcurl().easyPerform(curl);
  libcurl().easyReset(curl);
  {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(handle));
  }

  if (receiver.thrown) std::rethrow_exception(receiver.thrown);
  if (result == CURLE_OK || receiver.response.isTooLarge) return std::move(receiver.response);
  return {.failure = libcurl().easyStrerror(result), .mayPass = !isLastingFailure(result)};
}

AwsTransport::Handle AwsTransport::takeHandle() {
  const std::scoped_lock lock(mutex_);
  if (idle_.empty()) idle_.emplace_back(libcurl().easyInit(), libcurl().easyCleanup);
  Handle handle = std::move(idle_.back());
  idle_.pop_back();
  if (!handle) throw std::bad_alloc();
  return handle;
}

}  // namespace offstage::server
