#include <gmock/gmock.h>

#include "tests/devices/mock_gpus.hpp"
#include "tests/end_to_end/harness/checks.hpp"
#include "tests/end_to_end/harness/metrics.hpp"

namespace offstage {
namespace {

constexpr std::string_view kResets = R"({"width": 13, "height": 1, "background": "red"})";
constexpr std::string_view kRunsOut = R"({"width": 14, "height": 1, "background": "red"})";

TEST(DeviceFailure, FailsOneRequestAndTheWorkerIsReplaced) {
  const TestServer server({"--device=gpu"}, withMockGpus("g"));
  int restarts = 0;
  // For a lack of memory the mock raises another GL error first, which must not hide it.
  for (const auto& [document, cause] :
       {std::pair{kResets, "was reset"}, {kRunsOut, "out of memory"}}) {
    const Response failed = server.render(document);
    EXPECT_TRUE(isProblem(failed, 500, "device_unavailable"));
    EXPECT_THAT(failed.body, testing::HasSubstr(cause));
    EXPECT_TRUE(isFlag(server.render(kFlag).body));
    EXPECT_EQ(metricOf(server, R"(worker_restarts_total{reason="device"})"), ++restarts);
  }
}

TEST(DeviceFailure, AMistakeInADocumentIsNotOne) {
  const TestServer server({"--device=gpu"}, withMockGpus("g"));
  EXPECT_EQ(server.render(showing("missing.png")).status / 100, 4);
  EXPECT_TRUE(isFlag(server.render(kFlag).body));
  EXPECT_EQ(metricOf(server, R"(worker_restarts_total{reason="device"})"), 0);
}

TEST(DeviceFailure, FailsOneTestOfASuite) {
  const TempFolder folder;
  folder.write("a.test.json", kResets);
  folder.write("b.test.json", kFlag);
  folder.write("c.test.json", kRunsOut);
  folder.write("d.test.json", kFlag);
  const Outcome outcome = runOffstage({"test", ".", "--update", "--workers=1", "--device=gpu"},
                                      {.environment = withMockGpus("g"), .folder = folder.path()});
  EXPECT_EQ(outcome.status, 3);
  EXPECT_FALSE(folder.has("a.golden.png") || folder.has("c.golden.png"));
  EXPECT_TRUE(isFlag(folder.read("b.golden.png")));
  EXPECT_TRUE(isFlag(folder.read("d.golden.png")));
}

TEST(DeviceFailure, ALoneRenderWritesNoPicture) {
  const Outcome outcome =
      runOffstage({"render", "-", "-o", "-", "--device=gpu"},
                  {.input = std::string(kResets), .environment = withMockGpus("g")});
  EXPECT_EQ(outcome.status, 3);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, testing::HasSubstr("was reset"));
}

}  // namespace
}  // namespace offstage
