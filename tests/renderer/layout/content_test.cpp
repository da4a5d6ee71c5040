#include <gtest/gtest.h>

#include "tests/renderer/layout/boxes.hpp"

namespace offstage {
namespace {

// Each letter of Noto Sans Mono is 0.6 em wide, so here it takes 12 x 30 px.
std::string text(const std::string& words, const std::string& members = "") {
  return fmt::format(
      R"({{"type":"text","id":"text","font":"monospace","size":20,"lineHeight":30,"text":"{}"{}}})",
      words, members.empty() ? "" : "," + members);
}

// The text in a rect that shows its box.
std::string framed(const std::string& words) { return box(flex("", text(words))); }

constexpr const char* kColumn = R"("direction":"column")";

TEST(LayoutText, SizesItsParent) {
  EXPECT_EQ(boxesOf(box(flex(R"("padding":4)", text("aaa bb")))), "0,0 80x38");
}

TEST(LayoutText, WrapsInTheSpaceItIsGiven) {
  EXPECT_EQ(boxesOf(box(R"("width":100,)" + flex(kColumn, text("aaa bbb ccc"), box(5, 5)))),
            "0,0 100x65 | 0,60 5x5");
  EXPECT_EQ(boxesOf(box(R"("maxWidth":100,)" + flex("", box(40, 5), text("aaa bbb ccc")))),
            "0,0 100x90 | 0,0 40x5");
}

TEST(LayoutText, WrapsAtThePicturesEdge) {
  const auto sizeOf = [](const std::string& members) {
    return render(R"({"width":50,"height":"auto","scene":{)" + members +
                  flex(kColumn, text("aaa bbb")) + "}}")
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
    const std::string title = text("aaa bbb ccc ddd eee", R"("overflow":")" + overflow + '"');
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
    const std::string body = "{" + flex(kColumn, text("aaa bbb")) + "}";
    std::string pointers;
    for (const Warning& warning :
         renderInOrder(R"({"width":50,)" + members + "," + flex(kColumn, body, text("ccc")) + "}")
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
  const std::string title = text("aaa bbb ccc", R"("maxHeight":80,"overflow":"ellipsis")");
  EXPECT_EQ(boxesOf(box(R"("width":50,)" + flex(kColumn, title))), "0,0 50x60");
}

TEST(LayoutText, WarnsOnceHoweverOftenItIsMeasured) {
  const auto frame =
      renderInOrder(R"({"width":40,)" + flex("", text("aaa bbb", R"("maxLines":1)")) + "}");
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

TEST(LayoutImage, KeepsItsAspect) {
  const auto photo = [](const std::string& size, const std::string& layout,
                        const std::string& members) {
    const std::string png = pngOf(imageOf({40, 20}, [](int, int) { return Rgba{0, 0, 0, 255}; }));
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

Files blackPhoto() {
  return {{"a", pngOf(imageOf({40, 20}, [](int, int) { return Rgba{0, 0, 0, 255}; }))}};
}

// With a mark of 4x2 in its bottom right corner.
std::string markedPhoto(const std::string& members) {
  return R"({"type":"image","src":"a",)" + members +
         flex(R"("justify":"end","align":"end")", box(4, 2)) + "}";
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
    const std::string png = pngOf(imageOf(size, [](int, int) { return Rgba{0, 0, 0, 255}; }));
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
