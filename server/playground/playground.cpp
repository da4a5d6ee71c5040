#include "server/playground/playground.hpp"

#include <fmt/core.h>
#include <openssl/sha.h>

#include <string>
#include <string_view>

#include "protocol/base/assert.hpp"
#include "renderer/support/base64.hpp"

namespace offstage::server {
namespace {

constexpr std::string_view kPage =
#include "page.html.inc"
    ;

// How a policy names the content of an inline element.
std::string hashSource(std::string_view startTag, std::string_view endTag) {
  OFFSTAGE_ASSERT(kPage.find(startTag) != std::string_view::npos);
  const size_t start = kPage.find(startTag) + startTag.size();
  const std::string_view content = kPage.substr(start, kPage.find(endTag, start) - start);
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  SHA256(reinterpret_cast<const unsigned char*>(content.data()), content.size(),
         reinterpret_cast<unsigned char*>(digest.data()));
  return fmt::format("'sha256-{}'", renderer::encodeBase64(digest));
}

}  // namespace

Reply playgroundReply() {
  static const std::string kPolicy = fmt::format(
      "default-src 'none'; script-src {}; style-src {}; img-src data:; connect-src 'self'; "
      "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
      "require-trusted-types-for 'script'; trusted-types 'none'",
      hashSource(R"(<script type="module">)", "</script>"), hashSource("<style>", "</style>"));
  Reply reply = contentReply("text/html; charset=utf-8", std::string(kPage));
  reply.headers.emplace_back("Content-Security-Policy", kPolicy);
  reply.headers.emplace_back("Cache-Control", "no-cache");
  return reply;
}

}  // namespace offstage::server
