#include "server/fetch/web_url.hpp"

#include <fmt/core.h>

#include "protocol/base/error.hpp"
#include "protocol/base/spelling.hpp"
#include "server/fetch/libcurl.hpp"

namespace offstage::server {
namespace {

// Empty if the URL has no such part.
std::string partOf(CURLU* url, CURLUPart part) {
  char* text = nullptr;
  if (libcurl().urlGet(url, part, &text, CURLU_DEFAULT_PORT) != CURLUE_OK) return {};
  const std::unique_ptr<char, void (*)(void*)> owner(text, libcurl().free);
  return text;
}

[[noreturn]] void refuseUrl(std::string_view text, std::string_view reason) {
  throw Error(ErrorCode::AssetForbidden, fmt::format("{} is not a URL that can be fetched: {}",
                                                     quote(withoutSecrets(text)), reason));
}

}  // namespace

bool isWebUrl(std::string_view text) {
  const std::string start = toLowerAscii(text.substr(0, 8));
  return start.starts_with("http://") || start.starts_with("https://");
}

std::string withoutSecrets(std::string_view url) {
  std::string shown(url.substr(0, url.find_first_of("?#")));
  if (const size_t slashes = shown.find("//"); slashes != std::string::npos) {
    const size_t host = slashes + 2;
    const size_t at = shown.rfind('@', shown.find('/', host));
    if (at != std::string::npos && at >= host) shown.erase(host, at + 1 - host);
  }
  return shown;
}

WebUrl::WebUrl(std::string_view text) : url_(libcurl().url(), libcurl().urlCleanup) {
  if (!isWebUrl(text)) refuseUrl(text, "it must start with http:// or https://");
  if (text.find('\0') != std::string_view::npos) refuseUrl(text, "it holds a NUL character");
  // People paste URLs as a browser shows them, with spaces and letters beyond ASCII.
  const CURLUcode result = libcurl().urlSet(handle(), CURLUPART_URL, std::string(text).c_str(),
                                            CURLU_ALLOW_SPACE | CURLU_URLENCODE);
  if (result != CURLUE_OK) refuseUrl(text, libcurl().urlStrerror(result));
  if (!partOf(handle(), CURLUPART_USER).empty() || !partOf(handle(), CURLUPART_PASSWORD).empty()) {
    refuseUrl(text, "it holds a user name or password");
  }
}

std::string WebUrl::origin() const {
  return toLowerAscii(fmt::format("{}://{}:{}", partOf(handle(), CURLUPART_SCHEME),
                                  partOf(handle(), CURLUPART_HOST),
                                  partOf(handle(), CURLUPART_PORT)));
}

std::string WebUrl::path() const { return partOf(handle(), CURLUPART_PATH); }

bool WebUrl::isOnlyOrigin() const {
  return partOf(handle(), CURLUPART_PATH) == "/" && partOf(handle(), CURLUPART_QUERY).empty() &&
         partOf(handle(), CURLUPART_FRAGMENT).empty();
}

std::string parseOrigin(std::string_view text) {
  const WebUrl url(text);
  if (url.isOnlyOrigin() && text.find('*') == std::string_view::npos) return url.origin();
  throw Error(ErrorCode::BadRequest,
              fmt::format("{} is not an origin: it has a path, a query or a *", quote(text)));
}

}  // namespace offstage::server
