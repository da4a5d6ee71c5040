#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/harness/rendering.hpp"

namespace offstage {
namespace {

std::string timesOver(int count, const std::string& text) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

Error refusalOfThousandFrames(const std::string& members) {
  return refusalOf(
      fmt::format(R"({{"width":8,"height":8,"frames":{{"count":1000,"fps":30}},{}}})", members));
}

TEST(Work, CountsWhatIsReadForEachFrameEvenIfItDrawsNothing) {
  for (const std::string& members : {R"("scene":{"children":[{})" + timesOver(30'000, ",{}") + "]}",
                                     R"("scene":{"type":"path","visible":false,"d":"M0 0)" +
                                         timesOver(200'000, "l1 1") + R"("})"}) {
    const Error error = refusalOfThousandFrames(members);
    EXPECT_EQ(error.limit, Limit::Work);
    EXPECT_EQ(error.pointer, "/frames");
  }
}

TEST(Work, CountsDotsThatAreOutOfSight) {
  const Error error =
      refusalOfThousandFrames(R"("scene":{"type":"points","fill":"red","points":[)" +
                              timesOver(60'000, "99,99,") + "1,1]}");
  EXPECT_EQ(error.limit, Limit::Work);
}

TEST(Work, CountsDrawCallsThatWaitForTheirBackdrop) {
  const std::string dot = R"({"type":"rect","width":1,"height":1,"fill":"#f008","blend":"hue"})";
  const Error error =
      refusalOfThousandFrames(R"("draw":[)" + timesOver(500, dot + ",") + dot + "]");
  EXPECT_EQ(error.limit, Limit::Work);
}

}  // namespace
}  // namespace offstage
