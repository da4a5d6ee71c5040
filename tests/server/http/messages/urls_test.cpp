#include "server/http/messages/urls.hpp"

#include <gtest/gtest.h>

#include "tests/error_of.hpp"

namespace offstage {
namespace {

TEST(Urls, AQueryIsDecodedInOrder) {
  const RequestTarget target = parseRequestTarget("/a%20b+c?x=1+2%2B3&&flag&x=%C3%A9=&");
  EXPECT_EQ(target.path, "/a b+c");
  EXPECT_EQ(target.query, (NamedValues{{"x", "1 2+3"}, {"flag", ""}, {"x", "é="}}));
  EXPECT_EQ(parseRequestTarget("/a?").query, NamedValues());
}

TEST(Urls, CharactersThatBrowsersLeaveRawAreAccepted) {
  EXPECT_EQ(parseRequestTarget("/?a[0]={é|^`\\}").query, (NamedValues{{"a[0]", "{é|^`\\}"}}));
}

TEST(Urls, AProxysAbsoluteFormIsAccepted) {
  EXPECT_EQ(parseRequestTarget("http://localhost:1/healthz?a=b").path, "/healthz");
}

TEST(Urls, BrokenTargetsAreRefused) {
  for (const char* text : {"/?a=100%", "/?a=%zz", "/?color=#fff", "*"}) {
    EXPECT_EQ(errorOf([&] { parseRequestTarget(text); }).code, ErrorCode::BadRequest) << text;
  }
}

TEST(Urls, AListenAddressHasAHostAndAPort) {
  EXPECT_EQ(parseListenAddress("localhost:0").host, "localhost");
  EXPECT_EQ(parseListenAddress("127.0.0.1:65535").host, "127.0.0.1");
  EXPECT_EQ(parseListenAddress("[::1]:80").host, "::1");
  EXPECT_EQ(parseListenAddress("[::1]:80").port, "80");
  for (const char* text : {"", "8080", ":8080", "a:", "a:65536", "a:70000", "a:b", "http://a:1"}) {
    EXPECT_EQ(errorOf([&] { parseListenAddress(text); }).code, ErrorCode::BadRequest) << text;
  }
}

TEST(MatchPath, FindsTheNameBetweenAPrefixAndASuffix) {
  EXPECT_EQ(matchPath("/t/{name}", "/t/a/b.png"), "a/b.png");
  EXPECT_EQ(matchPath("/t/{name}/render", "/t/render/render"), "render");
  EXPECT_EQ(matchPath("/t", "/t"), "");
  for (const char* path : {"/t/render", "/t//render", "/t/a/renders", "/u/a/render", "/t"}) {
    EXPECT_EQ(matchPath("/t/{name}/render", path), std::nullopt) << path;
  }
  EXPECT_EQ(matchPath("/t", "/t/a"), std::nullopt);
}

}  // namespace
}  // namespace offstage
