#include <gmock/gmock.h>

#include "tests/end_to_end/harness/process.hpp"

namespace offstage {
namespace {

using testing::HasSubstr;

Outcome renderHello(const std::string& device, const std::string& variable) {
  const std::string hello = OFFSTAGE_SOURCE_DIR "/examples/hello.json";
  return runOffstage({"render", hello, "--device", device, "-o", "-"}, {.environment = {variable}});
}

TEST(Libraries, ShapesAndTextOnSimdOpenNoneOfTheLargeOnes) {
  const Outcome outcome = renderHello("simd", "LD_DEBUG=files");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("libharfbuzz"));
  for (const char* name : {"libEGL", "libcairo", "libgio", "libfontconfig", "libcurl", "librsvg"}) {
    EXPECT_EQ(outcome.err.find(name), std::string::npos) << name;
  }
}

TEST(Libraries, WithoutEglSimdDrawsAndCpuSaysWhatToInstall) {
  const TempFolder folder;
  folder.write("libEGL.so.1", "");
  const std::string path = "LD_LIBRARY_PATH=" + folder.path().string();
  EXPECT_EQ(renderHello("simd", path).status, 0);
  const Outcome outcome = renderHello("cpu", path);
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("device_unavailable"), HasSubstr("libegl1")));
}

}  // namespace
}  // namespace offstage
