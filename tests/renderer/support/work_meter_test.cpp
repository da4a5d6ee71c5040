#include "renderer/support/work_meter.hpp"

#include <gmock/gmock.h>

#include "tests/error_of.hpp"
#include "tests/namespaces.hpp"

namespace offstage {
namespace {

TEST(WorkMeter, GivesEachFrameItsOwnAllowance) {
  WorkMeter work(10, 100);
  work.charge(9, "drawing");
  work.startFrame();
  work.charge(9, "drawing");
  const Error error = errorOf([&] { work.charge(2, "drawing"); });
  EXPECT_EQ(error.limit, Limit::Work);
  EXPECT_THAT(error.detail, testing::HasSubstr("reached 11 pixels while drawing; the limit is 10"));
}

TEST(WorkMeter, BoundsAllFramesTogether) {
  WorkMeter work(10, 15);
  work.charge(9, "drawing");
  EXPECT_EQ(errorOf([&] { work.expectRepeats(2); }).limit, Limit::TotalWork);
  work.startFrame();
  EXPECT_EQ(errorOf([&] { work.charge(9, "drawing"); }).limit, Limit::TotalWork);
}

TEST(WorkMeter, WithOneLimitGainsNothingFromANewFrame) {
  WorkMeter work(10);
  work.charge(9, "drawing");
  work.startFrame();
  EXPECT_EQ(errorOf([&] { work.charge(2, "drawing"); }).limit, Limit::Work);
}

}  // namespace
}  // namespace offstage
