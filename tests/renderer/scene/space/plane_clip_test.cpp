#include "tests/renderer/scene/space/space_documents.hpp"

namespace offstage {
namespace {

// A red mesh that would fill the frame, under a node whose corner is at the frame's (30, 40).
RenderedFrame clippedMesh(const std::string& members, double z = 0) {
  return renderFront({"{" + at(-20, 10, 0) + "," + members + R"(,"children":[)" +
                      square(200, R"("fill":"red",)" + at(0, 0, z)) + "]}"});
}

TEST(ClipsOnPlanes, EveryKindOfClipCutsMeshesBeforeAndBehindIt) {
  for (const std::string& clip :
       {std::string(R"("width":40,"height":20,"clip":true)"),
        std::string(R"("clip":{"width":40,"height":20})"),
        std::string(R"("clip":{"d":"M0 0H40V20H0Z"})"),
        R"("clip":{"stencil":)" + card(R"("fill":"blue")") + "}",
        R"("clip":{"stencil":)" +
            square(1, R"("transform3d":{"position":[20,-10,0],"scale":[20,10,1]})") + "}"}) {
    for (const double z : {-30, 0, 30}) {
      const RenderedFrame frame = clippedMesh(clip, z);
      EXPECT_THAT(edgesOf(frame), ElementsAre(30, 40, 70, 60)) << clip;
      EXPECT_NEAR(coveredArea(frame.image), 40 * 20, 1) << clip;
      EXPECT_EQ(middleOf(frame), kRed) << clip;
    }
  }
}

TEST(ClipsOnPlanes, AnInvertedStencilLeavesAHole) {
  const RenderedFrame frame =
      clippedMesh(R"("clip":{"inverted":true,"stencil":)" + card(R"("fill":"blue")") + "}");
  EXPECT_NEAR(coveredArea(frame.image), 100 * 100 - 40 * 20, 1);
  EXPECT_EQ(middleOf(frame), kClear);
}

TEST(ClipsOnPlanes, IntersectAndLeaveSiblingsAlone) {
  const std::string inner = R"({"x":30,"y":10,"clip":{"width":90,"height":90},"children":[)" +
                            square(200, R"("fill":"red",)" + at(0, 0, 1)) + "]}";
  const RenderedFrame frame =
      renderFront({"{" + at(-20, 10, 0) + R"(,"clip":{"width":40,"height":20},"children":[)" +
                   listOf({inner, square(200, R"("fill":"blue")")}) + "]}"});
  EXPECT_THAT(edgesOf(frame), ElementsAre(30, 40, 70, 60));
  EXPECT_EQ(pixelAt(frame.image, 65, 55), kRed);
  EXPECT_EQ(pixelAt(frame.image, 55, 55), kBlue);
}

TEST(ClipsOnPlanes, ACutEdgeLeavesNoGapInWhatIsBehind) {
  const RenderedFrame frame = renderFront(
      {"{" + at(-20, 20, 0) + R"(,"clip":{"width":40,"height":40,"radius":20},"children":[)" +
           square(200, R"("fill":"red",)" + at(0, 0, 5)) + "]}",
       square(50, R"("fill":"red")")});
  EXPECT_EQ(coveredArea(frame.image), 100 * 100);
}

TEST(ClipsOnPlanes, FollowThePerspective) {
  // The outline of the card in Planes.TurnAboutTheAnchorInPerspective.
  const RenderedFrame frame =
      render(spaceDocument(R"("camera":{"position":[0,0,50],"fov":90},)",
                           {R"({"width":40,"height":20,"clip":true,"anchor":[0.5,0.5],
           "transform3d":{"rotation":[0,30,0]},"children":[)" +
                            square(70, at(0, 0, -5)) + "]}"}));
  EXPECT_THAT(edgesOf(frame), areNear({28.35, 37.5, 64.43, 62.5}));
  EXPECT_NEAR(coveredArea(frame.image), (25 + 16.67) / 2 * 36.08, 4);
}

TEST(ClipsOnPlanes, WidenTheDefaultDepthRange) {
  for (const std::string& clip : {std::string(R"({"width":40,"height":20})"),
                                  R"({"stencil":)" + card(R"("fill":"blue")") + "}"}) {
    const RenderedFrame frame =
        renderFront({"{" + at(-20, 10, -500) + R"(,"clip":)" + clip + R"(,"children":[)" +
                     square(200, R"("fill":"red",)" + at(0, 0, 500)) + "]}"});
    EXPECT_THAT(edgesOf(frame), ElementsAre(30, 40, 70, 60)) << clip;
  }
}

TEST(ClipsOnPlanes, AreSortedAsOneByTheirOwnersGlobalZ) {
  const auto overCover = [](int ownerZ, int meshZ) {
    return middleOf(renderFront(
        {R"({"type":"rect","width":100,"height":100,"fill":"lime"})",
         fmt::format(R"({{{},"clip":{{"width":40,"height":20}},"globalZ":{},"children":[{}]}})",
                     at(-20, 10, 0), ownerZ,
                     square(200, fmt::format(R"("fill":"red","globalZ":{})", meshZ)))}));
  };
  EXPECT_EQ(overCover(0, 5), kLime);
  EXPECT_EQ(overCover(1, -5), kRed);
}

TEST(ClipsOnPlanes, AStencilIn3dOver2dChildrenIsRefused) {
  const Error error = refusalOf(
      spaceDocument(kFrontCamera, {R"({"transform3d":{},"clip":{"stencil":)" + square(5) +
                                   R"(},"children":[)" + card(R"("fill":"red")") + "]}"}));
  EXPECT_EQ(error.code, ErrorCode::InvalidValue);
  EXPECT_EQ(error.pointer, "/scene/children/0/clip");
}

}  // namespace
}  // namespace offstage
