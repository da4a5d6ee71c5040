#pragma once

#include <memory>
#include <string>
#include <string_view>

struct Curl_URL;

namespace offstage::server {

// Whether `text` starts as an http or https URL does, in any letter case.
bool isWebUrl(std::string_view text);

// For messages: a query may hold a signature, and what precedes the host a password.
std::string withoutSecrets(std::string_view url);

// An http or https URL, parsed once by libcurl: the host that is checked is the host that is
// called.
class WebUrl {
 public:
  // Throws AssetForbidden for any other text, and for a URL with a user name or password.
  explicit WebUrl(std::string_view text);

  // As in "https://example.com:443": in lower case, and always with a port.
  std::string origin() const;
  // Still encoded, but with "." and ".." resolved.
  std::string path() const;
  // Whether there is no path, query or fragment.
  bool isOnlyOrigin() const;
  Curl_URL* handle() const { return url_.get(); }

 private:
  std::unique_ptr<Curl_URL, void (*)(Curl_URL*)> url_;
};

// Reads a value of --fetch-origin into the form of WebUrl::origin(). Throws if it is none.
std::string parseOrigin(std::string_view text);

}  // namespace offstage::server
