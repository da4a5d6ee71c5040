#include <csignal>

#include "tests/end_to_end/harness/checks.hpp"
#include "tests/end_to_end/harness/metrics.hpp"

namespace offstage {
namespace {

TEST(Replacement, WorkersThatDieWhileIdleFailNoRequest) {
  TestServer server({"--workers=2", "--max-queue=0"});
  for (const pid_t worker : server.process().children()) ::kill(worker, SIGKILL);
  EXPECT_TRUE(isFlag(server.render(kFlag).body));
}

TEST(Replacement, AJobThatTheWorkerHadNotReadGoesToTheNext) {
  TestServer server;
  // One fits in the worker's socket, and the other does not.
  for (const size_t padding : {0, 20 << 20}) {
    const pid_t worker = server.freezeWorker();
    HttpClient client = server.beginRender(std::string(padding, ' ').append(kFlag));
    waitForMetric(server, "workers_busy", 1);
    ::kill(worker, SIGKILL);
    EXPECT_TRUE(isFlag(client.receive().body)) << padding;
    EXPECT_EQ(metricOf(server, "queue_bytes"), 0);
  }
}

TEST(Replacement, TakesNoPlaceInTheQueue) {
  TestServer server({"--max-queue=0"});
  ::kill(server.process().children().at(0), SIGKILL);
  waitForMetric(server, R"(worker_restarts_total{reason="crash"})", 1);
  EXPECT_TRUE(isFlag(server.render(kFlag).body));
}

}  // namespace
}  // namespace offstage
