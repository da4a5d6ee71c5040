#include "tests/end_to_end/harness/metrics.hpp"

#include <fmt/core.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "tests/end_to_end/harness/checks.hpp"
#include "tests/end_to_end/harness/form.hpp"

namespace offstage {
namespace {

TEST(MetricsRoute, CountsRequestsByRouteAndCodeButNotByName) {
  const TestServer server;
  HttpClient client = server.connect();
  for (const std::string_view body : {kFlag, kFlag, std::string_view("{")}) server.render(body);
  for (const char* path : {"/v1/assets/zebra", "/v1/assets/zebu", "/zebra"}) client.get(path);
  client.exchange(requestText("ZEBRA", "/healthz"));
  const auto requests = [&](int code, const char* method, const char* route) {
    return metricOf(server, fmt::format(R"(requests_total{{code="{}",method="{}",route="{}"}})",
                                        code, method, route));
  };
  EXPECT_EQ(requests(200, "POST", "/v1/render"), 2);
  EXPECT_EQ(requests(400, "POST", "/v1/render"), 1);
  EXPECT_EQ(requests(404, "GET", "/v1/assets/{name}"), 2);
  EXPECT_EQ(requests(404, "none", "none"), 1);
  EXPECT_EQ(requests(405, "none", "none"), 1);
  EXPECT_EQ(metricOf(server, R"(request_duration_seconds_count{method="POST",route="/v1/render"})"),
            3);
}

TEST(MetricsRoute, HasTheWorkersTimesAndCacheHitsAndKeepsThemOverARestart) {
  TestServer server;
  const std::string request =
      formRequestText("/v1/render", {{"document", showing("a")}, {"a", pngOfOnePixel(kRed)}});
  double drawMs = 0;
  for (int i = 0; i < 3; ++i) {
    const std::string stats = server.connect().exchange(request).headers.at("Offstage-Stats");
    drawMs += nlohmann::json::parse(stats).at("ms").at("draw").get<double>();
  }
  ::kill(server.process().children().at(0), SIGKILL);
  waitForMetric(server, R"(worker_restarts_total{reason="crash"})", 1);
  EXPECT_NEAR(metricOf(server, R"(stage_seconds_total{stage="draw"})"), drawMs / 1000, 2e-6);
  EXPECT_EQ(metricOf(server, R"(cache_misses_total{cache="sprites"})"), 1);
  EXPECT_EQ(metricOf(server, R"(cache_hits_total{cache="sprites"})"), 2);
}

TEST(MetricsRoute, TimesTheWorkOfEveryRoute) {
  const TestServer server;
  const auto addsTo = [&](const char* stage, const std::string& request) {
    const std::string series = fmt::format(R"(stage_seconds_total{{stage="{}"}})", stage);
    const double before = metricOf(server, series);
    EXPECT_EQ(server.connect().exchange(request).status, 200);
    return metricOf(server, series) > before;
  };
  const std::string flag(kFlag);
  const std::string diff = formRequestText("/v1/diff", {{"expected", flag}, {"actual", flag}});
  const std::string sheet = requestText(
      "POST", "/v1/sheets", R"({"sprites": [{"name": "a", "document": )" + flag + "}]}");
  const std::string list = requestText("GET", "/v1/assets");
  EXPECT_TRUE(addsTo("draw", diff));
  EXPECT_TRUE(addsTo("draw", sheet));
  EXPECT_TRUE(addsTo("encode", sheet));
  EXPECT_TRUE(addsTo("other", list));
  EXPECT_FALSE(addsTo("draw", list));
}

}  // namespace
}  // namespace offstage
