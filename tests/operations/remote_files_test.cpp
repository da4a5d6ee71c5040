#include <csignal>

#include "tests/end_to_end/harness/asset_fixtures.hpp"
#include "tests/end_to_end/harness/metrics.hpp"
#include "tests/end_to_end/harness/mock_origin.hpp"

namespace offstage {
namespace {

std::string showingAll(const std::vector<std::string>& srcs) {
  nlohmann::json document{{"width", srcs.size()}, {"height", 1}};
  for (size_t x = 0; x < srcs.size(); ++x) {
    document["draw"].push_back({{"type", "image"}, {"src", srcs[x]}, {"x", x}});
  }
  return document.dump();
}

// The slow origin answers only when a test releases it, so nothing here depends on timing.
class Waiting : public testing::Test {
 protected:
  Waiting() {
    slow.hold();
    quick.serve("/a.png", blue);
  }

  TestServer start(std::vector<std::string> flags = {}) const {
    flags.insert(flags.end(),
                 {"--fetch-origin", slow.url() + ',' + quick.url(), "--store", folder / "store"});
    return TestServer(flags, {"OFFSTAGE_FETCH_TIMEOUT=600", "OFFSTAGE_TIMEOUT=600"});
  }

  std::string slowUrl(int number, size_t padding = 0) {
    const std::string target = fmt::format("/{}.png", number);
    slow.serve(target, red + std::string(padding, '\0'));
    return slow.url(target);
  }

  std::vector<HttpClient> beginSlowRenders(const TestServer& server, int count,
                                           size_t padding = 0) {
    std::vector<HttpClient> clients;
    clients.reserve(count);
    for (int i = 0; i < count; ++i) {
      clients.push_back(server.beginRender(showing(slowUrl(i, padding))));
    }
    waitForMetric(server, "fetch_waiting", count);
    return clients;
  }

