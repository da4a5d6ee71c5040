#include <gtest/gtest.h>

#include "tests/renderer/layout/boxes.hpp"
#include "tests/renderer/pixel_checks.hpp"

namespace offstage {
namespace {

Files blackPhoto() { return {{"a", flatPng({40, 20}, kOpaqueBlack)}}; }

// With a mark of 4x2 in its bottom right corner.
std::string markedPhoto(const std::string& members) {
  return R"({"type":"image","src":"a",)" + members +
         flex(R"("justify":"end","align":"end")", box(4, 2)) + "}";
}

TEST(LayoutImage, KeepsItsAspect) {
  const auto photo = [](const std::string& size, const std::string& layout,
                        const std::string& members) {
    const std::string png = flatPng({40, 20}, kOpaqueBlack);
    return boxesOf(
        "{" + size + "," + flex(layout, R"({"type":"image","src":"a.png")" + members + "}") + "}",
        {{"a.png", png}});
  };
  EXPECT_EQ(photo(R"("width":100)", R"("direction":"column","align":"stretch")", ""), "0,0 100x50");
  EXPECT_EQ(photo(R"("height":50)", R"("align":"stretch")", ""), "0,0 100x50");
  EXPECT_EQ(photo(R"("width":100)", "", R"(,"grow":1)"), "0,0 100x50");
  EXPECT_EQ(photo(R"("height":50)", kColumn, R"(,"grow":1)"), "0,0 100x50");
  EXPECT_EQ(photo(R"("width":100)", "", R"(,"width":80,"maxHeight":10)"), "0,0 20x10");
  EXPECT_EQ(photo(R"("width":20)", "", R"(,"grow":1)"), "0,0 20x10");
  EXPECT_EQ(photo(R"("height":10)", kColumn, R"(,"grow":1)"), "0,0 20x10");
  EXPECT_EQ(photo(R"("width":20)", "", ""), "0,0 40x20");
  EXPECT_EQ(photo(R"("width":99)", "", R"(,"width":80,)" + flex(R"("align":"end")", box(5, 5))),
            "0,0 80x40 | 0,35 5x5");
}

TEST(LayoutImage, WithALayoutKeepsItsOwnSize) {
  const auto boxes = [](const char* members) {
    return boxesOf(markedPhoto(members), blackPhoto());
  };
  EXPECT_EQ(boxes(""), "0,0 40x20 | 36,18 4x2");
  EXPECT_EQ(boxes(R"("maxWidth":30,)"), "0,0 30x15 | 26,13 4x2");
  EXPECT_EQ(boxes(R"("maxWidth":300,"maxHeight":10,)"), "0,0 20x10 | 16,8 4x2");
  EXPECT_EQ(boxes(R"("minHeight":30,)"), "0,0 60x30 | 56,28 4x2");
  EXPECT_EQ(boxes(R"("crop":[0,0,10,20],)"), "0,0 10x20 | 6,18 4x2");
  EXPECT_EQ(
      render(R"({"width":"auto","height":"auto","scene":)" + markedPhoto("") + "}", blackPhoto())
          .image.size(),
      (PixelSize{40, 20}));
}

TEST(LayoutImage, ThatSuitsAnyBoxFitsItsChildren) {
  for (const char* members : {R"("fit":"cover",)", R"("repeat":true,)", R"("slice":0,)"}) {
    EXPECT_EQ(boxesOf(markedPhoto(members), blackPhoto()), "0,0 4x2 | 0,0 4x2") << members;
  }
}

TEST(LayoutImage, IsPlacedAsItWouldBeWithoutChildren) {
  for (const char* size :
       {"", R"("width":100,)", R"("height":50,)", R"("width":20,"height":10,)"}) {
    for (const char* layout : {"", R"("align":"stretch")", R"("direction":"column")",
                               R"("direction":"column","align":"stretch")"}) {
      for (const char* members : {"", R"("grow":1,)", R"("maxWidth":30,)"}) {
        const auto frameWith = [&](const std::string& photo) {
          return renderInOrder("{" + (size + flex(layout, photo)) + "}", blackPhoto());
        };
        const RenderedFrame bare =
            frameWith(fmt::format(R"({{{}"type":"image","src":"a"}})", members));
        const PixelRect photo = bare.trace.at(0).bounds;
        EXPECT_EQ(boxesIn(frameWith(markedPhoto(members))),
                  fmt::format("{} | {},{} 4x2", boxesIn(bare), photo.right - 4, photo.bottom - 2))
            << size << layout << members;
      }
    }
  }
}

TEST(LayoutImage, CoversEveryPixelOfAnAutoDocument) {
  for (const PixelSize size : {PixelSize{90, 71}, {71, 90}, {90, 70}, {500, 2}}) {
    const std::string png = flatPng(size, kOpaqueBlack);
    for (const char* fields :
         {R"("maxWidth":31,"maxHeight":31)", R"("width":31,"fit":"contain")"}) {
      for (const double ratio : {1.0, 1.5, 2.0}) {
        const std::string document = fmt::format(
            R"({{"width":"auto","height":"auto","pixelRatio":{},
                 "scene":{{"type":"image","src":"a",{}}}}})",
            ratio, fields);
        const StraightImage image = render(document, {{"a", png}}).image;
        EXPECT_EQ(coveredArea(image), image.size().area()) << size.width << document;
      }
    }
  }
}

}  // namespace
}  // namespace offstage
