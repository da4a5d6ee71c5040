#include "server/playground/playground.hpp"

#include <fmt/core.h>

#include <array>
#include <string>

#include "protocol/base/assert.hpp"
#include "renderer/support/base64.hpp"
#include "server/base/sha256.hpp"

namespace offstage::server {
namespace {

using std::string_view_literals::operator""sv;

constexpr std::string_view kPlayground =
#include "playground.inc"
    ;

struct ManualPage {
  std::string_view name;
  std::string_view html;
};

constexpr std::array kManual{
#include "manual.inc"
};

// How a policy names the content of an inline element.
std::string hashSource(std::string_view page, std::string_view startTag, std::string_view endTag) {
  OFFSTAGE_ASSERT(page.find(startTag) != std::string_view::npos);
  const size_t start = page.find(startTag) + startTag.size();
  const std::string_view content = page.substr(start, page.find(endTag, start) - start);
  return fmt::format("'sha256-{}'", renderer::encodeBase64(sha256Of(content)));
}

// `alsoAllowed` is directives, each ended by "; ".
Reply pageReply(std::string_view page, std::string_view alsoAllowed) {
  Reply reply = contentReply("text/html; charset=utf-8", std::string(page));
  reply.headers.emplace_back(
      "Content-Security-Policy",
      fmt::format("default-src 'none'; {}style-src {}; img-src data:; base-uri 'none'; "
                  "form-action 'none'; frame-ancestors 'none'; "
                  "require-trusted-types-for 'script'; trusted-types 'none'",
                  alsoAllowed, hashSource(page, "<style>", "</style>")));
  reply.headers.emplace_back("Cache-Control", "no-cache");
  return reply;
}

}  // namespace

Reply playgroundReply() {
  static const std::string kAllowed =
      fmt::format("script-src {}; connect-src 'self'; ",
                  hashSource(kPlayground, R"(<script type="module">)", "</script>"));
  return pageReply(kPlayground, kAllowed);
}

Reply manualReply(std::string_view name) {
  std::string names;
  for (const ManualPage& page : kManual) {
    if (page.name == name) return pageReply(page.html, "");
    names.append(names.empty() ? "" : ", ").append(page.name);
  }
  return problemReply({ErrorCode::NotFound,
                       fmt::format("the manual has no page {}; pages: {}", quote(name), names)});
}

}  // namespace offstage::server
