#include "tests/renderer/scene/space/space_documents.hpp"

namespace offstage {
namespace {

std::string card(const std::string& members) {
  return R"({"type":"rect","width":40,"height":20,)" + members + "}";
}

const std::string kCover = R"({"type":"rect","width":100,"height":100,"fill":"lime"})";

// A red mesh in front of the camera's target on the left, and a blue one behind it on the right.
RenderedFrame amongMeshes(const std::string& node, const std::string& members = "") {
  return renderFront({square(10, R"("fill":"red",)" + at(-25, 0, 5)),
                      square(10, R"("fill":"blue",)" + at(25, 0, -5)), node},
                     kUnlit + members);
}

std::array<Rgba, 2> overMeshes(const RenderedFrame& frame) {
  return {pixelAt(frame.image, 25, 50), pixelAt(frame.image, 75, 50)};
}

RenderedFrame renderView(const std::string& members, const std::string& draw) {
  return renderList({100, 100}, R"({"type":"list",)" + members + R"(,"draw":[)" + draw + "]}");
}

TEST(Planes, OneThatFacesTheCameraLooksAsIn2d) {
  const std::string content = R"("children":[{"type":"text","text":"Fig","size":40,"fill":"red"},
      {"type":"ellipse","x":50,"y":50,"width":40,"height":30,"fill":"blue"}]})";
  const Difference difference =
      differenceOf(renderFront({"{" + at(-50, 50, 0) + "," + content}).image,
                   renderFront({"{" + content}).image);
  EXPECT_LT(difference.mean, 3);
}

TEST(Planes, TurnAboutTheAnchorInPerspective) {
  // Turned by 30 degrees, the ends are at x = -+17.32 and 10 nearer or farther than 50.
  const RenderedFrame frame = render(spaceDocument(
      R"("camera":{"position":[0,0,50],"fov":90},)",
      {card(R"("fill":"red","anchor":[0.5,0.5],"transform3d":{"rotation":[0,30,0]})")}));
  EXPECT_THAT(edgesOf(frame), areNear({28.35, 37.5, 64.43, 62.5}));
  EXPECT_NEAR(coveredArea(frame.image), (25 + 16.67) / 2 * 36.08, 4);
  EXPECT_EQ(middleOf(frame), kRed);
}

TEST(Planes, AreSortedFarFirstAndHiddenByMeshes) {
  const RenderedFrame frame = renderFront({card(R"("fill":"red",)" + at(-20, 10, 2)),
                                           card(R"("fill":"blue",)" + at(-20, 10, 1)),
                                           square(5, R"("fill":"lime",)" + at(10, 0, 3))});
  EXPECT_EQ(middleOf(frame), kRed);
  EXPECT_EQ(pixelAt(frame.image, 60, 50), kLime);
}

TEST(Planes, CarryMeshesAndPassOnTheirTint) {
  const RenderedFrame frame =
      renderFront({"{" + at(10, 0, 0) + R"(,"tint":"red","children":[{"x":10,"y":20,"children":[)" +
                   square(5) + "]}]}"});
  EXPECT_THAT(edgesOf(frame), ElementsAre(65, 65, 75, 75));
  EXPECT_EQ(pixelAt(frame.image, 70, 70), kRed);
}

// A red mesh that would fill the frame, under a node whose corner is at the frame's (30, 40).
RenderedFrame throughWindow(const std::string& members, double z = 0) {
  return renderFront({"{" + at(-20, 10, 0) + "," + members + R"(,"children":[)" +
                      square(200, R"("fill":"red",)" + at(0, 0, z)) + "]}"});
}

TEST(Windows, EveryKindOfClipCutsMeshesBeforeAndBehindIt) {
  for (const std::string& clip :
       {std::string(R"("width":40,"height":20,"clip":true)"),
        std::string(R"("clip":{"width":40,"height":20})"),
        std::string(R"("clip":{"d":"M0 0H40V20H0Z"})"),
        R"("clip":{"stencil":)" + card(R"("fill":"blue")") + "}",
        R"("clip":{"stencil":)" +
            square(1, R"("transform3d":{"position":[20,-10,0],"scale":[20,10,1]})") + "}"}) {
    for (const double z : {-30, 0, 30}) {
      const RenderedFrame frame = throughWindow(clip, z);
      EXPECT_THAT(edgesOf(frame), ElementsAre(30, 40, 70, 60)) << clip;
      EXPECT_NEAR(coveredArea(frame.image), 40 * 20, 1) << clip;
      EXPECT_EQ(middleOf(frame), kRed) << clip;
    }
  }
}

TEST(Windows, AnInvertedStencilLeavesAHole) {
  const RenderedFrame frame =
      throughWindow(R"("clip":{"inverted":true,"stencil":)" + card(R"("fill":"blue")") + "}");
  EXPECT_NEAR(coveredArea(frame.image), 100 * 100 - 40 * 20, 1);
  EXPECT_EQ(middleOf(frame), kClear);
}

