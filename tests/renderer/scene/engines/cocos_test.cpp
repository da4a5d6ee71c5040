// Scenes whose results follow from the rules of cocos2d-x 3.17. Each bound on draw calls is the
// number that the engine makes.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/renderer/pixel_checks.hpp"
#include "tests/strings.hpp"

namespace offstage {
namespace {

constexpr int kStageSide = 400;
constexpr Rgba kBottomLeft{255, 0, 0, 255};
constexpr Rgba kTopRight{0, 0, 255, 255};

Files cocosTextures() {
  const auto corners = [](int x, int y) {
    if (x < 20 && y >= 10) return kBottomLeft;
    return x >= 20 && y < 10 ? kTopRight : kLime;
  };
  return {{"x.png", flatPng({10, 10}, {255, 255, 255, 128})},
          {"y.png", flatPng({10, 10}, {0, 0, 0, 128})},
          {"corners.png", pngOf(imageOf({40, 20}, corners))}};
}

RenderedFrame renderUp(const std::string& children, const std::string& members = "") {
  return render(fmt::format(R"({{"width":{0},"height":{0},"yAxis":"up",{1}
                               "scene":{{"children":[{2}]}}}})",
                            kStageSide, members, children),
                cocosTextures());
}

// These two count from the bottom left.
Rgba colorUp(const RenderedFrame& frame, int x, int y) {
  return pixelAt(frame.image, x, kStageSide - 1 - y);
}

PixelRect boundsUp(const RenderedFrame& frame) {
  const PixelRect box = coveredBounds(frame.image);
  return {box.left, kStageSide - box.bottom, box.right, kStageSide - box.top};
}

// Translucent and all in one place, so that none can be hidden or reordered.
std::string sprite(const char* id, const std::string& members = "", const char* src = "x.png") {
  return fmt::format(R"({{"type":"image","id":"{}","src":"{}"{}{}}})", id, src,
                     members.empty() ? "" : ",", members);
}

std::string namedOrder(RenderedFrame frame) {
  std::erase_if(frame.trace, [](const TraceEntry& entry) { return entry.id.empty(); });
  return idsOf(frame.trace);
}

TEST(Cocos, ASpriteTurnsClockwiseWithItsParent) {
  const auto frame = renderUp(R"({"x":100,"y":100,"rotation":90,"scale":2,"children":[
      {"type":"image","src":"corners.png","x":10,"anchor":[0.5,0.5]}]})");
  EXPECT_EQ(boundsUp(frame), (PixelRect{80, 40, 120, 120}));
  EXPECT_EQ(colorUp(frame, 80, 119), kBottomLeft);
  EXPECT_EQ(colorUp(frame, 119, 40), kTopRight);
  EXPECT_EQ(frame.stats.drawCalls, 1);
}

TEST(Cocos, ScalePivotsOnTheAnchor) {
  const auto boundsAt = [](int x, int y) {
    const auto frame = renderUp(fmt::format(
        R"({{"x":100,"y":100,"children":[{{"type":"rect","width":100,"height":50,"fill":"red",
             "anchor":[0.5,0.5],"scale":2,"x":{},"y":{}}}]}})",
        x, y));
    return boundsUp(frame).moved(-100, -100);
  };
  EXPECT_EQ(boundsAt(10, 20), PixelRect::fromSize(-90, -30, 200, 100));
  // Ignoring the anchor for position is adding anchor x size to it.
  EXPECT_EQ(boundsAt(10 + 50, 20 + 25), PixelRect::fromSize(-40, -5, 200, 100));
}

TEST(Cocos, SkewActsBeforeScale) {
  const PixelRect dot = boundsUp(renderUp(R"({"scale":[2,1],"skew":[45,0],"children":[
      {"type":"rect","y":10,"width":2,"height":2,"anchor":[0.5,0.5],"fill":"red"}]})"));
  EXPECT_EQ(dot.left + dot.right, 2 * 20);
  EXPECT_EQ(dot.top + dot.bottom, 2 * 10);
}

TEST(Cocos, LocalOrderComesBeforeGlobalOrderWhichIsNotInherited) {
  const auto family = [](int globalA, int globalC) {
    const std::string children = listOf(
        {sprite("A", fmt::format(R"("z":1,"globalZ":{})", globalA)), sprite("B", R"("z":-1)"),
         sprite("C",
                fmt::format(R"("globalZ":{},"children":[{}])", globalC, sprite("F", R"("z":-5)"))),
         sprite("D", R"("z":-1)"),
         sprite("E", R"("visible":false,"children":[)" + sprite("hidden") + "]")});
    return renderUp(sprite("P", R"("children":[)" + children + "]"));
  };
  const auto local = family(0, 0);
  EXPECT_EQ(idsOf(local.trace), "B D P F C A");
  EXPECT_EQ(local.stats.drawCalls, 1);
  const auto global = family(-1, 1);
  EXPECT_EQ(idsOf(global.trace), "A B D P F C");
  EXPECT_LE(global.stats.drawCalls, 3);
}

TEST(Cocos, ASecondTextureCostsAtMostTwoCalls) {
  const auto frame =
      renderUp(listOf({sprite("1"), sprite("2"), sprite("3", "", "y.png"), sprite("4")}),
               R"("background":"black",)");
  // From black: half way to white twice, half way to black, and half way to white.
  EXPECT_LE(distance(colorUp(frame, 5, 5), {176, 176, 176, 255}), 1);
  EXPECT_EQ(namedOrder(frame), "1 2 3 4");
  EXPECT_LE(frame.stats.drawCalls, 3);
}

