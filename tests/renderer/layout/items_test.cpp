// What a child says of its own size and place. tests/browser compares the arithmetic with
// Chromium's.
#include <gtest/gtest.h>

#include "tests/renderer/layout/boxes.hpp"
#include "tests/renderer/pixel_checks.hpp"

namespace offstage {
namespace {

std::string plainParent(const std::string& members, const std::string& child) {
  return "{" + members + R"("children":[)" + child + "]}";
}

Files widePhoto() { return {{"a", flatPng({400, 200}, {0, 0, 0, 99})}}; }

std::string photo(const std::string& members = "") {
  return R"({"type":"image","src":"a")" + (members.empty() ? "" : "," + members) + "}";
}

TEST(LayoutPercentages, AreOfThePictureOrTheNearestBox) {
  const std::string half = box(R"("width":"50%","height":"25%")");
  EXPECT_EQ(boxesOf(half), "0,0 200x100");
  EXPECT_EQ(boxesOf(plainParent("", plainParent(R"("height":40,)", half))), "0,0 200x10");
  EXPECT_EQ(boxesOf(plainParent(R"("width":"50%",)", half)), "0,0 100x100");
  EXPECT_EQ(boxesOf(R"({"width":100,"height":100,)" + flex(R"("padding":10)", half) + "}"),
            "10,10 40x20");
  const std::string cover = box(R"("absolute":true,"width":"100%","height":"100%")");
  EXPECT_EQ(boxesOf("{" + flex(R"("padding":10)", cover, box(5, 5)) + "}"),
            "0,0 25x25 | 10,10 5x5");
}

TEST(LayoutPercentages, OfAnAutoSideCountAsNotGiven) {
  const std::string scene = box(R"("width":"50%","height":"50%",)" + flex("", box(10, 10)));
  EXPECT_EQ(boxesIn(render(R"({"width":60,"height":"auto","scene":)" + scene + "}")),
            "0,0 30x10 | 0,0 10x10");
}

TEST(LayoutPercentages, AreAnimatedAndFilledIn) {
  const auto at = [](const std::string& members) {
    return boxesIn(render(R"({"width":200,"height":40,"time":0.5,"batching":"off",
        "params":{"done":{"type":"number","default":30}},"scene":)" +
                          box(R"("height":5,)" + members) + "}"));
  };
  const auto moving = [](const char* path, const char* from, const char* to) {
    return fmt::format(R"("animate":{{"{}":{{"keys":[[0,{}],[1,{}]]}}}})", path, from, to);
  };
  EXPECT_EQ(at(R"("width":"{{done}}%")"), "0,0 60x5");
  EXPECT_EQ(at(moving("width", R"("20%")", R"("60%")")), "0,0 80x5");
  EXPECT_EQ(at(moving("width", "0", R"("100%")")), "0,0 100x5");
  EXPECT_EQ(at(moving("width", "10", R"("100%")")), "0,0 10x5");
  EXPECT_EQ(at(R"("width":5,)" + moving("inset.left", R"("-10%")", R"("30%")")), "20,0 5x5");
  EXPECT_EQ(at(flex("", box(5, 5, moving("margin.3", "0", "20")))), "0,0 15x5 | 10,0 5x5");
  EXPECT_EQ(at(R"("width":90,)" + moving("layout.columns.0", R"("1fr")", R"("3fr")") + "," +
               flex(R"("columns":["1fr","1fr"])", box(R"("id":"a")"))),
            "0,0 90x5 | 0,0 60x5");
  // An "auto" does not hold the rest of its array.
  EXPECT_EQ(at(R"("width":25,)" +
               flex("", box(5, 1, moving("margin", R"([0,"auto"])", R"([4,"auto"])")))),
            "0,0 25x5 | 10,2 5x1");
  EXPECT_EQ(at(R"("width":90,)" + moving("layout.columns", R"([10,"auto"])", R"([30,"auto"])") +
               "," + flex("", box(R"("id":"a")"))),
            "0,0 90x5 | 0,0 20x5");
}

TEST(LayoutInset, NeedsNoLayoutAndLooksTheSameWithYUp) {
  for (const char* axis : {"down", "up"}) {
    const auto placed = [&](const std::string& child) {
      return boxesIn(render(fmt::format(R"({{"width":100,"height":80,"yAxis":"{}","scene":{}}})",
                                        axis, plainParent("", child))));
    };
    EXPECT_EQ(placed(box(10, 10, R"("anchor":[1,1],"inset":{"right":5,"bottom":"25%"})")),
              "85,50 10x10");
    EXPECT_EQ(placed(box(R"("inset":{"top":1,"right":2,"bottom":3,"left":4})")), "4,1 94x76");
    EXPECT_EQ(placed(box(R"("inset":3)")), "3,3 94x74");
    EXPECT_EQ(placed(box(R"("aspectRatio":4,"inset":{"left":10,"right":10})")), "10,0 80x20");
    EXPECT_EQ(placed(box(R"("inset":{"left":40,"top":0},)" + flex("", label("aaa bbb")))),
              "40,0 60x60");
  }
}

TEST(LayoutShrink, LeavesTextToGoFirstUnlessAFactorIsGiven) {
  const auto row = [](const std::string& icon, const std::string& title) {
    return boxesOf(R"({"width":120,)" + flex("", box(60, 5, icon), label("a b c d e", title)) +
                   "}");
  };
  EXPECT_EQ(row("", ""), "0,0 60x5");
  EXPECT_EQ(row(R"("margin":0)", ""), "0,0 60x5");
  EXPECT_EQ(row("", R"("shrink":1)"), "0,0 43x5");
  EXPECT_EQ(row("", R"("shrink":0)"), "0,0 12x5");
  EXPECT_EQ(row(R"("shrink":0)", R"("shrink":1)"), "0,0 60x5");
}

TEST(LayoutBasis, HoldsTheLongestWordAndBreaksItRatherThanOverflow) {
  const auto row = [](const std::string& word, const std::string& members) {
    const std::string equal = R"("grow":1,"basis":0,)";
    return boxesOf(
        R"({"width":120,)" +
        flex("", box(equal + members + flex("", label(word))), box(equal + R"("height":5)")) + "}");
  };
  EXPECT_EQ(row("abc", ""), "0,0 60x30 | 60,0 60x5");
  EXPECT_EQ(row("abcdefg", ""), "0,0 84x30 | 84,0 36x5");
  EXPECT_EQ(row("abcdefg", R"("minWidth":0,)"), "0,0 60x60 | 60,0 60x5");
  EXPECT_EQ(row("abcdefghijkl", ""), "0,0 120x60");
}

TEST(LayoutRatio, GrowsForItsTextButNotForAPhotoThatFillsIt) {
  const auto card = [](const std::string& members) {
    return boxesOf(box(R"("width":60,"aspectRatio":3,)" + members), widePhoto());
  };
  EXPECT_EQ(card(flex("", label("aaa bbb"))), "0,0 60x60");
  EXPECT_EQ(card(R"("minHeight":0,)" + flex("", label("aaa bbb"))), "0,0 60x20");
  EXPECT_EQ(card(flex("", photo(R"("width":"100%","height":"100%")"))), "0,0 60x20 | 0,0 60x20");
  EXPECT_EQ(card(flex(R"("align":"stretch")", photo())), "0,0 60x20 | 0,0 40x20");
}

TEST(LayoutImage, FitsWhatItsParentGivesIt) {
  const auto in = [](const std::string& layout, const std::string& first,
                     const std::string& second) {
    return boxesOf(R"({"width":210,)" + flex(R"("gap":10)" + layout, first, second) + "}",
                   widePhoto());
  };
  const std::string half = photo(R"("width":"50%")");
  EXPECT_EQ(in("", half, half), "0,0 100x50 | 110,0 100x50");
  EXPECT_EQ(in(R"(,"columns":["1fr","1fr"])", photo(), photo(R"("aspectRatio":1)")),
            "0,0 100x50 | 110,0 100x100");
  EXPECT_EQ(in("", photo(R"("inset":{"top":0,"right":0,"bottom":0,"left":0})"), box(5, 5)),
            "0,0 210x5 | 0,0 5x5");
}

TEST(LayoutGrid, LetsTextGiveWayRatherThanOverflow) {
  const auto grid = [](const std::string& size, const std::string& text) {
    return renderInOrder("{" + size + flex(R"("columns":["1fr",30])", text, box(R"("id":"a")")) +
                         "}");
  };
  EXPECT_EQ(boxesIn(grid(R"("width":90,)", label("abcdefghij"))), "60,0 30x60");
  const RenderedFrame cut =
      grid(R"("width":90,"height":60,)", label("aaa bbb ccc ddd", R"("overflow":"ellipsis")"));
  EXPECT_EQ(boxesIn(cut), "60,0 30x60");
  EXPECT_TRUE(cut.warnings.empty());
}

// Each of these makes one pass of layout ask for another.
TEST(Layout, NestsRatiosBaselinesAndGridsAsDeepAsTheLimit) {
  for (const auto& [members, layout] : {
           std::pair{R"("maxHeight":"99%","aspectRatio":1.1,)",
                     R"("direction":"column","wrap":true)"},
           {R"("height":"97%","aspectRatio":1.1,)",
            R"("columns":["1fr","auto"],"align":"baseline")"},
           {R"("height":"97%","grow":1,"aspectRatio":1,)", R"("align":"baseline")"},
           {R"("width":"1e9%","aspectRatio":1e-300,)", R"("rows":["1e9%"])"},
       }) {
    std::string scene = "{}";
    for (int depth = 2; depth < 256; ++depth) {
      scene = "{" + (members + flex(layout, scene)) + "}";
    }
    EXPECT_EQ(boxesOf(box(300, 300, flex("", scene))), "0,0 300x300") << members;
  }
}

TEST(Layout, NamesAWrongLength) {
  const auto pointerOf = [](const std::string& members) {
    return refusalOf(R"({"width":9,"height":9,"scene":{)" + members + "}}").pointer;
  };
  for (const char* width : {"50", "50px", "-1%", "1e10%", "%", "auto", "1fr"}) {
    EXPECT_EQ(pointerOf(fmt::format(R"("width":"{}")", width)), "/scene/width") << width;
  }
  EXPECT_EQ(pointerOf(R"("margin":[1,"5%"])"), "/scene/margin/1");
  EXPECT_EQ(pointerOf(R"("span":[1,0])"), "/scene/span/1");
  EXPECT_EQ(pointerOf(R"("aspectRatio":0)"), "/scene/aspectRatio");
  EXPECT_EQ(pointerOf(R"("inset":{"start":0})"), "/scene/inset/start");
  EXPECT_EQ(pointerOf(R"("layout":{"columns":[]})"), "/scene/layout/columns");
  EXPECT_EQ(pointerOf(R"("layout":{"rows":[1,"-1fr"]})"), "/scene/layout/rows/1");
  EXPECT_EQ(pointerOf(R"("layout":{"rows":2,"direction":"row-reverse"})"),
            "/scene/layout/direction");
  EXPECT_EQ(refusalOf(R"({"width":9,"height":9,"draw":[{"type":"rect","width":"5%","height":1}]})")
                .pointer,
            "/draw/0/width");
}

}  // namespace
}  // namespace offstage