TEST(Windows, IntersectAndLeaveSiblingsAlone) {
  const std::string inner = R"({"x":30,"y":10,"clip":{"width":90,"height":90},"children":[)" +
                            square(200, R"("fill":"red",)" + at(0, 0, 1)) + "]}";
  const RenderedFrame frame =
      renderFront({"{" + at(-20, 10, 0) + R"(,"clip":{"width":40,"height":20},"children":[)" +
                   listOf({inner, square(200, R"("fill":"blue")")}) + "]}"});
  EXPECT_THAT(edgesOf(frame), ElementsAre(30, 40, 70, 60));
  EXPECT_EQ(pixelAt(frame.image, 65, 55), kRed);
  EXPECT_EQ(pixelAt(frame.image, 55, 55), kBlue);
}

TEST(Windows, ACutEdgeLeavesNoGapInWhatIsBehind) {
  const RenderedFrame frame = renderFront(
      {"{" + at(-20, 20, 0) + R"(,"clip":{"width":40,"height":40,"radius":20},"children":[)" +
           square(200, R"("fill":"red",)" + at(0, 0, 5)) + "]}",
       square(50, R"("fill":"red")")});
  EXPECT_EQ(coveredArea(frame.image), 100 * 100);
}

TEST(Windows, FollowThePerspective) {
  // The outline of the card in TurnAboutTheAnchorInPerspective.
  const RenderedFrame frame =
      render(spaceDocument(R"("camera":{"position":[0,0,50],"fov":90},)",
                           {R"({"width":40,"height":20,"clip":true,"anchor":[0.5,0.5],
           "transform3d":{"rotation":[0,30,0]},"children":[)" +
                            square(70, at(0, 0, -5)) + "]}"}));
  EXPECT_THAT(edgesOf(frame), areNear({28.35, 37.5, 64.43, 62.5}));
  EXPECT_NEAR(coveredArea(frame.image), (25 + 16.67) / 2 * 36.08, 4);
}

TEST(Windows, WidenTheDefaultDepthRange) {
  for (const std::string& clip : {std::string(R"({"width":40,"height":20})"),
                                  R"({"stencil":)" + card(R"("fill":"blue")") + "}"}) {
    const RenderedFrame frame =
        renderFront({"{" + at(-20, 10, -500) + R"(,"clip":)" + clip + R"(,"children":[)" +
                     square(200, R"("fill":"red",)" + at(0, 0, 500)) + "]}"});
    EXPECT_THAT(edgesOf(frame), ElementsAre(30, 40, 70, 60)) << clip;
  }
}

TEST(Windows, AreSortedAsOneByTheirOwnersGlobalZ) {
  const auto overCover = [](int ownerZ, int meshZ) {
    return middleOf(renderFront(
        {kCover,
         fmt::format(R"({{{},"clip":{{"width":40,"height":20}},"globalZ":{},"children":[{}]}})",
                     at(-20, 10, 0), ownerZ,
                     square(200, fmt::format(R"("fill":"red","globalZ":{})", meshZ)))}));
  };
  EXPECT_EQ(overCover(0, 5), kLime);
  EXPECT_EQ(overCover(1, -5), kRed);
}

TEST(Windows, AStencilIn3dOver2dChildrenIsRefused) {
  const Error error = refusalOf(
      spaceDocument(kFrontCamera, {R"({"transform3d":{},"clip":{"stencil":)" + square(5) +
                                   R"(},"children":[)" + card(R"("fill":"red")") + "]}"}));
  EXPECT_EQ(error.code, ErrorCode::InvalidValue);
  EXPECT_EQ(error.pointer, "/scene/children/0/clip");
}

TEST(Planes, ALayerOnOneFadesItsMeshesAsAWhole) {
  const std::string meshes =
      listOf({square(9, R"("fill":"red")"), square(9, R"("fill":"blue",)" + at(0, 0, 5))});
  const RenderedFrame frame =
      renderFront({"{" + at(-20, 0, 0) + R"(,"children":[{"x":20,"layer":true,"opacity":0.5,
                       "children":[)" +
                   meshes + "]}]}"},
                  kUnlit + R"("background":"white",)");
  EXPECT_THAT(middleOf(frame), isAbout({127, 127, 255, 255}));
}

TEST(Planes, WithoutCascadeKeepTheirTintFromMeshes) {
  for (const char* layer : {"false", "true"}) {
    const RenderedFrame frame = renderFront({fmt::format(
        R"({{"transform3d":{{}},"tint":"red","cascade":false,"layer":{},"children":[{}]}})", layer,
        square(9))});
    EXPECT_EQ(middleOf(frame), (Rgba{255, 255, 255, 255})) << layer;
  }
}

TEST(Planes, BlendWithWhatIsBehindAsMeshesDo) {
  const std::string look = R"("fill":"red","blend":"difference",)" + at(-4, 4, 0);
  for (const std::string& node : {card(look), card(look + R"(,"layer":true)"), square(9, look)}) {
    EXPECT_EQ(middleOf(renderFront({node}, kUnlit + R"("background":"white",)")),
              (Rgba{0, 255, 255, 255}));
  }
}

