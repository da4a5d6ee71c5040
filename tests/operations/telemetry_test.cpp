#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <csignal>

#include "tests/end_to_end/harness/form.hpp"
#include "tests/operations/observing.hpp"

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

TEST(Log, HasAJsonLineForEachRequestWithTheIdThatTheClientSaw) {
  TestServer server;
  const Response rendered = server.render(kFlag, "?response=image");
  const auto askWithId = [&](const std::string& id) {
    const std::string request =
        requestText("GET", "/a%22%0A%FF", "", "X-Request-Id: " + id + "\r\n");
    return server.connect().exchange(request).headers.at("X-Request-Id");
  };
  EXPECT_EQ(askWithId("from-the-proxy"), "from-the-proxy");
  const std::string replaced = askWithId(R"(x","status":200)");
  server.connect().exchange("\"\x01\r\n\r\n");

  std::map<std::string, nlohmann::json> byId;
  for (const auto& entry : logEntries(server.stop().err)) {
    EXPECT_THAT(entry.at("time").get<std::string>(),
                testing::MatchesRegex("[-0-9]{10}T[:0-9]{8}\\.[0-9]{3}Z"));
    if (entry.at("message") == "request") byId[entry.at("requestId")] = entry;
  }
  EXPECT_EQ(byId.size(), 4);
  const nlohmann::json& entry = byId.at(rendered.headers.at("X-Request-Id"));
  EXPECT_EQ(entry.at("method"), "POST");
  EXPECT_EQ(entry.at("path"), "/v1/render");
  EXPECT_EQ(entry.at("status"), 200);
  EXPECT_EQ(entry.at("bytes"), rendered.body.size());
  EXPECT_EQ(byId.at("from-the-proxy").at("code"), "not_found");
  EXPECT_EQ(byId.at(replaced).at("status"), 404);
}

TEST(Log, WhenQuietHasOnlyTheServersFailures) {
  TestServer server({"--quiet", "--timeout", "0.05"});
  server.connect().get("/nothing");
  server.freezeWorker();
  server.render(kFlag);
  auto entries = logEntries(server.stop().err);
  std::erase_if(entries, [](const auto& entry) { return entry.at("message") != "request"; });
  ASSERT_EQ(entries.size(), 1);
  EXPECT_EQ(entries[0].at("level"), "error");
  EXPECT_THAT(entries[0].at("detail").get<std::string>(), testing::HasSubstr("--timeout"));
}

TEST(Log, AReaderThatStallsHoldsUpNeitherRequestsNorTheExit) {
  const TempFolder folder;
  const std::string pipe = folder / "log";
  ASSERT_EQ(::mkfifo(pipe.c_str(), 0600), 0);
  const FileDescriptor reader(::open(pipe.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  Process server({"serve", "--listen=127.0.0.1:0", "--workers=1"}, {.errorFile = pipe});
  std::string log;
  const auto readUntil = [&](const std::string& text) {
    waitUntil("the log says " + text, [&] {
      std::array<char, 64 << 10> chunk;
      log.append(chunk.data(), std::max<ssize_t>(0, ::read(reader.get(), &chunk, chunk.size())));
      return log.find(text) != std::string::npos;
    });
  };
  readUntil("ready");
  HttpClient client(portInLog(log));
  const auto fillLog = [&](int lines) {
    for (int i = 0; i < lines; ++i) client.get("/" + std::string(299, 'a'));
    EXPECT_TRUE(isFlag(client.post("/v1/render", kFlag).body));
  };
  fillLog(3500);  // More than the pipe and the server's backlog hold.
  readUntil("droppedLines");
  fillLog(300);
  ::kill(server.pid(), SIGTERM);
  EXPECT_EQ(server.wait().status, 0);
}

}  // namespace
}  // namespace offstage
