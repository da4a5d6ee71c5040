#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/harness/rendering.hpp"
#include "tests/strings.hpp"

namespace offstage {
namespace {

Error refusalOfThousandFrames(const std::string& members) {
  return refusalOf(
      fmt::format(R"({{"width":8,"height":8,"frames":{{"count":1000,"fps":30}},{}}})", members));
}

TEST(Work, CountsWhatIsReadForEachFrameEvenIfItDrawsNothing) {
  for (const std::string& members : {R"("scene":{"children":[{})" + repeated(",{}", 30'000) + "]}",
                                     R"("scene":{"type":"path","visible":false,"d":"M0 0)" +
                                         repeated("l1 1", 200'000) + R"("})"}) {
    const Error error = refusalOfThousandFrames(members);
    EXPECT_EQ(error.limit, Limit::Work);
    EXPECT_EQ(error.pointer, "/frames");
  }
}

TEST(Work, CountsDotsThatAreOutOfSight) {
  const Error error = refusalOfThousandFrames(
      R"("scene":{"type":"points","fill":"red","points":[)" + repeated("99,99,", 60'000) + "1,1]}");
  EXPECT_EQ(error.limit, Limit::Work);
}

TEST(Work, CountsDrawCallsThatWaitForTheirBackdrop) {
  const std::string dot = R"({"type":"rect","width":1,"height":1,"fill":"#f008","blend":"hue"})";
  const Error error = refusalOfThousandFrames(R"("draw":[)" + repeated(dot + ",", 500) + dot + "]");
  EXPECT_EQ(error.limit, Limit::Work);
}

TEST(Work, ThatIsHugeIsRefusedBeforeDrawing) {
  const auto refusal = [](const std::string& list) {
    return refusalOf(R"({"width":4000,"height":4000,"draw":[)" + list + "]}");
  };
  std::string overdraw = R"({"type":"pushTint","color":"#fff8"})";
  for (int i = 0; i < 1000; ++i)
    overdraw += R"(,{"type":"rect","width":4000,"height":4000,"fill":"red"})";
  for (const std::string& list :
       {overdraw,
        std::string(R"({"type":"line","points":[0,9,4000,9],"stroke":"red","dash":[1e-6,1e-6]})"),
        std::string(
            R"({"type":"rect","width":9,"height":9,"fill":"red","shadow":{"blur":1e8}})")}) {
    const Error error = refusal(list);
    EXPECT_EQ(error.code, ErrorCode::LimitExceeded);
    EXPECT_TRUE(error.pointer.starts_with("/draw/")) << error.pointer;
  }
}

}  // namespace
}  // namespace offstage
