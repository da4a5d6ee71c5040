#include <gmock/gmock.h>

#include "tests/devices/mock_gpus.hpp"
#include "tests/end_to_end/harness/process.hpp"

namespace offstage {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Outcome openDevice(const std::string& device, const std::string& gpus) {
  return runOffstage({"info", "--device", device}, {.environment = withMockGpus(gpus)});
}

auto isMockGpu(int listedAt) {
  return AllOf(HasSubstr(R"("kind": "gpu")"), HasSubstr("Mock GPU " + std::to_string(listedAt)));
}

TEST(DeviceChoice, GpuRefusesASoftwareFallback) {
  const Outcome outcome = openDevice("gpu", "s");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("device_unavailable"), HasSubstr("software, llvmpipe")));
}

TEST(DeviceChoice, GpusAreNumberedAmongRealOnes) {
  EXPECT_THAT(openDevice("gpu", "xsgg").out, isMockGpu(2));
  EXPECT_THAT(openDevice("gpu:2", "gsoxg").out, isMockGpu(4));
}

TEST(DeviceChoice, AnOldGpuThatIsAskedForIsAnError) {
  const Outcome outcome = openDevice("gpu", "og");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("OpenGL 3.3"), HasSubstr("--device cpu")));
}

TEST(DeviceChoice, AutoTakesTheFirstGpuThatWillDoOrElseTheCpu) {
  EXPECT_THAT(openDevice("auto", "oxsegg").out, isMockGpu(4));
  EXPECT_THAT(openDevice("auto", "oxse").out, HasSubstr(R"("kind": "cpu")"));
}

TEST(DeviceChoice, AGpuThatCannotReportResetsIsUsed) {
  EXPECT_THAT(openDevice("gpu", "n").out, isMockGpu(0));
}

// The mock fails any shader that interpolates its constants.
TEST(DeviceChoice, FlatInputsOnAGpuGiveThePixelsOfInterpolatedOnes) {
  for (const std::string name : {"hello", "sprites"}) {
    const std::string document = OFFSTAGE_SOURCE_DIR "/examples/" + name + ".json";
    const auto renderOn = [&](const std::string& device) {
      return runOffstage({"render", document, "-o", "-", "--device", device},
                         {.environment = withMockGpus("g")});
    };
    const Outcome gpu = renderOn("gpu");
    ASSERT_EQ(gpu.status, 0) << gpu.err;
    EXPECT_TRUE(gpu.out == renderOn("cpu").out) << name;
  }
}

}  // namespace
}  // namespace offstage
