#include <csignal>

#include "tests/end_to_end/harness/checks.hpp"
#include "tests/end_to_end/harness/metrics.hpp"

namespace offstage {
namespace {

std::string paddedFlagRequest(size_t padding) {
  return requestText("POST", "/v1/render", std::string(padding, ' ').append(kFlag));
}

// Sends all but the last byte.
HttpClient stallUpload(const TestServer& server, std::string_view request) {
  HttpClient client = server.connect();
  client.send(request.substr(0, request.size() - 1));
  return client;
}

TEST(AClientThatLeft, LosesItsPlaceInTheQueueAndItsJobIsNotRun) {
  const TestServer server({"--max-queue", "1"});
  const pid_t worker = server.freezeWorker();
  HttpClient running = server.beginRender(kFlag);
  {
    HttpClient leaving = server.connect();
    leaving.send(requestText("PUT", "/v1/templates/unwanted", kFlag));
    waitForMetric(server, "queue_depth", 1);
    EXPECT_EQ(metricOf(server, "queue_bytes"), kFlag.size());
  }
  waitForMetric(server, "queue_depth", 0);
  EXPECT_EQ(metricOf(server, "queue_bytes"), 0);
  HttpClient waiting = server.beginRender(kFlag);
  ::kill(worker, SIGCONT);
  EXPECT_TRUE(isFlag(running.receive().body));
  EXPECT_TRUE(isFlag(waiting.receive().body));
  EXPECT_EQ(server.connect().get("/v1/templates/unwanted").status, 404);
  server.waitForLog(R"("path":"/v1/templates/unwanted","status":499)");
}

TEST(AClientThatLeft, HasItsLongJobStopped) {
  const TestServer server;
  server.freezeWorker();
  server.beginRender(kFlag);
  EXPECT_TRUE(isFlag(server.render(kFlag).body));
  EXPECT_EQ(metricOf(server, R"(worker_restarts_total{reason="client_left"})"), 1);
}

TEST(AClientThatLeft, IsNotOneThatHasOnlyFinishedSending) {
  const TestServer server;
  const pid_t worker = server.freezeWorker();
  HttpClient running = server.beginRender(kFlag);
  HttpClient quiet = server.beginRender(kFlag);
  quiet.finishSending();
  EXPECT_FALSE(quiet.serverCloses());  // The server has asked, with a byte, whether it is there.
  ::kill(worker, SIGCONT);
  const Response response = quiet.receive();
  EXPECT_EQ(response.status, 200);
  EXPECT_TRUE(isFlag(response.body));
}

TEST(SlowClients, GiveTheirConnectionsToNewOnes) {
  const TestServer server({"--max-connections", "8"});
  const pid_t worker = server.freezeWorker();
  HttpClient working = server.beginRender(kFlag);
  std::vector<HttpClient> stalled;
  stalled.reserve(80);
  for (int i = 0; i < 40; ++i) stalled.emplace_back(server.port());
  EXPECT_EQ(metricOf(server, "connections"), 8);
  EXPECT_TRUE(stalled.front().serverCloses());
  for (int i = 0; i < 40; ++i) stalled.push_back(stallUpload(server, paddedFlagRequest(0)));
  EXPECT_EQ(metricOf(server, "connections"), 8);
  ::kill(worker, SIGCONT);
  EXPECT_TRUE(isFlag(working.receive().body));
  EXPECT_TRUE(isFlag(server.render(kFlag).body));
}

TEST(SlowClients, HoldNoMemoryForBytesThatTheyOnlyAnnounce) {
  const TestServer server({"--max-transfer-bytes", "1000000"});
  std::vector<HttpClient> stalled;
  for (int i = 0; i < 10; ++i) {
    stalled.emplace_back(server.port())
        .send("POST /v1/render HTTP/1.1\r\nContent-Length: 60000000\r\n\r\n");
  }
  EXPECT_TRUE(isFlag(server.connect().exchange(paddedFlagRequest(500'000)).body));
  EXPECT_EQ(metricOf(server, "clients_shed_total"), 0);
}

TEST(SlowClients, GiveTheMemoryOfTheirUploadsToOthers) {
  const TestServer server({"--max-transfer-bytes", "1000000"});
  HttpClient large = stallUpload(server, paddedFlagRequest(900'000));
  waitForMetric(server, "transfer_bytes", 900'000 + kFlag.size());
  EXPECT_TRUE(isFlag(server.connect().exchange(paddedFlagRequest(300'000)).body));
  const Response refused = large.receive();
  EXPECT_TRUE(isProblem(refused, 503, "queue_full"));
  EXPECT_EQ(refused.headers.at("Retry-After"), "1");
  EXPECT_EQ(metricOf(server, "transfer_bytes"), 0);
  EXPECT_TRUE(isFlag(server.connect().exchange(paddedFlagRequest(2'000'000)).body)) << "alone";
}

// A response that is larger than sockets hold.
HttpClient stallDownload(const TestServer& server) {
  server.connect().put("/v1/assets/large", std::string(24 << 20, 'x'));
  HttpClient client = server.connect();
  client.send(requestText("GET", "/v1/assets/large"));
  EXPECT_EQ(client.receiveHeader().status, 200);
  return client;
}

TEST(SlowClients, GiveTheMemoryOfTheirResponsesToOthers) {
  const TestServer server({"--max-transfer-bytes", "1000000"});
  const HttpClient stalled = stallDownload(server);
  waitUntil("an upload displaces the response",
            [&] { return server.connect().exchange(paddedFlagRequest(300'000)).status == 200; });
  EXPECT_EQ(metricOf(server, "transfer_bytes"), 0);
}

TEST(SlowClients, ThatDoNotReadAreDropped) {
  const TestServer server({"--write-timeout", "0.3"});
  const HttpClient stalled = stallDownload(server);
  EXPECT_NO_THROW(waitForMetric(server, "connections", 1));
}

TEST(SlowClients, AreLoggedWhenTheyTimeOut) {
  const TestServer server({"--read-timeout", "0.3"});
  EXPECT_TRUE(stallUpload(server, requestText("PUT", "/v1/assets/slow", "bytes")).serverCloses());
  server.waitForLog(R"("path":"/v1/assets/slow","status":408)");
}

TEST(SlowClients, AreLoggedWhenTheyGiveUp) {
  const TestServer server;
  stallUpload(server, requestText("PUT", "/v1/assets/gone", "bytes"));
  server.waitForLog(R"("path":"/v1/assets/gone","status":499)");
}

TEST(Strangers, CannotUploadThroughRoutesThatNeedNoToken) {
  const TestServer server({"--token=secret", "--signing-key=key"});
  const std::string url = signedUrl("/v1/templates/none/render", "key");
  for (const auto& [target, status] : std::map<std::string, int>{{"/healthz", 200}, {url, 404}}) {
    const Response response = stallUpload(server, requestText("GET", target, "bytes")).receive();
    EXPECT_EQ(response.status, status);
    EXPECT_EQ(response.headers.at("Connection"), "close");
  }
}

TEST(Draining, AnswersNewProbesButTakesNoNewWorkAndWaitsForNoNewClient) {
  TestServer server;
  const pid_t worker = server.freezeWorker();
  HttpClient running = server.beginRender(kFlag);
  ::kill(server.process().pid(), SIGTERM);
  server.waitForLog("stopping");

  const HttpClient silent = server.connect();
  const Response readiness = server.connect().get("/readyz");
  EXPECT_EQ(readiness.status, 503);
  EXPECT_THAT(readiness.body, testing::HasSubstr("draining"));
  EXPECT_EQ(server.connect().get("/healthz").status, 200);
  HttpClient late = server.connect();
  late.send(requestText("POST", "/v1/render", kFlag));
  EXPECT_TRUE(late.serverCloses());
  EXPECT_EQ(metricOf(server, R"(requests_total{code="444",method="POST",route="/v1/render"})"), 1);

  ::kill(worker, SIGCONT);
  EXPECT_TRUE(isFlag(running.receive().body));
  EXPECT_EQ(server.process().wait().status, 0);
}

}  // namespace
}  // namespace offstage
