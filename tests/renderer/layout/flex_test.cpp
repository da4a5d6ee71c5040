#include <gtest/gtest.h>

#include "tests/renderer/layout/boxes.hpp"

namespace offstage {
namespace {

TEST(Layout, FitsItsContent) {
  EXPECT_EQ(boxesOf(box(flex(R"("gap":5,"padding":[1,2,3,4])", box(10, 20), box(30, 8)))),
            "0,0 51x24 | 4,1 10x20 | 19,1 30x8");
  EXPECT_EQ(boxesOf(box(
                flex(R"("direction":"column","gap":5,"padding":[1,2])", box(10, 20), box(30, 8)))),
            "0,0 34x35 | 2,1 10x20 | 2,26 30x8");
  EXPECT_EQ(boxesOf(box(R"("width":5,"layout":{"padding":7})")), "0,0 14x14");
}

TEST(Layout, JustifiesAndAligns) {
  const auto row = [](const std::string& layout) {
    return boxesOf(box(100, 40, flex(layout, box(10, 20), box(R"("width":30,"minHeight":8)"))));
  };
  EXPECT_EQ(row(R"("justify":"center","align":"center")"), "0,0 100x40 | 30,10 10x20 | 40,16 30x8");
  EXPECT_EQ(row(R"("justify":"end","align":"end")"), "0,0 100x40 | 60,20 10x20 | 70,32 30x8");
  EXPECT_EQ(row(R"("justify":"space-between","align":"stretch")"),
            "0,0 100x40 | 0,0 10x20 | 70,0 30x40");
}

TEST(Layout, GrowsWithinLimits) {
  const auto row = [](const std::string& first, const std::string& second) {
    return boxesOf(box(100, 5, flex("", box(10, 5, first), box(10, 5, second))));
  };
  EXPECT_EQ(row(R"("grow":1)", R"("grow":3)"), "0,0 100x5 | 0,0 30x5 | 30,0 70x5");
  EXPECT_EQ(row(R"("grow":1)", R"("grow":3,"maxWidth":25)"), "0,0 100x5 | 0,0 75x5 | 75,0 25x5");
  EXPECT_EQ(row(R"("grow":1,"minWidth":60)", R"("grow":1)"), "0,0 100x5 | 0,0 60x5 | 60,0 40x5");
  EXPECT_EQ(row(R"("grow":0.25)", R"("grow":0.25)"), "0,0 100x5 | 0,0 30x5 | 30,0 30x5");
}

TEST(Layout, ShrinksGivenSizesInProportion) {
  EXPECT_EQ(boxesOf(box(100, 5, flex(R"("gap":10)", box(120, 5), box(60, 5)))),
            "0,0 100x5 | 0,0 60x5 | 70,0 30x5");
  EXPECT_EQ(boxesOf(box(5, 90, flex(R"("direction":"column")", box(5, 120), box(5, 60)))),
            "0,0 5x90 | 0,0 5x60 | 0,60 5x30");
}

TEST(Layout, ShrinksNoFurtherThanAMinimumOrTheContent) {
  EXPECT_EQ(boxesOf(box(100, 5, flex("", box(80, 5, flex("", box(70, 5))), box(80, 5)))),
            "0,0 100x5 | 0,0 70x5 | 0,0 70x5 | 70,0 30x5");
  const std::string rigid = box(80, 5, R"("minWidth":80)");
  EXPECT_EQ(boxesOf(box(100, 5, R"("x":50,)" + flex(R"("justify":"center")", rigid, rigid))),
            "50,0 100x5 | 20,0 80x5 | 100,0 80x5");
}

TEST(Layout, Wraps) {
  const std::string tiles = box(40, 10) + "," + box(55, 20) + "," + box(30, 10);
  EXPECT_EQ(boxesOf(box(R"("width":100,)" + flex(R"("wrap":true,"gap":5)", tiles))),
            "0,0 100x35 | 0,0 40x10 | 45,0 55x20 | 0,25 30x10");
  EXPECT_EQ(boxesOf(box(100, 55, flex(R"("wrap":true,"gap":5)", tiles))),
            "0,0 100x55 | 0,0 40x10 | 45,0 55x20 | 0,35 30x10");
  EXPECT_EQ(boxesOf(box(R"("maxHeight":40,)" +
                        flex(R"("direction":"column","wrap":true,"gap":5)", tiles))),
            "0,0 90x35 | 0,0 40x10 | 0,15 55x20 | 60,0 30x10");
}

TEST(Layout, LaysOutAStretchedChildAtItsNewSize) {
  const std::string inner = box(flex(R"("direction":"column","justify":"end")", box(10, 10)));
  EXPECT_EQ(boxesOf(box(flex(R"("align":"stretch")", box(10, 50), inner))),
            "0,0 20x50 | 0,0 10x50 | 10,0 10x50 | 10,40 10x10");
}

TEST(Layout, SkipsInvisibleAndAbsoluteChildren) {
  const std::string floating =
      box(R"("absolute":true,"x":50,)" + flex(R"("padding":1)", box(2, 2)));
  EXPECT_EQ(boxesOf(box(flex(R"("gap":5,"padding":3)", box(10, 10, R"("visible":false)"), floating,
                             box(10, 10)))),
            "0,0 16x16 | 50,0 4x4 | 51,1 2x2 | 3,3 10x10");
}

TEST(Layout, TransformsAndOrderMoveNoSibling) {
  EXPECT_EQ(boxesOf(box(flex("", box(20, 20, R"("x":3,"y":4,"z":1)"),
                             box(20, 20, R"("anchor":[0.5,0.5],"scale":0.5)"), box(20, 20)))),
            "0,0 60x20 | 25,5 10x10 | 40,0 20x20 | 3,4 20x20");
}

TEST(Layout, RoundsEdgesSoThatNeighboursMeet) {
  const std::string third = R"({"type":"rect","fill":"red","grow":1,"height":4})";
  const auto frame =
      renderScene({100, 4}, R"({"width":100,)" + flex("", third, third, third) + "}");
  EXPECT_EQ(boxesIn(frame), "0,0 33x4 | 33,0 34x4 | 67,0 33x4");
  EXPECT_EQ(coveredArea(frame.image), 400);
}

TEST(Layout, LooksTheSameWithYUp) {
  const std::string scene = box(
      flex(R"("direction":"column","padding":[1,0,9,0])", box(10, 10), box(20, 20, R"("y":2)")));
  EXPECT_EQ(
      boxesIn(render(R"({"width":"auto","height":"auto","yAxis":"up","scene":)" + scene + "}")),
      "0,0 20x40 | 0,1 10x10 | 0,9 20x20");
}

TEST(Layout, IsAnimated) {
  const std::string scene = box(R"("animate":{"layout.gap":{"keys":[[0,0],[1,40]]}},)" +
                                flex("", box(10, 10), box(10, 10)));
  EXPECT_EQ(boxesIn(render(R"({"width":"auto","height":"auto","time":0.5,"scene":)" + scene + "}")),
            "0,0 40x10 | 0,0 10x10 | 30,0 10x10");
}

TEST(Layout, MatchesPlacingByHandInPlanesTexturesAndStencils) {
  const std::string laidOut = flex(R"("gap":10,"padding":5)", box(10, 10), box(20, 20));
  const std::string byHand = R"("width":50,"height":30,"children":[)" +
                             box(10, 10, R"("x":5,"y":5)") + "," + box(20, 20, R"("x":25,"y":5)") +
                             "]";
  for (
      const std::string_view members :
      {R"("scene":{"transform3d":{"rotation":[0,30,0]},"anchor":[0.5,0.5],@})",
       R"("scene":{"type":"image","src":"texture:t"},"textures":{"t":{"width":"auto","height":"auto","scene":{@}}})",
       R"("scene":{"clip":{"stencil":{@}},"children":[{"type":"rect","width":80,"height":80,"fill":"red"}]})"}) {
    const auto draw = [&](const std::string& node) {
      std::string document = fmt::format(R"({{"width":80,"height":80,{}}})", members);
      return render(document.replace(document.find('@'), 1, node)).image;
    };
    EXPECT_GT(coveredArea(draw(byHand)), 50) << members;
    EXPECT_EQ(differenceOf(draw(laidOut), draw(byHand)).largest, 0) << members;
  }
}

// Anything that measured a child twice for each level would never end.
TEST(Layout, NestsAsDeepAsTheLimit) {
  for (const bool wrap : {false, true}) {
    std::string scene = box(10, 10);
    for (int depth = 1; depth < 256; ++depth) {
      const std::string layout =
          fmt::format(R"("direction":"{}","align":"stretch","wrap":{},"padding":[1,0,0,1])",
                      depth % 2 == 0 ? "row" : "column", wrap);
      scene = R"({"grow":1,)" + flex(layout, scene) + "}";
    }
    EXPECT_EQ(boxesOf(scene), "255,255 10x10");
  }
}

TEST(Layout, NamesWhatIsWrong) {
  const auto refusal = [](const std::string& members) {
    return refusalOf(R"({"width":9,"height":9,"scene":{)" + members + "}}");
  };
  EXPECT_EQ(refusal(R"("layout":{"padding":[1,2,3]})").pointer, "/scene/layout/padding");
  EXPECT_EQ(refusal(R"("layout":{"padding":[1,-2]})").pointer, "/scene/layout/padding/1");
  EXPECT_EQ(refusal(R"("layout":{"shrink":1})").code, ErrorCode::UnknownKey);
  EXPECT_EQ(refusal(R"("grow":-1)").pointer, "/scene/grow");
}

}  // namespace
}  // namespace offstage
