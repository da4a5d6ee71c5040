#include "tests/renderer/scene/space/space_documents.hpp"

namespace offstage {
namespace {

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

}  // namespace
}  // namespace offstage
