#include "tests/renderer/scene/space/space_documents.hpp"

namespace offstage {
namespace {

// Looks straight down, and a unit is a pixel.
const std::string kFromAbove =
    R"("camera":{"projection":"orthographic","position":[0,100,0],"up":[0,0,-1],"height":100},)";

// Two clear level squares of side 30: on the ground to the left, and `height` over it to the right.
std::string twoSlabs(const std::string& shadow, double height = 0, const std::string& more = "") {
  return fmt::format(R"({{"type":"mesh","fill":"transparent","shadow":{1}{2},
      "indices":[0,1,2,0,2,3, 4,5,6,4,6,7],
      "positions":[-40,0,-15, -40,0,15, -10,0,15, -10,0,-15, 10,{0},-15, 10,{0},15, 40,{0},15, 40,{0},-15]}})",
                     height, shadow, more);
}

StraightImage fromAbove(std::initializer_list<std::string> nodes, const std::string& more = "") {
  return render(spaceDocument(kFromAbove + more, nodes)).image;
}

TEST(GroundShadow, ItHasItsColourWhereTheMeshTouchesAndFadesWithHeight) {
  const StraightImage image = fromAbove({twoSlabs(R"({"blur":4,"color":"#0000ff80"})", 40)});
  EXPECT_THAT(pixelAt(image, 25, 50), isAbout({0, 0, 255, 128}));
  EXPECT_NEAR(pixelAt(image, 75, 50).a, 128 * 0.65 * (1 - 0.5 / 1.6), 2);
  EXPECT_EQ(pixelAt(image, 50, 50).a, 0);
  EXPECT_EQ(pixelAt(image, 25, 10).a, 0);
}

TEST(GroundShadow, BlurIsInLogicalPixelsWhateverTheSizeOfTheModel) {
  const auto reach = [](const StraightImage& image) { return coveredBounds(image).height(); };
  const std::string soft = R"({"blur":12,"color":"black"})";
  EXPECT_NEAR(reach(fromAbove({twoSlabs(R"({"blur":0})")})), 30, 3);
  const StraightImage plain = fromAbove({twoSlabs(soft)});
  // It is widened by 3 each way, and a blur of 12 can be seen for about 15.
  EXPECT_NEAR(reach(plain), 30 + 2 * 18, 5);
  EXPECT_NEAR(reach(fromAbove({twoSlabs(soft)}, R"("pixelRatio":2,)")), 2 * reach(plain), 3);
  const std::string close =
      R"("camera":{"projection":"orthographic","position":[0,0.1,0],"up":[0,0,-1],"height":0.1},)";
  const std::string tiny = twoSlabs(soft, 0, R"(,"transform3d":{"scale":0.001})");
  EXPECT_LE(differenceOf(render(spaceDocument(close, {tiny})).image, plain).largest, 2);
}

TEST(GroundShadow, ItStaysLevelUnderATurnedMeshAndFollowsItsOpacity) {
  const std::string black = R"({"blur":2,"color":"black"})";
  const StraightImage turned =
      fromAbove({twoSlabs(black, 0, R"(,"opacity":0.5,"transform3d":{"rotation":[0,90,0]})")});
  EXPECT_NEAR(pixelAt(turned, 50, 25).a, 128, 2);
  EXPECT_EQ(pixelAt(turned, 25, 50).a, 0);
  const StraightImage tilted =
      fromAbove({twoSlabs(black, 0, R"(,"transform3d":{"rotation":[0,0,30]})")});
  EXPECT_GT(pixelAt(tilted, 18, 50).a, pixelAt(tilted, 80, 50).a + 80);
}

TEST(GroundShadow, ItShowsOnAFloorAndIsNoPartOfTheOtherViews) {
  const std::string floor = square(50, R"("transform3d":{"rotation":[-90,0,0]})");
  const std::string slabs = twoSlabs(R"({"blur":2,"color":"red"})");
  EXPECT_THAT(pixelAt(fromAbove({slabs, floor}, kUnlit), 25, 50), isAbout(kRed));
  EXPECT_EQ(coveredArea(fromAbove({slabs}, R"("view":"normals",)")), 0);
}

TEST(GroundShadow, AnUprightFaceCastsOneAndTheCameraFramesIt) {
  const auto draw = [](const std::string& members) {
    return render(spaceDocument(R"("camera":{"elevation":30},)", {square(1, members)})).image;
  };
  const StraightImage image = draw(R"("fill":"transparent","shadow":{"color":"black"})");
  EXPECT_GT(coveredArea(image), 50);
  for (int i = 0; i < 100; ++i) {
    EXPECT_LE(std::max({pixelAt(image, i, 99).a, pixelAt(image, 0, i).a, pixelAt(image, 99, i).a}),
              2);
  }
}

}  // namespace
}  // namespace offstage
