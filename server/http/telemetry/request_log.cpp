#include "server/http/telemetry/request_log.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "server/base/hex_text.hpp"

namespace offstage::server {
namespace {

// The start of `text`, as far as it has only ASCII letters, digits and `others`.
std::string_view plainStartOf(std::string_view text, std::string_view others, size_t longest) {
  text = text.substr(0, longest);
  const auto isPlain = [&](unsigned char letter) {
    return (letter < 0x80 && std::isalnum(letter)) || others.find(letter) != std::string_view::npos;
  };
  return {text.begin(), std::ranges::find_if_not(text, isPlain)};
}

}  // namespace

RequestLog::RequestLog(JsonLog& log, Metrics& metrics, bool quiet)
    : log_(log), metrics_(metrics), quiet_(quiet), idPrefix_(randomHex(2)) {}

std::string RequestLog::idFor(std::string_view offered) {
  if (!offered.empty() && plainStartOf(offered, "._:=+/-", 128) == offered) {
    return std::string(offered);
  }
  return fmt::format("{}-{}", idPrefix_, ++idCount_);
}

void RequestLog::add(RequestRecord& request, int status, std::string_view responseBody) {
  const double ms = request.watch.lap();
  const Route* route = request.route;
  metrics_.countRequest(route ? route->method : "none", route ? route->path : "none", status,
                        ms / 1000);
  const bool failed = status >= 500;
  if (quiet_ && !failed) return;
  // A query whose ? was mistyped or escaped becomes part of the path. It may hold secrets, so the
  // path is cut at the first character that no name has.
  log_.write(
      failed ? LogLevel::Error : LogLevel::Info, "request",
      fmt::format(
          R"(,"requestId":"{}","method":"{}","path":"{}","status":{},"bytes":{},"ms":{:.3f}{})",
          request.id, plainStartOf(request.method, "-", 16),
          plainStartOf(request.path, "/._@-", 300), status, responseBody.size(), ms,
          status >= 400 ? problemMembers(responseBody) : ""));
}

}  // namespace offstage::server
