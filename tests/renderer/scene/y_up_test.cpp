#include "tests/renderer/scene/space/space_documents.hpp"

namespace offstage {
namespace {

RenderedFrame renderYUp(const std::string& node, const std::string& members = "") {
  return render(spaceDocument(R"("yAxis":"up",)" + members, {node}), quarters());
}

TEST(YUp, PositionsAnchorsAndChildrenCountFromTheBottom) {
  EXPECT_THAT(
      edgesOf(renderYUp(R"({"x":10,"y":30,"width":40,"height":40,"anchor":[0,0.25],"children":[
                  {"type":"rect","y":5,"width":10,"height":10,"fill":"red"}]})")),
      ElementsAre(10, 65, 20, 75));
}

TEST(YUp, RotationStaysClockwise) {
  EXPECT_THAT(
      edgesOf(renderYUp(
          R"({"type":"rect","x":50,"y":50,"width":30,"height":10,"rotation":90,"fill":"red"})")),
      ElementsAre(50, 50, 60, 80));
}

TEST(YUp, GeometryClipsGradientsAndShadowsCountUp) {
  EXPECT_THAT(edgesOf(renderYUp(R"({"type":"path","d":"M0 10H20V30H0Z","fill":"red"})")),
              ElementsAre(0, 70, 20, 90));
  const std::string box = R"({"type":"rect","width":20,"height":20,"fill":)";
  EXPECT_THAT(edgesOf(renderYUp(R"({"clip":{"y":5,"width":9,"height":5},"children":[)" + box +
                                R"("red"}]})")),
              ElementsAre(0, 90, 9, 95));
  EXPECT_THAT(edgesOf(renderYUp(box + R"("red","shadow":{"y":7}})")), ElementsAre(0, 73, 20, 100));
  const RenderedFrame ramp = renderYUp(
      box + R"({"type":"linear","from":[0,5],"to":[0,15],"stops":[[0,"red"],[1,"blue"]]}})");
  EXPECT_EQ(pixelAt(ramp.image, 5, 98), kRed);
  EXPECT_EQ(pixelAt(ramp.image, 5, 82), kBlue);
}

TEST(YUp, ImagesGlyphsAndCornersStayUpright) {
  for (const std::string content : {R"("type":"image","src":"q.png","sampling":"nearest")",
                                    R"("type":"text","text":"Two\nlines","fill":"red")",
                                    R"("type":"rect","radius":[40,0,9,0],"fill":"red")"}) {
    const std::string node = R"({"width":100,"height":100,)" + content;
    const auto yDown = [&](const std::string& text) {
      return renderFront({text}, kUnlit, quarters()).image;
    };
    EXPECT_LE(differenceOf(renderYUp(node + "}").image, yDown(node + "}")).largest, 1) << content;
    const std::string plane = node + R"(,"anchor":[0.5,0.5],"transform3d":{}})";
    EXPECT_LT(differenceOf(renderYUp(plane, kFrontCamera).image, yDown(plane)).mean, 0.05)
        << content;
  }
}

TEST(YUp, MeshesAndTheTopLevelListAreUnaffected) {
  EXPECT_THAT(edgesOf(renderYUp(square(10, at(20, 30, 0)), kFrontCamera)),
              ElementsAre(60, 10, 80, 30));
  EXPECT_THAT(edgesOf(renderYUp("{}", R"("draw":[)" + kRedStrip + "],")), ElementsAre(0, 0, 10, 4));
}

}  // namespace
}  // namespace offstage
