#pragma once

#include <chrono>
#include <string>

namespace offstage::server {

// The headers of a response that say whether it may be kept. Each is empty if it was not sent.
struct CacheHeaders {
  std::string entityTag;
  std::string lastModified;
  std::string date;
  std::string cacheControl;
  std::string age;
};

// How to ask an origin whether a file has changed.
struct OriginVersion {
  bool canRevalidate() const { return !entityTag.empty() || !lastModified.empty(); }

  std::string url;  // Where the redirects ended. Neither validator means anything elsewhere.
  std::string entityTag;
  std::string lastModified;
  std::chrono::seconds freshFor{0};  // For how long the origin says that it need not be asked.
};

// Holds nothing if the response may not be kept.
OriginVersion versionOf(std::string url, const CacheHeaders& headers);

}  // namespace offstage::server