  const std::string red = pngOfOnePixel(kRed);
  const std::string blue = pngOfOnePixel(kBlue);
  MockOrigin slow;
  MockOrigin quick;
  TempFolder folder;
};

TEST_F(Waiting, AHungOriginStallsNeitherABadgeNorTheStoreNorAnotherOrigin) {
  const TestServer server = start({"--max-fetches", "4"});
  std::vector<HttpClient> clients = beginSlowRenders(server, 20);
  slow.waitForRequests(4);
  EXPECT_EQ(metricOf(server, "workers_busy"), 0);

  EXPECT_TRUE(isFlag(server.render(kFlag).body));
  EXPECT_EQ(server.connect().put("/v1/assets/a", blue).status, 201);
  EXPECT_EQ(server.connect().get("/v1/assets/a").body, blue);
  EXPECT_EQ(colorOf(server.render(showing(quick.url("/a.png")))), kBlue);
  EXPECT_EQ(slow.targets().size(), 4);

  slow.release();
  for (HttpClient& client : clients) EXPECT_EQ(colorOf(client.receive()), kRed);
}

TEST_F(Waiting, AHungOriginFillsOnlyItsOwnPlaces) {
  const TestServer server = start({"--max-queue", "2"});
  const std::vector<HttpClient> clients = beginSlowRenders(server, 3);
  const Response refusal = server.render(showing(slowUrl(3)));
  EXPECT_TRUE(isProblem(refusal, 503, "queue_full"));
  EXPECT_EQ(refusal.headers.at("Retry-After"), "1");
  EXPECT_TRUE(isFlag(server.render(kFlag).body));
  EXPECT_EQ(colorOf(server.render(showing(quick.url("/a.png")))), kBlue);
}

TEST_F(Waiting, TheBodiesOfWaitingRequestsAreBounded) {
  const TestServer server = start({"--max-queue-bytes", "1000"});
  const std::vector<HttpClient> clients = beginSlowRenders(server, 2);
  EXPECT_TRUE(
      isProblem(server.render(showing(slowUrl(2)) + std::string(900, ' ')), 503, "queue_full"));
}

TEST_F(Waiting, ARendersUrlsAreFetchedTogether) {
  const std::string document = showingAll({slowUrl(0), slowUrl(1), slowUrl(2), slowUrl(1)});
  const TestServer server = start();
  HttpClient client = server.beginRender(document);
  Process command({"render", "--fetch-origin", slow.url(), "--fetch-timeout=600", "-", "-o", "-"},
                  {.input = document});
  slow.waitForRequests(6);
  slow.release();
  EXPECT_EQ(pixelOf(client.receive().body, 3, 0), kRed);
  EXPECT_EQ(pixelOf(command.wait().out, 3, 0), kRed);
  EXPECT_EQ(slow.targets().size(), 6);
}

TEST_F(Waiting, AUrlThatIsNeverReadCostsNoTimeAndNoBytes) {
  quick.serve("/large", std::string(4990, 'x'));
  auto document = nlohmann::json::parse(showing(quick.url("/a.png")));
  for (const std::string& src : {slowUrl(0), quick.url("/large"), quick.url("/missing")}) {
    document["scene"]["children"].push_back({{"type", "image"}, {"src", src}});
  }
  document["scene"]["visible"] = false;
  EXPECT_EQ(colorOf(start({"--max-body", "5000"}).render(document.dump())), kBlue);
}

TEST_F(Waiting, SimultaneousRequestsShareADownloadThatOutlastsTheFirst) {
  const TestServer server = start();
  std::list<HttpClient> clients;
  for (int i = 0; i < 5; ++i) clients.push_back(server.beginRender(showing(slowUrl(0))));
  waitForMetric(server, "fetch_waiting", 5);
  clients.pop_front();
  waitForMetric(server, "fetch_waiting", 4);
  slow.release();
  for (HttpClient& client : clients) EXPECT_EQ(colorOf(client.receive()), kRed);
  EXPECT_EQ(slow.targets().size(), 1);
  EXPECT_EQ(metricOf(server, R"(fetches_total{outcome="shared"})"), 4);
}

TEST_F(Waiting, DownloadsThatFindNoRoomTakeTurns) {
  const TestServer server = start({"--max-fetch-bytes", "150000", "--fetch-cache-bytes", "0"});
  std::vector<HttpClient> clients = beginSlowRenders(server, 8, 100'000);
  clients.push_back(server.beginRender(showingAll({slowUrl(8, 400'000), slowUrl(9, 100'000)})));
  waitForMetric(server, "fetch_waiting", 9);
  const pid_t worker = server.freezeWorker();
  slow.release();
  // Which jobs get the room is a race, and the last may get all of it.
  waitUntil("some have come", [&] { return metricOf(server, "fetch_bytes") > 150'000; });
  EXPECT_LT(metricOf(server, "fetch_bytes"), 150'000 + 510'000);
  ::kill(worker, SIGCONT);
  for (HttpClient& client : clients) EXPECT_EQ(colorOf(client.receive()), kRed);
  waitForMetric(server, "fetch_bytes", 0);
}

TEST_F(Waiting, BehindOthersIsNoTimeoutWhileTheOriginAnswersThem) {
  constexpr size_t kRequests = 12;
  const TestServer server = start({"--max-fetches=1", "--fetch-timeout=1"});
  std::vector<HttpClient> clients;
  for (size_t i = 0; i < kRequests; ++i) {
    const std::string target = fmt::format("/{}.png", i);
    quick.serve(target, red);
    quick.hold(target);
    clients.emplace_back(server.port())
        .send(requestText("POST", "/v1/render", showing(quick.url(target))));
  }
  for (size_t i = 0; i < kRequests; ++i) {
    quick.waitForRequests(i + 1);
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    quick.release(quick.targets().at(i));
  }
  for (HttpClient& client : clients) EXPECT_EQ(client.receive().status, 200);
}

TEST_F(Waiting, AFallbackOnAnotherOriginIsReadAfterATimeout) {
  auto document = nlohmann::json::parse(showingAll({slowUrl(0), slowUrl(1)}));
  for (auto& image : document["draw"]) image["fallback"] = quick.url("/a.png");
  const Response response = start({"--fetch-timeout=0.5"}).render(document.dump());
  EXPECT_EQ(pixelOf(response.body, 0, 0), kBlue);
  EXPECT_EQ(pixelOf(response.body, 1, 0), kBlue);
}

TEST_F(Waiting, AHungStoreOnS3HoldsNoWorker) {
  quick.answer("/bucket/offstage-store-format", responseText(404, "<Code>NoSuchKey</Code>"));
  quick.serveTagged("/bucket/assets/a", red, R"("1")");
  quick.serveTagged("/bucket/templates/t", showing("store:a"), R"("1")");
  quick.hold("/bucket/assets/");
  quick.hold("/bucket/templates/");
  const TestServer server({"--store=s3://bucket", "--timeout=600"},
                          {"AWS_ENDPOINT_URL=" + quick.url(), "AWS_ENDPOINT_URL_S3=" + quick.url(),
                           "AWS_ACCESS_KEY_ID=key", "AWS_SECRET_ACCESS_KEY=secret"});
  HttpClient byAsset = server.beginRender(showing("store:a"));
  HttpClient byTemplate = server.connect();
  byTemplate.send(requestText("GET", "/v1/templates/t/render"));
  waitForMetric(server, "fetch_waiting", 2);
  EXPECT_TRUE(isFlag(server.render(kFlag).body));
  quick.release();
  EXPECT_EQ(colorOf(byAsset.receive()), kRed);
  EXPECT_EQ(colorOf(byTemplate.receive()), kRed);
}

TEST_F(Waiting, CountsTowardsTheDeadline) {
  TestServer server = start({"--timeout", "0.2"});
  EXPECT_TRUE(isProblem(server.render(showing(slowUrl(0))), 504, "deadline_exceeded"));
  EXPECT_EQ(metricOf(server, "fetch_waiting"), 0);
}

TEST_F(Waiting, CountsInTheStatsAsTimeForAssets) {
  const TestServer server = start();
  std::vector<HttpClient> clients = beginSlowRenders(server, 1);
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  slow.release();
  const auto ms = nlohmann::json::parse(clients[0].receive().headers.at("Offstage-Stats"))["ms"];
  EXPECT_GE(ms["assets"], 50);
  EXPECT_GE(ms["total"], ms["assets"]);
  EXPECT_GE(metricOf(server, R"(stage_seconds_total{stage="assets"})"), 0.05);
}

TEST_F(Waiting, OutlastsItsWorkerAndTheFirstSignal) {
  TestServer server = start();
  std::vector<HttpClient> clients = beginSlowRenders(server, 1);
  ::kill(server.process().children().at(0), SIGKILL);
  server.waitForLog("replacing a worker");
  ::kill(server.process().pid(), SIGTERM);
  server.waitForLog("stopping");
  slow.release();
  EXPECT_EQ(colorOf(clients[0].receive()), kRed);
  EXPECT_EQ(server.process().wait().status, 0);
}

TEST_F(Waiting, EndsAtASecondSignal) {
  TestServer server = start();
  std::vector<HttpClient> clients = beginSlowRenders(server, 3);
  ::kill(server.process().pid(), SIGTERM);
  server.waitForLog("stopping");
  EXPECT_EQ(server.stop().status, 0);
  EXPECT_TRUE(clients[0].serverCloses());
}

}  // namespace
}  // namespace offstage
