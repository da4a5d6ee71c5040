#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/renderer/references.hpp"

namespace offstage {
namespace {

constexpr PixelSize kMeshFrame{64, 64};

RenderedFrame renderMesh(const std::string& fields, Files files = {}) {
  return renderList(kMeshFrame, R"({"type":"triangles",)" + fields + "}", std::move(files));
}

TEST(Triangles, HaveAntiAliasedOutlinesEitherWayRound) {
  const StraightImage expected = drawWithCairo(kMeshFrame, [](cairo_t* cairo) {
    cairo_move_to(cairo, 5.5, 8);
    cairo_line_to(cairo, 60, 20.25);
    cairo_line_to(cairo, 22, 58);
    cairo_fill(cairo);
  });
  for (const std::string order : {"0,1,2", "2,1,0"}) {
    const std::string fields =
        R"("positions":[5.5,8,60,20.25,22,58],"fill":"black","indices":[)" + order + "]";
    expectClose(renderMesh(fields).image, expected, {24, 0.3});
  }
}

TEST(Triangles, LeaveNoSeamAndBlendNoPixelTwice) {
  // A fan with no indices, whose centre and many of whose edges lie on pixel centres.
  for (const int blades : {4, 8, 37}) {
    std::string positions;
    for (int i = 0; i < blades; ++i) {
      const double from = radians(360.0 * i / blades);
      const double to = radians(360.0 * (i + 1) / blades);
      positions += fmt::format("{}0,0,{},{},{},{}", i == 0 ? "" : ",", 99 * std::cos(from),
                               99 * std::sin(from), 99 * std::cos(to), 99 * std::sin(to));
    }
    for (const int rotation : {0, 45, 13}) {
      const RenderedFrame frame = renderMesh(
          fmt::format(R"("x":31.5,"y":31.5,"rotation":{},"fill":"#ff000080","positions":[{}])",
                      rotation, positions));
      expectClose(frame.image, flatImage(kMeshFrame, {255, 0, 0, 128}), {0});
      EXPECT_EQ(frame.stats.commands, 1);
    }
  }
}

TEST(Triangles, InterpolateVertexColoursUnderTheFill) {
  const StraightImage expected = imageOf(kMeshFrame, [](int x, int y) {
    const auto level = [](double part) { return static_cast<int>(std::lround(255 * part)); };
    const double u = (x + 0.5) / 200;
    const double v = (y + 0.5) / 100;
    return Rgba{level(1 - u - v), level(u), level(0.6 * v), 255};
  });
  expectClose(renderMesh(R"("positions":[0,0,0,100,200,0],"colors":["red","blue","lime"],
                            "fill":"#ffff99")")
                  .image,
              expected, {1});
}

constexpr const char* kQuad = R"("positions":[0,0,64,0,64,64,0,64],"indices":[0,1,2,0,2,3],)";

TEST(Triangles, TakeAGradientLikeAnyShape) {
  const std::string fill = R"("fill":{"type":"radial","stops":[[0,"red"],[1,"#0000ff80"]]})";
  expectClose(
      renderMesh(kQuad + fill).image,
      renderList(kMeshFrame, R"({"type":"rect","width":64,"height":64,)" + fill + "}").image, {0});
  const Error error = refusalOf(R"({"width":9,"height":9,"scene":{"type":"triangles",
      "positions":[0,0,9,0,0,9],"colors":["red","red","red"],)" +
                                fill + "}}");
  EXPECT_EQ(error.pointer, "/scene/fill");
}

TEST(Triangles, MapThePartOfAnImageThatTheirUvsName) {
  const auto color = [](int x, int y) { return Rgba{2 * x, 4 * y, (x ^ y) % 2 * 255, 255}; };
  const Files files{{"a.png", pngOf(imageOf({128, 64}, color))}};
  const std::string turned = R"("src":"a.png","uvs":[0.5,0,0.5,1,1,1,1,0])";
  expectClose(renderMesh(kQuad + turned, files).image,
              imageOf(kMeshFrame, [&](int x, int y) { return color(64 + y, x); }), {0});
}

TEST(Triangles, ShrinkAnImageWithoutMoire) {
  const auto stripes = [](int x, int) { return Rgba{x % 2 * 255, 0, 0, 255}; };
  const Files files{{"a.png", pngOf(imageOf({450, 64}, stripes))}};
  const std::string whole = R"("src":"a.png","uvs":[0,0,1,0,1,1,0,1])";
  expectClose(renderMesh(kQuad + whole, files).image, flatImage(kMeshFrame, {128, 0, 0, 255}),
              {20});
}

TEST(Triangles, HaveABoxThatReachesTheirLargestCoordinates) {
  const StraightImage image = renderMesh(R"("positions":[10,5,30,5,30,20,10,20],"fill":"red",
      "indices":[0,1,2,0,2,3,0,0,1],"x":60,"y":60,"anchor":[1,1])")
                                  .image;
  EXPECT_EQ(coveredBounds(image), (PixelRect{40, 45, 60, 60}));
  EXPECT_EQ(coveredArea(image), 20 * 15);
}

}  // namespace
}  // namespace offstage
