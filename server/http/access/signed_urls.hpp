#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "server/http/messages/urls.hpp"

namespace offstage::server {

// How the server treats a URL that renders a template.
struct UrlSettings {
  std::vector<std::string> signingKeys;  // Any may match. With none, a URL needs no signature.
  int64_t maxAge = 3600;                 // Seconds for which a picture may be cached.
};

// The path and query in the form that is signed, and then `sig`. An older `sig` is dropped.
std::string signTarget(const RequestTarget& target, std::string_view key);

// Throws BadSignature or UrlExpired, or else returns the Cache-Control of the picture. `now` is in
// Unix seconds.
std::string checkSignedUrl(const RequestTarget& target, const UrlSettings& settings, int64_t now);

}  // namespace offstage::server
