#include "tests/renderer/scene/space/space_documents.hpp"

namespace offstage {
namespace {

RenderedFrame renderView(const std::string& members, const std::string& draw) {
  return renderList({100, 100}, R"({"type":"list",)" + members + R"(,"draw":[)" + draw + "]}");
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

TEST(ListViews, SnappingComesBeforeTheProjection) {
  // A unit is ten pixels.
  EXPECT_THAT(edgesOf(renderView(
                  R"("snap":true,"viewProjection":[0.2,0,0,0, 0,-0.2,0,0, 0,0,1,0, -1,1,0,1])",
                  R"({"type":"rect","x":1.9,"y":2.5,"width":3.2,"height":1,"fill":"red"})")),
              ElementsAre(10, 20, 50, 30));
}

}  // namespace
}  // namespace offstage
