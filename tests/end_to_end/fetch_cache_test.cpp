#include <csignal>

#include "tests/end_to_end/harness/asset_fixtures.hpp"
#include "tests/end_to_end/harness/metrics.hpp"
#include "tests/end_to_end/harness/mock_origin.hpp"

namespace offstage {
namespace {

using testing::ElementsAre;

class FetchCache : public testing::Test {
 protected:
  TestServer start(std::vector<std::string> flags = {}) const {
    flags.insert(flags.end(), {"--fetch-origin", origin.url(), "--store", folder / "store"});
    return TestServer(flags);
  }
  Rgba8 show(const TestServer& server, const std::string& target) const {
    return colorOf(server.render(showing(origin.url(target))));
  }
  void serveDated(const std::string& body, const std::string& modified, const std::string& now) {
    const std::string day = "Sun, 06 Nov 1994 ";
    origin.serveUnless(
        "/a", fmt::format("If-Modified-Since: {}{} GMT", day, modified), body,
        fmt::format("Last-Modified: {0}{1} GMT\r\nDate: {0}{2} GMT\r\n", day, modified, now));
  }

  const std::string red = pngOfOnePixel(kRed);
  const std::string blue = pngOfOnePixel(kBlue);
  MockOrigin origin;
  TempFolder folder;
};

TEST_F(FetchCache, AsksEachTimeButDownloadsAndDecodesAVersionOnce) {
  const TestServer server = start();
  origin.serveTagged("/a", red, R"("1")", "Cache-Control: max-age=600\r\n");
  for (int i = 0; i < 3; ++i) EXPECT_EQ(show(server, "/a"), kRed);
  EXPECT_EQ(metricOf(server, R"(cache_misses_total{cache="images"})"), 1);
  origin.serveTagged("/a", blue, R"(W/"2")");
  for (int i = 0; i < 2; ++i) EXPECT_EQ(show(server, "/a"), kBlue);
  origin.answer("/a", responseText(404, ""));
  EXPECT_EQ(server.render(showing(origin.url("/a"))).status, 502);
  EXPECT_THAT(origin.statuses(), ElementsAre(200, 304, 304, 200, 304, 404));
}

TEST_F(FetchCache, TrustsADateOnlyOnceItsSecondHasPassed) {
  const TestServer server = start();
  serveDated(red, "08:00:00", "08:00:00");
  EXPECT_EQ(show(server, "/a"), kRed);
  serveDated(blue, "08:00:00", "08:00:01");
  for (int i = 0; i < 2; ++i) EXPECT_EQ(show(server, "/a"), kBlue);
  serveDated(red, "08:00:05", "08:00:09");
  EXPECT_EQ(show(server, "/a"), kRed);
  EXPECT_THAT(origin.statuses(), ElementsAre(200, 200, 304, 200));
}

TEST_F(FetchCache, ATagCountsOnlyWhereTheRedirectsEndedBefore) {
  const TestServer server = start();
  origin.serveTagged("/red", red, R"("1")");
  origin.serveTagged("/blue", blue, R"("1")");
  origin.redirect("/a", "/red");
  for (int i = 0; i < 2; ++i) EXPECT_EQ(show(server, "/a"), kRed);
  origin.redirect("/a", "/blue");
  EXPECT_EQ(show(server, "/a"), kBlue);
  EXPECT_THAT(origin.statuses(), ElementsAre(302, 200, 302, 304, 302, 200));
}

TEST_F(FetchCache, TrustsMaxAgeOnlyAsFarAsTheFlagAndTheOriginAllow) {
  const TestServer server = start({"--trust-max-age"});
  const std::pair<std::string, std::vector<int>> cases[] = {
      {"public, MAX-AGE=600", {200}},          {"max-age=0, s-maxage=600", {200}},
      {"max-age=600\r\nAge: 600", {200, 304}}, {"max-age=600, no-cache", {200, 304}},
      {"max-age=600, private", {200, 304}},    {"max-age=soon", {200, 304}},
      {"max-age=600, no-store", {200, 200}}};
  for (const auto& [control, statuses] : cases) {
    const size_t before = origin.statuses().size();
    const std::string target = fmt::format("/{}", before);
    origin.serveTagged(target, red, R"("1")", "Cache-Control: " + control + "\r\n");
    for (int i = 0; i < 2; ++i) EXPECT_EQ(show(server, target), kRed);
    const std::vector<int> all = origin.statuses();
    EXPECT_EQ(std::vector(all.begin() + before, all.end()), statuses) << control;
  }
  origin.serveTagged("/blue", blue, R"("1")", "Cache-Control: max-age=600\r\n");
  origin.redirect("/moving", "/blue");
  EXPECT_EQ(show(server, "/moving"), kBlue);
  origin.redirect("/moving", "/0");
  EXPECT_EQ(show(server, "/moving"), kRed);
}

TEST_F(FetchCache, DropsWhatWasUsedLongestAgo) {
  const TestServer server = start({"--fetch-cache-bytes", "25000"});
  for (const char* target : {"/a", "/b", "/c"}) {
    origin.serveTagged(target, red + std::string(10'000, '\0'), R"("1")");
  }
  for (const char* target : {"/a", "/b", "/a", "/c", "/a", "/b"}) show(server, target);
  EXPECT_THAT(origin.statuses(), ElementsAre(200, 200, 304, 200, 304, 200));
}

TEST_F(FetchCache, Our304DownloadsNothingEvenOnANewWorker) {
  TestServer server = start();
  origin.serveTagged("/a", red, R"("1")");
  server.connect().put("/v1/templates/t", showing(origin.url("/a")));
  const std::string url = "/v1/templates/t/render";
  const std::string tag = server.connect().get(url).headers.at("ETag");
  const std::string again = requestText("GET", url, "", "If-None-Match: " + tag + "\r\n");
  EXPECT_EQ(server.connect().exchange(again).status, 304);
  ::kill(server.process().children().at(0), SIGKILL);
  server.waitForLog("replacing a worker");
  EXPECT_EQ(server.connect().exchange(again).status, 304);
  origin.serveTagged("/a", blue, R"("2")");
  EXPECT_EQ(colorOf(server.connect().exchange(again)), kBlue);
  EXPECT_THAT(origin.statuses(), ElementsAre(200, 304, 304, 200));
}

}  // namespace
}  // namespace offstage
