#include <fmt/core.h>
#include <gmock/gmock.h>

#include <numbers>

#include "tests/renderer/pixel_checks.hpp"

namespace offstage {
namespace {

Rgba photoAt(int x, int y) { return {x * 6, y * 8, (x * y) % 256, 255}; }

// The root is a photo of 40x30. Each of `members` and `sides` ends in a comma.
StraightImage autoPhoto(const std::string& members,
                        const std::string& sides = R"("width":"auto","height":"auto",)") {
  return render(fmt::format(R"({{{}"scene":{{{}"type":"image","src":"a"}}}})", sides, members),
                {{"a", pngOf(imageOf({40, 30}, photoAt))}})
      .image;
}

TEST(AutoSize, HoldsARootThatIsTurnedByRightAnglesOrFlipped) {
  const StraightImage right = imageOf({30, 40}, [](int x, int y) { return photoAt(y, 29 - x); });
  const StraightImage left = imageOf({30, 40}, [](int x, int y) { return photoAt(39 - y, x); });
  const std::pair<std::string, StraightImage> cases[] = {
      {R"("rotation":90,)", right},
      {R"("rotation":450,)", right},
      {R"("rotation":270,)", left},
      {R"("rotation":-90,)", left},
      {R"("rotation":180,)",
       imageOf({40, 30}, [](int x, int y) { return photoAt(39 - x, 29 - y); })},
      {R"("scale":[-1,1],)", imageOf({40, 30}, [](int x, int y) { return photoAt(39 - x, y); })},
      {R"("rotation":90,"scale":[1,-1],)",
       imageOf({30, 40}, [](int x, int y) { return photoAt(y, x); })}};
  for (const auto& [turn, expected] : cases) {
    for (const char* place : {"", R"("anchor":[0.5,0.5],)", R"("anchor":[1,0.2],"x":20,"y":15,)"}) {
      for (const char* axis : {"down", "up"}) {
        const std::string sides =
            fmt::format(R"("width":"auto","height":"auto","yAxis":"{}",)", axis);
        EXPECT_EQ(autoPhoto(turn + place, sides), expected) << turn << place << axis;
      }
    }
  }
}

TEST(AutoSize, ATurnedImageCoversEveryPixel) {
  for (const char* members :
       {R"("maxWidth":31,"rotation":90,)", R"("width":23,"rotation":180,)",
        R"("rotation":270,"scale":0.37,"fit":"contain",)", R"("width":31,)"}) {
    for (const double ratio : {1.0, 1.5, 2.25}) {
      for (const char* axis : {"down", "up"}) {
        const StraightImage image = autoPhoto(
            members, fmt::format(R"("width":"auto","height":"auto","pixelRatio":{},"yAxis":"{}",)",
                                 ratio, axis));
        EXPECT_EQ(coveredArea(image), image.size().area()) << members << ratio << axis;
      }
    }
  }
}

TEST(AutoSize, KeepsAPositionAlongASideThatIsGiven) {
  const std::string sides = R"("width":60,"height":"auto",)";
  EXPECT_EQ(autoPhoto(R"("rotation":90,)", sides).size(), (PixelSize{60, 40}));
  EXPECT_EQ(coveredBounds(autoPhoto(R"("rotation":90,)", sides)), (PixelRect{0, 0, 30, 40}));
  EXPECT_EQ(coveredBounds(autoPhoto(R"("rotation":90,"x":50,)", sides)),
            (PixelRect{20, 0, 50, 40}));
}

TEST(AutoSize, HoldsARootThatWouldStickOut) {
  for (const int degrees : {45, 135, -45}) {
    const StraightImage image = autoPhoto(fmt::format(R"("rotation":{},)", degrees));
    const int side = static_cast<int>(std::lround(70 / std::numbers::sqrt2));
    EXPECT_EQ(image.size(), (PixelSize{side, side}));
    EXPECT_NEAR(coveredArea(image), 40 * 30, 3) << degrees;
  }
  EXPECT_EQ(autoPhoto(R"("skew":[45,0],)").size(), (PixelSize{70, 30}));
  EXPECT_EQ(autoPhoto(R"("anchor":[0.5,0.5],)"), imageOf({40, 30}, photoAt));
  EXPECT_EQ(autoPhoto(R"("scale":3,"sampling":"nearest",)"),
            imageOf({120, 90}, [](int x, int y) { return photoAt(x / 3, y / 3); }));
}

TEST(AutoSize, LeavesARootThatIsPlacedShrunkOrAnimated) {
  for (const char* members :
       {R"("anchor":[0.5,0.5],"x":20,"y":15,"rotation":3,"scale":1.2,)", R"("scale":0.5,)",
        R"("animate":{"rotation":{"keys":[[0,90],[1,180]]}},)",
        R"("animate":{"scale.0":{"keys":[[0,2],[1,3]]}},)"}) {
    EXPECT_EQ(autoPhoto(members), autoPhoto(members, R"("width":40,"height":30,)")) << members;
  }
  EXPECT_EQ(autoPhoto(R"("rotation":90,"animate":{"opacity":{"keys":[[0,1],[1,0]]}},)"),
            autoPhoto(R"("rotation":90,)"));
}

TEST(AutoSize, TurnsALayoutWithItsChildrenAndInATexture) {
  const std::string picture = R"("width":"auto","height":"auto",
      "scene":{"rotation":90,"layout":{},"children":[
          {"type":"rect","width":10,"height":6,"fill":"red"},
          {"type":"rect","width":4,"height":6,"fill":"blue"}]})";
  const StraightImage expected = imageOf({6, 14}, [](int, int y) { return y < 10 ? kRed : kBlue; });
  EXPECT_EQ(render("{" + picture + "}").image, expected);
  EXPECT_EQ(render(R"({"width":"auto","height":"auto","scene":{"type":"image","src":"texture:t"},
                       "textures":{"t":{)" +
                   picture + "}}}")
                .image,
            expected);
}

}  // namespace
}  // namespace offstage
