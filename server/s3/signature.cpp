#include "server/s3/signature.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <cctype>

#include "protocol/base/scanner.hpp"
#include "server/base/sha256.hpp"

namespace offstage::server {

std::string awsEncoded(std::string_view text, std::string_view kept) {
  constexpr std::string_view kUnreserved = "-._~";
  std::string encoded;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if ((byte < 0x80 && std::isalnum(byte) != 0) || kUnreserved.find(letter) != kUnreserved.npos ||
        kept.find(letter) != kept.npos) {
      encoded += letter;
    } else {
      encoded += fmt::format("%{:02X}", byte);
    }
  }
  return encoded;
}

void signForS3(AwsRequest& request, const AwsKeys& keys, std::string_view region, std::time_t now) {
  Scanner url(request.url);
  url.takeUntil(":");
  url.take("://");
  const std::string_view host = url.takeUntil("/");
  const std::string_view path = url.takeUntil("?");
  url.take("?");

  const std::string time = fmt::format("{:%Y%m%dT%H%M%SZ}", fmt::gmtime(now));
  const std::string bodyHash = inHex(sha256Of(request.body));
  request.headers["host"] = host;
  request.headers["x-amz-content-sha256"] = bodyHash;
  request.headers["x-amz-date"] = time;
  if (!keys.sessionToken.empty()) request.headers["x-amz-security-token"] = keys.sessionToken;

  std::string lines;
  std::string names;
  for (const auto& [name, value] : request.headers) {
    lines += fmt::format("{}:{}\n", name, value);
    names += (names.empty() ? "" : ";") + name;
  }
  const std::string canonical = fmt::format("{}\n{}\n{}\n{}\n{}\n{}", request.method, path,
                                            url.rest(), lines, names, bodyHash);

  const std::string scope = fmt::format("{}/{}/s3/aws4_request", time.substr(0, 8), region);
  std::string key = "AWS4" + keys.secret;
  for (Scanner parts(scope); !parts.atEnd(); parts.skip(1))
    key = hmacSha256Of(key, parts.takeUntil("/"));
  const std::string signature = hmacSha256Of(
      key, fmt::format("AWS4-HMAC-SHA256\n{}\n{}\n{}", time, scope, inHex(sha256Of(canonical))));
  request.headers["authorization"] =
      fmt::format("AWS4-HMAC-SHA256 Credential={}/{}, SignedHeaders={}, Signature={}", keys.keyId,
                  scope, names, inHex(signature));
}

}  // namespace offstage::server
