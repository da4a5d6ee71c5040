#include <fmt/core.h>

#include <algorithm>

#include "tests/end_to_end/harness/checks.hpp"
#include "tests/end_to_end/harness/metrics.hpp"
#include "tests/end_to_end/harness/mock_origin.hpp"
#include "tests/end_to_end/harness/test_server.hpp"

namespace offstage {
namespace {

using testing::ElementsAre;

TEST(FallbackUrl, IsFetchedOnlyWhenNeededAndNotCachedInPlaceOfTheFile) {
  MockOrigin origin;
  origin.serve("/spare", pngOfOnePixel(kBlue));
  const TestServer server({"--fetch-origin", origin.url()});
  server.connect().put("/v1/templates/t", fmt::format(R"({{"width": 1, "height": 1,
      "scene": {{"type": "image", "src": "{}", "fallback": "{}"}}}})",
                                                      origin.url("/own"), origin.url("/spare")));
  const auto get = [&](const std::string& tag) {
    return server.connect().exchange(
        requestText("GET", "/v1/templates/t/render", {}, "If-None-Match: " + tag + "\r\n"));
  };
  const Response first = get("\"none\"");
  EXPECT_EQ(pixelOf(first.body, 0, 0), kBlue);
  EXPECT_EQ(first.headers.at("Offstage-Warnings"), "1");
  EXPECT_EQ(first.headers.at("Cache-Control"), "no-cache");
  EXPECT_THAT(origin.targets(), ElementsAre("/own", "/spare"));
  const Response second = get(first.headers.at("ETag"));
  EXPECT_EQ(second.status, 304);
  EXPECT_EQ(second.headers.at("Cache-Control"), "no-cache");

  origin.serve("/own", pngOfOnePixel(kRed));
  const auto spares = std::ranges::count(origin.targets(), "/spare");
  const Response third = get(first.headers.at("ETag"));
  EXPECT_EQ(pixelOf(third.body, 0, 0), kRed);
  EXPECT_EQ(third.headers.at("Cache-Control"), "max-age=3600");
  EXPECT_EQ(std::ranges::count(origin.targets(), "/spare"), spares);
}

TEST(FallbackUrl, NeedsNoRenderForA304OnceTheFileHasCome) {
  const TestServer server({"--workers", "1"});
  server.connect().put("/v1/assets/spare", pngOfOnePixel(kBlue));
  server.connect().put("/v1/templates/t", R"({"width": 1, "height": 1,
      "scene": {"type": "image", "src": "store:own", "fallback": "store:spare"}})");
  const std::string old = server.connect().get("/v1/templates/t/render").headers.at("ETag");
  server.connect().put("/v1/assets/own", pngOfOnePixel(kRed));
  const std::string tag = server.connect().get("/v1/templates/t/render").headers.at("ETag");

  const auto timeEncoding = [&] {
    return metricOf(server, R"(stage_seconds_total{stage="encode"})");
  };
  const double before = timeEncoding();
  ASSERT_GT(before, 0);
  for (const std::string& tags : {tag, "W/" + tag, fmt::format("{}, {}", old, tag)}) {
    const Response response = server.connect().exchange(
        requestText("GET", "/v1/templates/t/render", {}, "If-None-Match: " + tags + "\r\n"));
    EXPECT_EQ(response.status, 304) << tags;
    EXPECT_EQ(response.headers.at("ETag"), tag) << tags;
    EXPECT_EQ(timeEncoding(), before) << tags;
  }
}

TEST(FallbackUrl, TakesOnlyAnAssetParam) {
  const TestServer server;
  const Response response = server.connect().put("/v1/templates/t", R"({"width": 1, "height": 1,
      "params": {"p": "string"}, "scene": {"type": "image", "src": "a", "fallback": "{{p}}"}})");
  EXPECT_TRUE(isProblem(response, 422, "invalid_value", "/scene/fallback"));
}

}  // namespace
}  // namespace offstage
