#include "server/fetch/web_url.hpp"

#include <gtest/gtest.h>

#include "protocol/base/error.hpp"
#include "tests/namespaces.hpp"

namespace offstage {
namespace {

// These only parse text: nothing is looked up or called.
TEST(WebUrl, AnOriginHasOneSpelling) {
  EXPECT_EQ(parseOrigin("HTTPS://CDN.invalid/"), "https://cdn.invalid:443");
  EXPECT_EQ(parseOrigin("http://cdn.invalid"), "http://cdn.invalid:80");
  EXPECT_EQ(WebUrl("https://cdn.invalid:443/a?b").origin(), "https://cdn.invalid:443");
  EXPECT_EQ(WebUrl("http://a.invalid#@cdn.invalid").origin(), "http://a.invalid:80");
}

TEST(WebUrl, AnOriginIsNoMoreAndNoLess) {
  for (const char* text : {"", "*", "cdn.invalid", "ftp://cdn.invalid", "https://*.invalid",
                           "https://", "https://cdn.invalid/bucket", "https://cdn.invalid?a",
                           "https://me@cdn.invalid", "https://cdn.invalid:99999"}) {
    EXPECT_THROW(parseOrigin(text), Error) << text;
  }
}

TEST(WebUrl, MessagesShowNoSecrets) {
  EXPECT_EQ(withoutSecrets("https://me:pass@a.invalid/b@2x?sig=1"), "https://a.invalid/b@2x");
  EXPECT_EQ(withoutSecrets("https://a.invalid/b@2x#c"), "https://a.invalid/b@2x");
}

}  // namespace
}  // namespace offstage
