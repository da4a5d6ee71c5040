#include <csignal>

#include "tests/end_to_end/harness/checks.hpp"
#include "tests/end_to_end/harness/metrics.hpp"
#include "tests/end_to_end/harness/slow_document.hpp"

namespace offstage {
namespace {

using testing::HasSubstr;

TEST(QueueTimeout, EndsAWaitForAWorkerButNoJobThatHasOne) {
  const TestServer server({"--queue-timeout", "0.05"});
  const pid_t worker = server.freezeWorker();
  HttpClient running = server.beginRender(kFlag);
  const Response refusal = server.render(kFlag);
  EXPECT_TRUE(isProblem(refusal, 503, "queue_full"));
  EXPECT_THAT(refusal.body, HasSubstr("--queue-timeout"));
  ::kill(worker, SIGCONT);
  EXPECT_TRUE(isFlag(running.receive().body));
}

TEST(QuickWorkers, StayFreeOfSlowJobsWhichFillOnlyTheirOwnQueue) {
  const TestServer server({"--workers=2", "--quick-workers=1", "--quick-time=1", "--max-queue=1"});
  std::optional<HttpClient> running = server.beginRender(kSlowDocument);
  const HttpClient waiting = server.beginRender(kSlowDocument);
  waitForMetric(server, "queue_depth", 1);
  EXPECT_TRUE(isProblem(server.render(kSlowDocument), 503, "queue_full"));
  EXPECT_TRUE(isFlag(server.render(kFlag).body));
  EXPECT_EQ(metricOf(server, "workers_busy"), 1);
  EXPECT_EQ(metricOf(server, R"(worker_restarts_total{reason="not_quick"})"), 0);
  running.reset();
  waitForMetric(server, "queue_depth", 0);
}

TEST(QuickWorkers, AJobThatIsSlowerThanItsEstimateIsMovedAndStillAnswered) {
  TestServer server({"--workers=2", "--quick-workers=1", "--quick-time=0.01"});
  const std::vector<pid_t> workers = server.process().children();
  for (const pid_t worker : workers) ::kill(worker, SIGSTOP);
  HttpClient first = server.beginRender(kFlag);
  HttpClient second = server.beginRender(kFlag);
  waitForMetric(server, R"(worker_restarts_total{reason="not_quick"})", 1);
  for (const pid_t worker : server.process().children()) ::kill(worker, SIGCONT);
  EXPECT_TRUE(isFlag(first.receive().body));
  EXPECT_TRUE(isFlag(second.receive().body));
}

TEST(QuickWorkers, MustLeaveOneForSlowJobs) {
  const Outcome outcome =
      runOffstage({"serve", "--listen=127.0.0.1:0", "--workers=2", "--quick-workers=2"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("--quick-workers"));
}

}  // namespace
}  // namespace offstage
