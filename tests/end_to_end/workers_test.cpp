#include <fmt/core.h>
#include <gmock/gmock.h>

#include <csignal>
#include <sstream>

#include "tests/end_to_end/harness/checks.hpp"
#include "tests/end_to_end/harness/slow_document.hpp"
#include "tests/end_to_end/harness/test_server.hpp"

namespace offstage {
namespace {

using testing::HasSubstr;

int64_t cpuTicksOf(pid_t process) {
  constexpr int kFieldsBeforeUserTime = 13;
  std::istringstream fields(procFile(process, "stat"));
  std::string field;
  for (int i = 0; i <= kFieldsBeforeUserTime; ++i) fields >> field;
  return std::stoll(field);
}

TEST(Workers, EachClientGetsItsOwnPicture) {
  const TestServer server({"--workers", "3"});
  std::vector<HttpClient> clients;
  for (int red = 0; red < 40; ++red) {
    const auto document =
        fmt::format(R"({{"width": 1, "height": 1, "background": "#{:02x}0000"}})", red);
    clients.emplace_back(server.port()).send(requestText("POST", "/v1/render", document));
  }
  for (uint8_t red = 0; red < 40; ++red) {
    EXPECT_EQ(pixelOf(clients[red].receive().body, 0, 0), (Rgba8{red, 0, 0, 255}));
  }
}

TEST(Workers, OneThatPassesTheDeadlineIsReplaced) {
  TestServer server({"--timeout", "0.05"});
  const pid_t worker = server.freezeWorker();
  EXPECT_TRUE(isProblem(server.render(kFlag), 504, "deadline_exceeded"));
  EXPECT_EQ(stateOf(worker), std::nullopt);
  // A new worker is ready only once it has rendered, which it does with no such deadline.
  server.waitUntilReady();
  EXPECT_THAT(server.process().children(), testing::ElementsAre(testing::Ne(worker)));
}

TEST(Workers, OneThatDiesFailsOnlyItsOwnRequest) {
  TestServer server;
  const pid_t worker = server.process().children().at(0);
  const int64_t idleTicks = cpuTicksOf(worker);
  HttpClient running = server.beginRender(kSlowDocument);
  HttpClient waiting = server.beginRender(kFlag);
  waitUntil("the job runs", [&] { return cpuTicksOf(worker) > idleTicks + 5; });
  ::kill(worker, SIGKILL);
  EXPECT_TRUE(isProblem(running.receive(), 500, "worker_died"));
  EXPECT_TRUE(isFlag(waiting.receive().body));

  // The replacement started while this connection was open, and must not hold it open.
  waiting.exchange(requestText("GET", "/healthz", "", "Connection: close\r\n"));
  EXPECT_TRUE(waiting.serverCloses());
}

TEST(Workers, OneThatDiesWhileIdleFailsNoRequest) {
  TestServer server;
  ::kill(server.process().children().at(0), SIGKILL);
  server.waitForLog("replacing a worker");
  EXPECT_TRUE(isFlag(server.render(kFlag).body));
}

TEST(Workers, WhileNoneCanStartRequestsFailAndTheServerKeepsTrying) {
  const TempFolder folder;
  folder.write("assets/file", "");
  TestServer server({"--assets", folder / "assets"});
  std::filesystem::remove_all(folder / "assets");
  ::kill(server.process().children().at(0), SIGKILL);
  server.waitForLog("cannot replace a worker");
  EXPECT_EQ(server.connect().get("/readyz").status, 503);
  EXPECT_TRUE(isProblem(server.render(kFlag), 500, "worker_died"));

  folder.write("assets/file", "");
  server.waitUntilReady();
  EXPECT_TRUE(isFlag(server.render(kFlag).body));
}

TEST(Workers, TheQueueIsBoundedInRequestsAndInBytes) {
  for (const std::string& bound :
       {std::string("--max-queue=1"), fmt::format("--max-queue-bytes={}", 2 * kFlag.size() - 1)}) {
    const TestServer server({bound});
    const pid_t worker = server.freezeWorker();
    HttpClient running = server.beginRender(kFlag);
    HttpClient waiting = server.beginRender(kFlag);
    const Response refused = server.render(kFlag);
    EXPECT_TRUE(isProblem(refused, 503, "queue_full")) << bound;
    EXPECT_EQ(refused.headers.at("Retry-After"), "1");
    ::kill(worker, SIGCONT);
    EXPECT_TRUE(isFlag(running.receive().body));
    EXPECT_TRUE(isFlag(waiting.receive().body));
  }
}

TEST(Workers, ASignalLetsAcceptedRequestsFinish) {
  for (const int signal : {SIGTERM, SIGINT}) {
    TestServer server;
    const pid_t worker = server.freezeWorker();
    HttpClient idle = server.connect();
    HttpClient running = server.beginRender(kFlag);
    HttpClient waiting = server.beginRender(kFlag);
    ::kill(server.process().pid(), signal);
    ::kill(worker, signal);  // As Ctrl-C and service managers do.
    EXPECT_TRUE(idle.serverCloses());
    ::kill(worker, SIGCONT);
    EXPECT_TRUE(isFlag(running.receive().body));
    const Response last = waiting.receive();
    EXPECT_TRUE(isFlag(last.body));
    EXPECT_EQ(last.headers.at("Connection"), "close");
    EXPECT_EQ(server.process().wait().status, 0);
    EXPECT_EQ(stateOf(worker), std::nullopt);
  }
}

TEST(Workers, ASecondSignalStopsAtOnce) {
  TestServer server;
  server.freezeWorker();
  HttpClient running = server.beginRender(kFlag);
  ::kill(server.process().pid(), SIGTERM);
  server.waitForLog("stopping");
  ::kill(server.process().pid(), SIGTERM);
  EXPECT_EQ(server.process().wait().status, 0);
  EXPECT_TRUE(running.serverCloses());
}

TEST(Workers, DieWithTheServer) {
  TestServer server;
  const pid_t worker = server.freezeWorker();
  ::kill(server.process().pid(), SIGKILL);
  EXPECT_NO_THROW(waitUntil("the worker ends", [&] { return !stateOf(worker); }));
}

TEST(Workers, ServeExitsIfTheDeviceOrThePortIsUnavailable) {
  const Outcome noDevice = runOffstage({"serve", "--listen", "127.0.0.1:0", "--device", "gpu:99"});
  EXPECT_EQ(noDevice.status, 3);
  EXPECT_THAT(noDevice.err, HasSubstr("device_unavailable"));

  const TestServer first;
  const Outcome second = runOffstage({"serve", fmt::format("--listen=127.0.0.1:{}", first.port())});
  EXPECT_EQ(second.status, 3);
  EXPECT_THAT(second.err, HasSubstr("in use"));
}

}  // namespace
}  // namespace offstage
