#include "server/fetch/origin_version.hpp"

#include <algorithm>
#include <ctime>
#include <map>
#include <optional>
#include <sstream>

#include "protocol/base/spelling.hpp"
#include "server/base/http_date.hpp"
#include "server/base/text_values.hpp"

namespace offstage::server {
namespace {

using CacheDirectives = std::map<std::string, std::string>;

CacheDirectives directivesOf(const std::string& cacheControl) {
  CacheDirectives directives;
  std::istringstream list(toLowerAscii(cacheControl));
  for (std::string item; std::getline(list, item, ',');) {
    std::erase_if(item, [](char letter) { return letter <= ' ' || letter == '"'; });
    const size_t equals = item.find('=');
    directives.emplace(item.substr(0, equals),
                       equals == std::string::npos ? "" : item.substr(equals + 1));
  }
  return directives;
}

std::chrono::seconds secondsIn(const std::string& text) {
  constexpr int64_t kYear = int64_t{365} * 86'400;
  return std::chrono::seconds(
      std::min(kYear, parseNumber<int64_t>(text, 0, INT64_MAX).value_or(0)));
}

std::chrono::seconds freshnessOf(const CacheDirectives& directives, const std::string& age) {
  if (directives.contains("no-cache") || directives.contains("private")) return {};
  const auto limit = directives.find(directives.contains("s-maxage") ? "s-maxage" : "max-age");
  if (limit == directives.end()) return {};
  return std::max(std::chrono::seconds(0), secondsIn(limit->second) - secondsIn(age));
}

// A date has whole seconds, so a file may change again unseen within the second that it names.
bool dateIsPast(const CacheHeaders& headers) {
  const std::optional<std::time_t> modified = parseHttpDate(headers.lastModified);
  return modified && *modified < parseHttpDate(headers.date).value_or(std::time(nullptr));
}

}  // namespace

OriginVersion versionOf(std::string url, const CacheHeaders& headers) {
  const CacheDirectives directives = directivesOf(headers.cacheControl);
  if (directives.contains("no-store")) return {};
  const bool byDate = headers.entityTag.empty() && dateIsPast(headers);
  return {std::move(url), headers.entityTag, byDate ? headers.lastModified : "",
          freshnessOf(directives, headers.age)};
}

}  // namespace offstage::server
