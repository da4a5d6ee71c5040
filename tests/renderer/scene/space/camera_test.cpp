#include <numbers>

#include "tests/renderer/scene/space/space_documents.hpp"

namespace offstage {
namespace {

RenderedFrame seenBy(const std::string& camera, std::initializer_list<std::string> nodes) {
  return render(spaceDocument(kUnlit + R"("camera":{)" + camera + "},", nodes));
}

std::vector<RenderedFrame> framesOf(const std::string& document) {
  const Limits limits;
  const DocumentSource source(document, {}, limits);
  Files files;
  AssetLoader assets(files);
  WorkMeter work(limits.maxWork);
  forgetRenderer();
  std::vector<RenderedFrame> frames;
  Renderer(DeviceChoice{}, limits)
      .renderBands(source, {assets, work}, [&](double, FrameReport& report, BandSource& bands) {
        frames.push_back(joinFrame(report, bands));
      });
  return frames;
}

TEST(Cameras, OrthographicSizeIgnoresDistance) {
  for (const double z : {-500, 0, 90}) {
    EXPECT_THAT(edgesOf(renderFront({square(10, at(20, 30, z))})), ElementsAre(60, 10, 80, 30));
  }
}

TEST(Cameras, PerspectiveDividesByDistanceAndFovIsVertical) {
  // At 90 degrees, a unit at distance d is half the height over d pixels.
  for (const double d : {5, 10, 25}) {
    const RenderedFrame frame = render(fmt::format(
        R"({{"width":200,"height":100,"camera":{{"position":[0,0,{}],"fov":90}},"scene":{}}})", d,
        square(1, at(2, 1, 0))));
    EXPECT_THAT(edgesOf(frame), ElementsAre(100 + 50 / d, 50 - 100 / d, 100 + 150 / d, 50));
  }
}

TEST(Cameras, TheDefaultFovIs35) {
  const double half = 50 / (5 * std::tan(17.5 * std::numbers::pi / 180));
  EXPECT_THAT(edgesOf(seenBy(R"("position":[0,0,5])", {square(1)})),
              areNear({50 - half, 50 - half, 50 + half, 50 + half}));
}

TEST(Cameras, TargetAndUpAimIt) {
  const std::string lens = R"("projection":"orthographic","height":100,)";
  const std::string mesh = square(5, at(20, 0, 0));
  EXPECT_THAT(edgesOf(seenBy(lens + R"("position":[20,10,9],"target":[20,10,0])", {mesh})),
              ElementsAre(45, 55, 55, 65));
  EXPECT_THAT(edgesOf(seenBy(lens + R"("position":[0,0,9],"up":[1,0,0])", {mesh})),
              ElementsAre(45, 25, 55, 35));
  EXPECT_THAT(edgesOf(seenBy(lens + R"("position":[0,0,-9])", {mesh})),
              ElementsAre(25, 45, 35, 55));
}

TEST(Cameras, NearAndFarCut) {
  const auto shown = [](double z) {
    return middleOf(seenBy(R"("position":[0,0,0],"target":[0,0,-1],"near":2,"far":4)",
                           {square(1, at(0, 0, z))}))
        .a;
  };
  EXPECT_THAT((std::array{shown(-1.9), shown(-2.1), shown(-3.9), shown(-4.1)}),
              ElementsAre(0, 255, 255, 0));
}

TEST(Cameras, FramingLeavesTheMarginAtAnyScaleAndPlace) {
  for (const std::string projection : {"perspective", "orthographic"}) {
    for (const double half : {0.001, 1.0, 5000.0}) {
      const std::string camera = R"("azimuth":0,"elevation":0,"projection":")" + projection + '"';
      const std::string mesh = square(half, at(7 * half, -3 * half, 40 * half));
      EXPECT_THAT(edgesOf(seenBy(camera, {mesh})), ElementsAre(5, 5, 95, 95));
      EXPECT_THAT(edgesOf(seenBy(camera + R"(,"margin":0.2)", {mesh})),
                  ElementsAre(20, 20, 80, 80));
    }
  }
}

TEST(Cameras, FramingIsTightFromEverySide) {
  const std::string turned =
      square(2, R"("transform3d":{"position":[1,0,0],"rotation":[50,70,0]})");
  for (const int elevation : {-90, -35, 20, 90}) {
    for (const int azimuth : {0, 100, 230}) {
      const auto [left, top, right, bottom] = edgesOf(seenBy(
          fmt::format(R"("azimuth":{},"elevation":{})", azimuth, elevation), {square(2), turned}));
      // A sharp corner can end up to two pixels short of its last sample.
      const int margin = std::min({left, top, 100 - right, 100 - bottom});
      EXPECT_THAT(margin, testing::AnyOf(5, 6, 7)) << azimuth << " " << elevation;
    }
  }
}

TEST(Cameras, TheDefaultViewIsFromTheRightAndAbove) {
  // From azimuth 30 and elevation 20, x appears as (cos 30, -sin 30 sin 20) and y as (0, cos 20).
  const RenderedFrame frame = seenBy(R"("projection":"orthographic","height":100)", {square(40)});
  EXPECT_THAT(edgesOf(frame), areNear({15.36, 5.57, 84.64, 94.43}));
  EXPECT_EQ(pixelAt(frame.image, 18, 9).a, 255);
  EXPECT_EQ(pixelAt(frame.image, 81, 9).a, 0);
}

TEST(Cameras, OneFramingServesAllFrames) {
  const std::vector<RenderedFrame> frames = framesOf(
      spaceDocument(R"("frames":{"count":3,"fps":2},"camera":{"azimuth":0,"elevation":0},)",
                    {square(1, R"("animate":{"transform3d.position.0":{"keys":[[0,0],[1,4]]}})")}));
  ASSERT_EQ(frames.size(), 3);
  EXPECT_THAT(edgesOf(frames[0]), ElementsAre(5, 35, 35, 65));
  EXPECT_THAT(edgesOf(frames[1]), ElementsAre(35, 35, 65, 65));
  EXPECT_THAT(edgesOf(frames[2]), ElementsAre(65, 35, 95, 65));
  EXPECT_GT(frames[2].stats.ms.parse, 0);
}

TEST(Cameras, WithoutMeshesItFramesWhatIsLeftOfThePlanes) {
  const RenderedFrame frame = seenBy(R"("azimuth":0,"elevation":0)", {R"({"type":"rect",
      "width":300,"height":300,"fill":"red","transform3d":{},"clip":true,
      "children":[{"type":"rect","x":200,"width":900,"height":50,"fill":"blue"}]})"});
  EXPECT_THAT(edgesOf(frame), areNear({5, 5, 95, 95}));
}

TEST(Cameras, PixelRatioShowsTheSameViewLarger) {
  EXPECT_THAT(edgesOf(renderFront({square(10, at(20, 30, 0))}, R"("pixelRatio":2,)")),
              ElementsAre(120, 20, 160, 60));
}

TEST(Cameras, WhatIsOutsideTheFrustumIsCulled) {
  const RenderedFrame frame =
      seenBy(R"("position":[0,0,10],"fov":90,"far":50)",
             {square(1, at(-12, 0, 0)), square(1, at(12, 0, 0)), square(1, at(0, 12, 0)),
              square(1, at(0, -12, 0)), square(1, at(0, 0, 11)), square(1, at(0, 0, -41)),
              square(1, at(10.5, 0, 0))});
  EXPECT_EQ(frame.stats.culled, 6);
  EXPECT_EQ(frame.stats.drawCalls, 1);
  EXPECT_THAT(edgesOf(frame), areNear({97.5, 45, 100, 55}));
}

TEST(Cameras, AFloorThatPassesUnderItIsKept) {
  const RenderedFrame frame =
      seenBy(R"("position":[0,0,0],"target":[0,0,-1],"fov":90,"near":0.1)",
             {square(10, R"("transform3d":{"position":[0,-1,0],"rotation":[-90,0,0]})")});
  EXPECT_THAT(edgesOf(frame), ElementsAre(0, 55, 100, 100));
}

}  // namespace
}  // namespace offstage