TEST(Cocos, GlobalOrderDoesNotEndABatch) {
  const auto frame = renderUp(listOf({sprite("1", R"("globalZ":3)"), sprite("2", R"("globalZ":1)"),
                                      sprite("3", R"("globalZ":2)")}));
  EXPECT_EQ(idsOf(frame.trace), "2 3 1");
  EXPECT_EQ(frame.stats.drawCalls, 1);
}

TEST(Cocos, AColourLayerStaysBetweenSprites) {
  const auto frame = renderUp(listOf(
      {sprite("1"), R"({"type":"rect","id":"layer","width":20,"height":20,"fill":"#ff000080"})",
       sprite("2")}));
  EXPECT_EQ(idsOf(frame.trace), "1 layer 2");
  EXPECT_LE(frame.stats.drawCalls, 3);
}

TEST(Cocos, OneSpriteMoreThanTheEnginesBufferHoldsIsStillOneCall) {
  for (const int count : {16'384, 16'385}) {
    std::string sprites = sprite("s");
    for (int i = 1; i < count; ++i) sprites += "," + sprite("s");
    const auto frame = renderUp(sprites);
    EXPECT_EQ(frame.stats.commands, count);
    EXPECT_EQ(frame.stats.drawCalls, 1);
  }
}

TEST(Cocos, ACulledSpriteDoesNotEndABatch) {
  const auto frame =
      renderUp(listOf({sprite("1"), sprite("away", R"("x":500)", "y.png"), sprite("2")}));
  EXPECT_EQ(idsOf(frame.trace), "1 2");
  EXPECT_EQ(frame.stats.culled, 1);
  EXPECT_EQ(frame.stats.drawCalls, 1);
}

TEST(Cocos, OneLinkThatDoesNotCascadeEndsTheChain) {
  for (const bool cascade : {false, true}) {
    const auto frame = renderUp(fmt::format(
        R"({{"opacity":{0},"children":[
             {{"type":"rect","width":10,"height":10,"fill":"red","opacity":{0},"cascade":{1},
               "children":[{{"type":"rect","x":20,"width":10,"height":10,"fill":"red"}}]}}]}})",
        128.0 / 255, cascade));
    EXPECT_EQ(colorUp(frame, 5, 5).a, 64);
    EXPECT_EQ(colorUp(frame, 25, 5).a, cascade ? 64 : 255);
  }
}

RenderedFrame renderStencilled(const std::string& children) {
  return renderUp(listOf({sprite("S1", R"("x":50)"),
                          fmt::format(R"({{"clip":{{"stencil":{}}},"children":[{}]}})",
                                      R"({"type":"image","src":"x.png","x":5})", children),
                          sprite("S2", R"("x":8,"tint":"blue")")}));
}

// The engine lets a child with a global z of its own escape the stencil.
TEST(Cocos, AStencilHoldsItsChildrenWhateverTheirGlobalOrder) {
  for (const int globalZ : {0, 1}) {
    const auto frame =
        renderStencilled(sprite("K", fmt::format(R"("tint":"red","globalZ":{})", globalZ)));
    EXPECT_EQ(namedOrder(frame), "S1 K S2");
    EXPECT_EQ(colorUp(frame, 4, 5), Rgba{});
    EXPECT_EQ(colorUp(frame, 5, 5), (Rgba{255, 0, 0, 128}));
    EXPECT_LE(distance(colorUp(frame, 9, 5), {85, 0, 170, 192}), 2);
    EXPECT_LE(frame.stats.drawCalls, 5);
  }
}

TEST(Cocos, AStencilWithNoChildrenCostsNothing) {
  const auto frame = renderStencilled("");
  EXPECT_EQ(idsOf(frame.trace), "S1 S2");
  EXPECT_EQ(frame.stats.drawCalls, 1);
}

TEST(Cocos, MeshesGoBetweenTheNegativeAndZeroQueues) {
  const auto mesh = [](const char* id, int z, const char* members) {
    return fmt::format(R"({{"type":"mesh","id":"{}","positions":[-9,-9,0, 9,-9,0, 0,9,0],
                           "transform3d":{{"position":[0,0,{}]}},{}}})",
                       id, z, members);
  };
  const auto frame = renderUp(
      listOf({sprite("U", R"("x":200,"y":200)"), mesh("N", 2, R"("fill":"red","opacity":0.5)"),
              mesh("O", 0, R"("fill":"blue")"),
              mesh("F", 1, R"("fill":"lime","opacity":0.5,"globalZ":5)"),
              sprite("G", R"("x":195,"y":195,"globalZ":-1)")}),
      R"("camera":{"position":[0,0,20]},"lights":[],)");
  EXPECT_EQ(namedOrder(frame), "G O F N U");
  EXPECT_LE(distance(colorUp(frame, 197, 197), {128, 64, 64, 255}), 2);
  EXPECT_LE(distance(colorUp(frame, 207, 207), {192, 160, 160, 255}), 2);
  EXPECT_LE(frame.stats.drawCalls, 5);
}

}  // namespace
}  // namespace offstage