TEST(Planes, AnImageWarnsOnlyIfItLooksEnlarged) {
  const auto warnings = [](int width) {
    return renderFront(
               {fmt::format(R"({{"type":"image","src":"q.png","width":{},"transform3d":{{}}}})",
                            width)},
               kUnlit, quarters())
        .warnings.size();
  };
  EXPECT_EQ(warnings(3), 0);
  EXPECT_EQ(warnings(5), 1);
}

TEST(Planes, ThoseBehindTheCameraCostLittle) {
  std::string cards = card(R"("fill":"red",)" + at(0, 0, 0));
  for (int i = 0; i < 400; ++i) cards += "," + card(R"("fill":"red",)" + at(0, 0, 200));
  const RenderedFrame frame = render(spaceDocument(R"("camera":{"position":[0,0,99]},)", {cards}));
  EXPECT_EQ(frame.stats.culled, 400);
  EXPECT_EQ(frame.stats.drawCalls, 2);
}

TEST(DepthTest2d, PutsNodesAtTheCamerasTarget) {
  EXPECT_THAT(overMeshes(amongMeshes(kCover)), ElementsAre(kLime, kLime));
  EXPECT_THAT(overMeshes(amongMeshes(kCover, R"("depthTest2d":true,)")), ElementsAre(kRed, kLime));
}

TEST(DepthTest2d, MakesNodesWriteDepth) {
  const std::string under = R"({"globalZ":-1,)" + kCover.substr(1);
  EXPECT_THAT(overMeshes(amongMeshes(under)), ElementsAre(kRed, kBlue));
  EXPECT_THAT(overMeshes(amongMeshes(under, R"("depthTest2d":true,)")), ElementsAre(kRed, kLime));
}

TEST(DepthTest2d, ChangesNothingThatNoMeshHides) {
  const std::string nodes = R"({"children":[
      {"type":"ellipse","x":3.5,"width":50,"height":30,"fill":"teal"},
      {"type":"text","text":"Depth","fill":"#ff000080","blend":"screen"},
      {"type":"backdropBlur","x":30,"width":40,"height":30,"blur":6}]})";
  EXPECT_LE(
      differenceOf(amongMeshes(nodes).image, amongMeshes(nodes, R"("depthTest2d":true,)").image)
          .largest,
      1);
}

TEST(ListViews, AViewportOffsetsAndClips) {
  EXPECT_THAT(
      edgesOf(renderView(R"("viewport":[10,20,30,40])",
                         R"({"type":"rect","x":5,"y":-5,"width":90,"height":20,"fill":"red"})")),
      ElementsAre(15, 20, 40, 35));
}

TEST(ListViews, ClipSpaceFillsTheViewportWithYUp) {
  const RenderedFrame frame =
      renderView(R"("viewport":[20,0,80,40],"viewProjection":[1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1])",
                 R"({"type":"rect","width":0.5,"height":0.5,"fill":"red"})");
  EXPECT_THAT(edgesOf(frame), ElementsAre(60, 10, 80, 20));
  EXPECT_EQ(frame.stats.passes, 1);
}

TEST(ListViews, AMatrixGivesPerspective) {
  // w is 1 + x / 100, so the corner (100, 80) goes to (0.5, 0.4) in clip space.
  const RenderedFrame frame =
      renderView(R"("viewProjection":[0.01,0,0,0.01, 0,0.01,0,0, 0,0,1,0, 0,0,0,1])",
                 R"({"type":"rect","width":100,"height":80,"fill":"red"})");
  EXPECT_THAT(edgesOf(frame), areNear({50, 10, 75, 50}));
  EXPECT_NEAR(coveredArea(frame.image), (40 + 20) / 2.0 * 25, 8);
}

TEST(ListViews, DepthIsTestedAndNotWritten) {
  const std::string list = R"({"type":"list","depthTest":true,"draw":[)" + kCover + "]";
  EXPECT_THAT(overMeshes(amongMeshes(list + "}")), ElementsAre(kRed, kLime));
  EXPECT_THAT(overMeshes(amongMeshes(list + R"(,"globalZ":-1})")), ElementsAre(kRed, kBlue));
}

TEST(ListViews, AMatrixGivesTheDepthThatIsTested) {
  const auto atDepth = [](double z) {
    return overMeshes(amongMeshes(fmt::format(
        R"({{"type":"list","depthTest":true,"draw":[{}],
            "viewProjection":[0.02,0,0,0, 0,0.02,0,0, 0,0,1,0, -1,-1,{},1]}})",
        kCover, z)));
  };
  EXPECT_THAT(atDepth(-0.9), ElementsAre(kLime, kLime));
  EXPECT_THAT(atDepth(0.9), ElementsAre(kRed, kBlue));
}

TEST(ListViews, SnappingComesBeforeTheProjection) {
  // A unit is ten pixels.
  EXPECT_THAT(edgesOf(renderView(
                  R"("snap":true,"viewProjection":[0.2,0,0,0, 0,-0.2,0,0, 0,0,1,0, -1,1,0,1])",
                  R"({"type":"rect","x":1.9,"y":2.5,"width":3.2,"height":1,"fill":"red"})")),
              ElementsAre(10, 20, 50, 30));
}

}  // namespace
}  // namespace offstage
