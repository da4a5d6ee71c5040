#include <gtest/gtest.h>

#include "tests/renderer/layout/boxes.hpp"

namespace offstage {
namespace {

// The text in a rect that shows its box.
std::string framed(const std::string& words) { return box(flex("", label(words))); }

TEST(LayoutText, SizesItsParent) {
  EXPECT_EQ(boxesOf(box(flex(R"("padding":4)", label("aaa bb")))), "0,0 80x38");
}

TEST(LayoutText, WrapsInTheSpaceItIsGiven) {
  EXPECT_EQ(boxesOf(box(R"("width":100,)" + flex(kColumn, label("aaa bbb ccc"), box(5, 5)))),
            "0,0 100x65 | 0,60 5x5");
  EXPECT_EQ(boxesOf(box(R"("maxWidth":100,)" + flex("", box(40, 5), label("aaa bbb ccc")))),
            "0,0 100x90 | 0,0 40x5");
}

TEST(LayoutText, WrapsAtThePicturesEdge) {
  const auto sizeOf = [](const std::string& members) {
    return render(R"({"width":50,"height":"auto","scene":{)" + members +
                  flex(kColumn, label("aaa bbb")) + "}}")
        .image.size();
  };
  EXPECT_EQ(sizeOf(""), (PixelSize{50, 60}));
  EXPECT_EQ(sizeOf(R"("scale":0.5,)"), (PixelSize{50, 30}));
}

TEST(LayoutText, NarrowsInProportionDownToItsLongestWord) {
  const auto row = [](const std::string& first) {
    return boxesOf(R"({"width":120,)" + flex("", framed(first), framed("a b c d e f g h")) + "}");
  };
  EXPECT_EQ(row("a b c"), "0,0 30x90 | 30,0 90x60");
  EXPECT_EQ(row("abcde"), "0,0 60x30 | 60,0 60x90");
}

TEST(LayoutText, BreaksTheLongestWordRatherThanOverflow) {
  EXPECT_EQ(boxesOf(R"({"width":96,)" + flex("", framed("abc"), framed("abcdefghijkl")) + "}"),
            "0,0 36x30 | 36,0 60x90");
}

TEST(LayoutText, GivesUpHeightOnlyIfOverflowAllows) {
  const auto card = [](const std::string& overflow) {
    const std::string title = label("aaa bbb ccc ddd eee", R"("overflow":")" + overflow + '"');
    const std::string body = "{" + flex(kColumn, title) + "}";
    const std::string footer = box(50, 30, R"("minHeight":10)");
    return renderInOrder(R"({"width":50,"height":100,)" + flex(kColumn, body, footer) + "}");
  };
  EXPECT_EQ(boxesIn(card("visible")), "0,150 50x10");
  for (const char* overflow : {"ellipsis", "shrink", "clip"}) {
    const RenderedFrame frame = card(overflow);
    EXPECT_EQ(boxesIn(frame), "0,70 50x30") << overflow;
    EXPECT_LE(frame.trace.front().bounds.bottom, 70) << overflow;
    EXPECT_TRUE(frame.warnings.empty()) << overflow;
  }
}

TEST(LayoutText, WarnsWhenItRunsOutOfALayoutThatDoesNotClip) {
  const auto warned = [](const std::string& members) {
    const std::string body = "{" + flex(kColumn, label("aaa bbb")) + "}";
    std::string pointers;
    for (const Warning& warning :
         renderInOrder(R"({"width":50,)" + members + "," + flex(kColumn, body, label("ccc")) + "}")
             .warnings) {
      EXPECT_EQ(warning.code, WarningCode::TextOverflow);
      pointers += warning.pointer + " ";
    }
    return pointers;
  };
  EXPECT_EQ(warned(R"("height":90)"), "");
  EXPECT_EQ(warned(R"("height":86)"), "");  // Only leading sticks out.
  EXPECT_EQ(warned(R"("height":70)"), "/scene/children/1 ");
  EXPECT_EQ(warned(R"("height":40)"), "/scene/children/0/children/0 /scene/children/1 ");
  EXPECT_EQ(warned(R"("height":40,"clip":true)"), "");
}

TEST(LayoutText, TakesOnlyTheLinesThatItsMaxHeightKeeps) {
  const std::string title = label("aaa bbb ccc", R"("maxHeight":80,"overflow":"ellipsis")");
  EXPECT_EQ(boxesOf(box(R"("width":50,)" + flex(kColumn, title))), "0,0 50x60");
}

TEST(LayoutText, WarnsOnceHoweverOftenItIsMeasured) {
  const auto frame =
      renderInOrder(R"({"width":40,)" + flex("", label("aaa bbb", R"("maxLines":1)")) + "}");
  ASSERT_EQ(frame.warnings.size(), 1);
  EXPECT_EQ(frame.warnings[0].pointer, "/scene/children/0");
}

TEST(LayoutText, FillsAnAutoDocumentToItsLastPixel) {
  const auto image =
      render(R"({"width":"auto","height":"auto","scene":{"type":"rect","fill":"red",)" +
             flex("", R"({"type":"text","text":"Hello"})") + "}}")
          .image;
  EXPECT_EQ(image.height, 22);  // 1.362 em.
  EXPECT_EQ(coveredArea(image), image.size().area());
}

}  // namespace
}  // namespace offstage
