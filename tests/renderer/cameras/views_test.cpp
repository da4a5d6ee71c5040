#include "tests/harness/random_documents.hpp"
#include "tests/renderer/scene/space/material_documents.hpp"

namespace offstage {
namespace {

constexpr Rgba kFacing{128, 128, 255, 255};

std::string band(int width, const std::string& members = R"("fill":"red")") {
  return fmt::format(R"({{"type":"rect","width":{},"height":100,{}}})", width, members);
}

RenderedFrame renderView(const std::string& view, std::initializer_list<std::string> nodes,
                         const std::string& members = "") {
  return renderFront(nodes, members + R"("view":")" + view + R"(",)");
}

int coversAt(const RenderedFrame& frame, int x, int y) { return pixelAt(frame.image, x, y).b / 8; }

TEST(OverdrawStat, CountsHiddenPixelsButNoClear) {
  EXPECT_EQ(renderFront({}, R"("background":"red",)").stats.overdraw, 0);
  EXPECT_EQ(renderFront({band(100), band(100), band(25)}).stats.overdraw, 2.25);
  EXPECT_EQ(renderFront({band(500)}, R"("pixelRatio":3,)").stats.overdraw, 1);
  EXPECT_EQ(renderFront({band(50, R"("fill":"red","layer":true)")}).stats.overdraw, 1);
  EXPECT_EQ(
      renderFront({}, R"("textures":{"t":{"width":50,"height":100,"scene":)" + band(99) + "}},")
          .stats.overdraw,
      0.5);
}

TEST(OverdrawStat, CountsTheFacesOfMeshesThatAreDrawnAndInView) {
  EXPECT_NEAR(renderFront({square(10), square(20, at(0, 0, -5))}).stats.overdraw, 0.2, 1e-9);
  EXPECT_NEAR(renderFront({square(10, at(50, 0, 0))}).stats.overdraw, 0.02, 1e-9);
  EXPECT_NEAR(renderFront({square(10, R"("transform3d":{"scale":[-1,1,1]})")}).stats.overdraw, 0.04,
              1e-9);
  // A floor that passes under the eye, and ends 4 units away where it is 1 unit down.
  const RenderedFrame floor =
      render(spaceDocument(R"("camera":{"position":[0,1,0],"target":[0,1,-1],"fov":90},)",
                           {square(4, R"("transform3d":{"rotation":[-90,0,0]})")}));
  EXPECT_NEAR(floor.stats.overdraw, 0.375, 1e-6);
  EXPECT_NEAR(coveredArea(floor.image), 3750, 10);
}

TEST(OverdrawView, GrowsBrighterWithEachCommand) {
  const std::initializer_list<std::string> nodes{band(80), band(60, R"("fill":"#00f1")"), band(20),
                                                 square(5), square(3, at(0, 0, -9))};
  const RenderedFrame frame = renderView("overdraw", nodes, R"("background":"white",)");
  EXPECT_EQ(pixelAt(frame.image, 90, 0), kOpaqueBlack);
  EXPECT_EQ(pixelAt(frame.image, 70, 0), (Rgba{48, 20, 8, 255}));
  EXPECT_EQ(coversAt(frame, 30, 0), 2);
  EXPECT_EQ(coversAt(frame, 10, 0), 3);
  EXPECT_EQ(coversAt(frame, 54, 50), 3);
  EXPECT_EQ(coversAt(frame, 50, 50), 4);
  const RenderedFrame inColor = renderView("color", nodes, R"("background":"white",)");
  EXPECT_EQ(frame.stats.overdraw, inColor.stats.overdraw);
  EXPECT_EQ(frame.stats.drawCalls, inColor.stats.drawCalls);
  EXPECT_EQ(pixelAt(renderView("overdraw", {}).image, 0, 0), kOpaqueBlack);
}

TEST(OverdrawView, HasTheStatAsItsMean) {
  const RenderedFrame frame = renderView(
      "overdraw",
      {R"({"type":"text","text":"Mean","size":30,"layer":true})",
       R"({"type":"ellipse","x":40,"y":20,"width":70,"height":50,"rotation":20,"fill":"red"})",
       R"({"type":"triangles","positions":[0,90,80,70,30,20],"fill":"teal"})",
       square(20, R"("transform3d":{"rotation":[30,30,0]})")});
  double sum = 0;
  for (int y = 0; y < 100; ++y) {
    for (int x = 0; x < 100; ++x) sum += pixelAt(frame.image, x, y).b / 8.0;
  }
  EXPECT_GT(frame.stats.overdraw, 0.9);
  EXPECT_NEAR(sum / (100 * 100), frame.stats.overdraw, 0.005);
}

TEST(FlatViews, GiveAll2dOneColorAndKeepItsAlpha) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    std::string members = RandomDocuments(seed).sceneAndList();
    // Adding sums alphas, which would spoil the colour, so the view composites it as usual.
    for (size_t at = 0; (at = members.find(R"("add")", at)) != std::string::npos;) {
      members.replace(at, 5, R"("screen")");
    }
    const auto pictureOf = [&](const char* view) {
      return render(RandomDocuments::document(fmt::format(R"("view":"{}",{})", view, members)),
                    RandomDocuments::files())
          .image;
    };
    const StraightImage color = pictureOf("color");
    const StraightImage expected = imageOf(
        color.size(), [&](int x, int y) { return Rgba{128, 128, 255, pixelAt(color, x, y).a}; });
    EXPECT_LE(differenceOf(pictureOf("normals"), expected).largest, 3) << seed;
  }
}

TEST(FlatViews, InDepth2dIsNearestAndABackgroundFarthest) {
  for (const std::string background :
       {R"("background":"red",)", R"-("background":"linear-gradient(red, blue)",)-",
        R"("cameras":[{"background":"red"}],)"}) {
    const RenderedFrame frame = renderView("depth", {band(50)}, background);
    EXPECT_EQ(pixelAt(frame.image, 49, 0), kOpaqueWhite) << background;
    EXPECT_EQ(pixelAt(frame.image, 50, 0), kOpaqueBlack) << background;
  }
}

TEST(FlatViews, Tested2dLiesAtTheCamerasTarget) {
  const RenderedFrame frame =
      renderView("depth", {square(1, at(40, 0, 30)), square(1, at(40, 9, -10)), band(20)},
                 R"("depthTest2d":true,)");
  EXPECT_THAT(pixelAt(frame.image, 10, 10), isAbout({64, 64, 64, 255}));
}

TEST(FlatViews, LeaveAMeshInALayerItsNormals) {
  const std::string turned = square(20, R"("transform3d":{"rotation":[0,30,0]})");
  const RenderedFrame frame = renderView(
      "normals",
      {R"-({"layer":true,"filter":"invert(1)","children":[)-" + turned + "," + band(10) + "]}"});
  EXPECT_THAT(middleOf(frame), isAbout({191, 128, 238, 255}));
  EXPECT_EQ(pixelAt(frame.image, 5, 5), kFacing);
}

TEST(FlatViews, LeaveTexturesInColor) {
  // Black hides all under a luminance mask, and the colour of the view would not.
  const RenderedFrame frame = renderView(
      "normals",
      {band(
          100,
          R"("fill":"red","mask":{"mode":"luminance","node":{"type":"image","src":"texture:t"}})")},
      R"("textures":{"t":{"width":100,"height":100,"background":"black","scene":)" +
          band(30, R"("fill":"white")") + "}},");
  EXPECT_THAT(edgesOf(frame), ElementsAre(0, 0, 30, 100));
}

const std::string kNormalsView = R"("view":"normals",)";

TEST(Views3d, NormalsAreInTheCamerasSpaceAndNotGammaCoded) {
  // Turned by 30 degrees, its normal has 0.5 and 0.866.
  for (const std::string& node :
       {square(40, R"("tint":"red","transform3d":{"rotation":[-30,0,0]})"),
        std::string(R"({"type":"rect","width":50,"height":50,"fill":"red",
                                      "anchor":[0.5,0.5],"transform3d":{"rotation":[150,0,0]}})")}) {
    const RenderedFrame frame = renderFront({node}, kNormalsView);
    EXPECT_THAT(middleOf(frame), isAbout({128, 191, 238, 255}));
    EXPECT_EQ(pixelAt(frame.image, 1, 1).a, 0);
  }
  const std::string aside = R"("camera":{"azimuth":30,"elevation":0},)";
  EXPECT_THAT(middleOf(render(spaceDocument(aside + kNormalsView, {square(40)}))),
              isAbout({64, 128, 238, 255}));
}

TEST(Views3d, ANormalMapHasGreenUpAndIsMirroredWithItsModel) {
  const Files files = tileFiles(R"("normalTexture":{"index":0})", {191, 179, 226, 255});
  EXPECT_THAT(tileColor(kNormalsView, files), isAbout({191, 179, 226, 255}));
  const std::string mirrored =
      R"({"type":"mesh","src":"tile.gltf","transform3d":{"scale":[-1,1,1]}})";
  EXPECT_THAT(middleOf(renderFront({mirrored}, kNormalsView, files)), isAbout({64, 179, 226, 255}));
}

TEST(Views3d, DepthRunsEvenlyFromWhiteAtTheNearestToBlackAtTheFarthest) {
  const RenderedFrame frame =
      renderFront({square(10, at(-30, 0, 40)), square(10, at(0, 0, 10)), square(10, at(30, 0, 0)),
                   R"({"type":"rect","width":9,"height":9,"fill":"red",)" + at(0, 40, 30) + "}"},
                  R"("view":"depth",)");
  EXPECT_THAT(pixelAt(frame.image, 20, 50), isAbout({255, 255, 255, 255}));
  EXPECT_THAT(pixelAt(frame.image, 50, 50), isAbout({64, 64, 64, 255}));
  EXPECT_THAT(pixelAt(frame.image, 80, 50), isAbout({0, 0, 0, 255}));
  EXPECT_THAT(pixelAt(frame.image, 54, 14), isAbout({191, 191, 191, 255}));
}

}  // namespace
}  // namespace offstage
