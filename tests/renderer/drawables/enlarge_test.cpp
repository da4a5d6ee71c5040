#include "tests/renderer/drawables/lone_image.hpp"

namespace offstage {
namespace {

TEST(NotEnlarging, ShrinksTheBoxToTheSource) {
  const Files files{{"a", flatPng({101, 50}, kSubjectRed)}};
  const auto sizeWith = [&](const std::string& members, const std::string& top = {}) {
    const RenderedFrame frame = render(loneImage(R"("enlarge":false,)" + members, top), files);
    EXPECT_EQ(subjectPixelsIn(frame.image), frame.image.size().area()) << members;
    EXPECT_TRUE(frame.warnings.empty()) << members;
    return frame.image.size();
  };
  EXPECT_EQ(sizeWith(R"("width":400)"), (PixelSize{101, 50}));
  EXPECT_EQ(sizeWith(R"("height":400,"fit":"contain")"), (PixelSize{101, 50}));
  EXPECT_EQ(sizeWith(R"("width":400,"height":400,"fit":"cover")"), (PixelSize{50, 50}));
  EXPECT_EQ(sizeWith(R"("width":400,"height":100,"fit":"cover")"), (PixelSize{101, 25}));
  EXPECT_EQ(sizeWith(R"("width":90,"height":60,"fit":"cover")"), (PixelSize{75, 50}));
  EXPECT_EQ(sizeWith(R"("width":400,"crop":[0,0,30,20])"), (PixelSize{30, 20}));
  EXPECT_EQ(sizeWith(R"("width":40,"height":40,"fit":"cover")"), (PixelSize{40, 40}));
  EXPECT_EQ(sizeWith(R"("width":80)", R"("pixelRatio":2,)"), (PixelSize{100, 50}));
  EXPECT_EQ(sizeWith(R"("width":400)", R"("pixelRatio":0.5,)"), (PixelSize{101, 50}));
}

TEST(NotEnlarging, LeavesAContainBoxAndAnSvgTheirSize) {
  const std::string box = R"("enlarge":false,"width":200,"height":100,"fit":"contain")";
  const StraightImage image = render(loneImage(box), {{"a", flatPng({20, 10}, kSubjectRed)}}).image;
  EXPECT_EQ(image.size(), (PixelSize{200, 100}));
  EXPECT_EQ(coveredBounds(image), (PixelRect{90, 45, 110, 55}));
  const Files svg{{"a", R"(<svg xmlns="http://www.w3.org/2000/svg" width="20" height="10">
      <rect width="20" height="10"/></svg>)"}};
  EXPECT_EQ(coveredBounds(render(loneImage(box), svg).image), (PixelRect{0, 0, 200, 100}));
}

}  // namespace
}  // namespace offstage
