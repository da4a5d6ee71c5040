#include "tests/renderer/scene/space/space_documents.hpp"

namespace offstage {
namespace {

// Two units by one: red on the left, and blue in the top right quarter.
Files smallSvg(const std::string& more = "") {
  return {{"a.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" width="2" height="1">
      <rect width="1" height="1" fill="red"/><rect x="1" width="1" height="0.5" fill="blue"/>)" +
                        more + "</svg>"}};
}

TEST(SvgOnAMesh, IsSharpAtAnySize) {
  for (const double half : {12.0, 40.0, 300.0}) {
    const StraightImage image =
        renderFront({square(half, R"("src":"a.svg")")}, kUnlit, smallSvg()).image;
    EXPECT_THAT(pixelAt(image, 48, 47), isAbout(kRed)) << half;
    EXPECT_THAT(pixelAt(image, 52, 47), isAbout(kBlue)) << half;
    EXPECT_THAT(pixelAt(image, 47, 52), isAbout(kRed)) << half;
    EXPECT_EQ(pixelAt(image, 52, 52).a, 0) << half;
  }
}

TEST(SvgOnAMesh, IsDrawnUnderACameraThatFramesOrThatItPasses) {
  const std::string mesh = square(1, R"("src":"a.svg")");
  const RenderedFrame framed = render(spaceDocument(kUnlit, {mesh}), smallSvg());
  EXPECT_THAT(pixelAt(framed.image, 35, 50), isAbout(kRed));
  EXPECT_TRUE(framed.warnings.empty());
  const std::string low = R"("camera":{"position":[-0.5,0,0.1],"target":[-0.5,0.5,0]},)";
  EXPECT_THAT(middleOf(render(spaceDocument(kUnlit + low, {mesh}), smallSvg())), isAbout(kRed));
}

TEST(SvgOnAMesh, GivesAFaceTheColourOfThePointThatItNames) {
  const std::string face = R"({"type":"mesh","src":"a.svg","positions":[-9,-9,0, 9,-9,0, 0,9,0],
                               "uvs":[0.8,0.2, 0.8,0.2, 0.8,0.2]})";
  EXPECT_THAT(middleOf(renderFront({face}, kUnlit, smallSvg())), isAbout(kBlue));
}

TEST(SvgOnAMesh, WarnsOfWhatIsLeftOutAsTrianglesDo) {
  const std::string triangles =
      R"({"type":"triangles","src":"a.svg","positions":[0,0,9,0,0,9],"uvs":[0,0,1,0,0,1]})";
  for (const std::string& node : {square(9, R"("src":"a.svg")"), triangles}) {
    const RenderedFrame frame =
        renderFront({node}, kUnlit, smallSvg(R"(<image href="b.png" width="1" height="1"/>)"));
    ASSERT_EQ(frame.warnings.size(), 1) << node;
    EXPECT_EQ(frame.warnings[0].code, WarningCode::UnsupportedFeature);
    EXPECT_EQ(frame.warnings[0].pointer, "/scene/children/0");
  }
}

}  // namespace
}  // namespace offstage
