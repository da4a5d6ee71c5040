#include "tests/renderer/scene/space/space_documents.hpp"

namespace offstage {
namespace {

TEST(Meshes, RotationIsCounterClockwiseAboutXThenYThenZ) {
  const auto placed = [](const std::string& transform) {
    return edgesOf(renderFront({R"({"transform3d":{)" + transform + R"(},"children":[)" +
                                square(5, R"("transform3d":{"position":[30,20,10]})") + "]}"}));
  };
  EXPECT_THAT(placed(R"("rotation":[0,0,90])"), ElementsAre(25, 15, 35, 25));
  // (30, 20) becomes (30, -20), then (20, 30).
  EXPECT_THAT(placed(R"("rotation":[180,0,90])"), ElementsAre(65, 15, 75, 25));
  EXPECT_THAT(placed(R"("rotation":[0,60,0])"), areNear({71.16, 25, 76.16, 35}));
  EXPECT_THAT(placed(R"("rotation":[60,0,0])"), areNear({75, 46.16, 85, 51.16}));
  EXPECT_THAT(placed(R"("position":[-9,0,0],"rotation":[0,0,90],"scale":[1,0.4,1])"),
              ElementsAre(31, 15, 35, 25));
}

TEST(Meshes, DepthDecidesForEachPixelInEitherOrder) {
  const std::string flat = square(30, R"("fill":"red")");
  const std::string slanted = square(30, R"("fill":"blue","transform3d":{"rotation":[0,30,0]})");
  for (const RenderedFrame& frame : {renderFront({flat, slanted}), renderFront({slanted, flat})}) {
    EXPECT_EQ(pixelAt(frame.image, 48, 50), kBlue);
    EXPECT_EQ(pixelAt(frame.image, 51, 50), kRed);
  }
}

TEST(Meshes, TransparentOnesGoFarFirstAndAreHiddenByOpaqueOnes) {
  const RenderedFrame frame =
      renderFront({square(30, R"("id":"near","fill":"#ff000080",)" + at(0, 0, 2)),
                   square(30, R"("id":"far","fill":"lime","opacity":0.5,)" + at(0, 0, -2)),
                   square(10, R"("id":"solid","fill":"blue")")},
                  kUnlit + R"("background":"black",)");
  EXPECT_EQ(idsOf(frame.trace), "solid far near");
  EXPECT_THAT(frame.stats.queues, ElementsAre(0, 1, 2, 0, 0));
  EXPECT_THAT(middleOf(frame), isAbout({128, 0, 127, 255}));
  EXPECT_THAT(pixelAt(frame.image, 25, 50), isAbout({128, 64, 0, 255}));
}

TEST(Meshes, EdgesAreAntiAliasedWithoutFringesOrSeams) {
  const StraightImage image =
      renderFront({square(30, R"("fill":"red","transform3d":{"rotation":[0,0,17]})")}).image;
  EXPECT_NEAR(coveredArea(image), 3600, 5);
  int partial = 0;
  for (int y = 0; y < 100; ++y) {
    for (int x = 0; x < 100; ++x) {
      const Rgba color = pixelAt(image, x, y);
      if (color.a == 0 || color == kRed) continue;
      ++partial;
      EXPECT_EQ(color, (Rgba{255, 0, 0, color.a}));
      EXPECT_GT(std::hypot(x - 49.5, y - 49.5), 29);
    }
  }
  EXPECT_GT(partial, 120);
}

TEST(Meshes, ClipsLayersAndStencilsApply) {
  EXPECT_THAT(
      edgesOf(renderFront(
          {R"({"clip":{"x":10,"y":20,"width":30,"height":40},"children":[)" + square(50) + "]}"})),
      ElementsAre(10, 20, 40, 60));
  const RenderedFrame round = renderFront(
      {R"({"clip":{"width":80,"height":80,"radius":40},"children":[)" + square(50) + "]}"});
  EXPECT_NEAR(coveredArea(round.image), 5026.5, 10);
  const RenderedFrame faded =
      renderFront({R"({"layer":true,"opacity":0.5,"children":[)" +
                   listOf({square(9, R"("fill":"red",)" + at(0, 0, 1)), square(20)}) + "]}"});
  EXPECT_THAT(middleOf(faded), isAbout({255, 0, 0, 128}));
  EXPECT_THAT(edgesOf(renderFront(
                  {R"({"clip":{"stencil":)" + square(5, at(20, 30, 0)) +
                   R"(},"children":[{"type":"rect","width":99,"height":99,"fill":"red"}]})"})),
              ElementsAre(65, 15, 75, 25));
}

TEST(Meshes, TheTextureIsUprightAndKeepsItsAlpha) {
  const StraightImage image =
      renderFront({square(50, R"("src":"q.png")")}, kUnlit, quarters()).image;
  EXPECT_EQ(pixelAt(image, 10, 10), kRed);
  EXPECT_EQ(pixelAt(image, 90, 10), kLime);
  EXPECT_EQ(pixelAt(image, 10, 90), kBlue);
  EXPECT_EQ(pixelAt(image, 90, 90), kClear);
}

TEST(Meshes, ATextureFadesOutWithoutADarkFringe) {
  const auto fade = [](int x, int) { return Rgba{250, 150, 50, std::array{255, 100, 0, 0}[x]}; };
  const StraightImage image = renderFront({square(50, R"("src":"f.png")")}, kUnlit,
                                          {{"f.png", pngOf(imageOf({4, 1}, fade))}})
                                  .image;
  // These are 0.52 of the way from the first texel to the second, and 0.2 from there to the third.
  EXPECT_LE(distance(pixelAt(image, 25, 50), {250, 150, 50, 174}), 4);
  EXPECT_LE(distance(pixelAt(image, 42, 50), {250, 150, 50, 80}), 4);
}

TEST(Meshes, MipmapsAverageAFineTextureInLinearLight) {
  // One line in four is white, so that sampling without mipmaps cannot hit on the mean.
  const auto lines = [](int x, int) { return greyOf(x % 4 == 0 ? 1 : 0); };
  const StraightImage image = renderFront({square(11, R"("src":"l.png")")}, kUnlit,
                                          {{"l.png", pngOf(imageOf({256, 256}, lines))}})
                                  .image;
  for (int x = 40; x < 60; ++x) EXPECT_EQ(pixelAt(image, x, 50), greyOf(0.25));
}

TEST(Meshes, MipmapsOfAnOddSizeLeaveNoTexelOut) {
  // Only the last of 15 columns is white, and the whole texture is smaller than a pixel.
  const auto edge = [](int x, int) { return greyOf(x == 14 ? 1 : 0); };
  const std::string tiled = R"({"type":"mesh","src":"e.png","indices":[0,1,2],
      "positions":[-40,-40,0, 40,-40,0, 0,40,0],"uvs":[0,0, 400,0, 0,400]})";
  const RenderedFrame frame =
      renderFront({tiled}, kUnlit, {{"e.png", pngOf(imageOf({15, 15}, edge))}});
  EXPECT_EQ(middleOf(frame), greyOf(1.0 / 15));
}

TEST(Meshes, OverlappingTrianglesCountAsWork) {
  std::string indices = "0,1,2";
  for (int i = 0; i < 3000; ++i) indices += ",0,1,2";
  const Error error = refusalOf(R"({"width":1000,"height":1000,"scene":{"type":"mesh",
      "positions":[0,0,0, 1,0,0, 0,1,0],"indices":[)" +
                                indices + "]}}");
  EXPECT_EQ(error.code, ErrorCode::LimitExceeded);
  EXPECT_THAT(error.detail, HasSubstr("shading in 3D"));
}

}  // namespace
}  // namespace offstage
