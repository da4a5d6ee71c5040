#include <numbers>

#include "tests/renderer/scene/space/material_documents.hpp"

namespace offstage {
namespace {

RenderedFrame litBy(const std::string& lights, const std::string& mesh = square(50)) {
  return renderFront({mesh}, R"("lights":[)" + lights + "],");
}

TEST(Lights, NoneLeavesTheFillAsWritten) {
  EXPECT_EQ(middleOf(litBy("", square(9, R"("fill":"#0a5ac8")"))), (Rgba{10, 90, 200, 255}));
}

TEST(Lights, AddUpInLinearLight) {
  // #bcbcbc is half of white in linear light.
  EXPECT_THAT(middleOf(litBy(R"({"type":"ambient","intensity":0.1},
                                {"type":"ambient","color":"#bcbcbc","intensity":0.2},
                                {"type":"directional","intensity":0.5,"direction":[0,4,-3]},
                                {"type":"directional","direction":[0,0,1]})")),
              isAbout(greyOf(0.1 + 0.1 + 0.5 * 0.6)));
}

TEST(Lights, APointLightFadesToItsRange) {
  const std::string light = R"({"type":"point","position":[0.5,-0.5,30])";
  const RenderedFrame ranged = litBy(light + R"(,"range":55})");
  EXPECT_THAT(middleOf(ranged), isAbout(greyOf(1 - 900.0 / 3025)));
  EXPECT_THAT(pixelAt(ranged.image, 90, 50), isAbout(greyOf(0.6 * (1 - 2500.0 / 3025))));
  EXPECT_EQ(pixelAt(ranged.image, 95, 95), greyOf(0));
  EXPECT_THAT(pixelAt(litBy(light + "}").image, 90, 50), isAbout(greyOf(0.6)));
}

TEST(Lights, ASpotFadesBetweenItsCones) {
  const StraightImage image =
      litBy(R"({"type":"spot","position":[0.5,-0.5,40],"innerAngle":20,"outerAngle":45})").image;
  const double t = (0.8 - 0.70711) / (0.93969 - 0.70711);
  EXPECT_THAT(pixelAt(image, 59, 50), isAbout(greyOf(40.0 / 41)));
  EXPECT_THAT(pixelAt(image, 80, 50), isAbout(greyOf(0.8 * t * t * (3 - 2 * t))));
  EXPECT_EQ(pixelAt(image, 92, 50), greyOf(0));
}

TEST(Lights, NormalsStayPerpendicularUnderAnUnevenScale) {
  // Stretching x by 2 turns the normal (3, 0, 2) into (3, 0, 4).
  const std::string mesh =
      square(9, R"("normals":[3,0,2, 3,0,2, 3,0,2, 3,0,2],"transform3d":{"scale":[2,1,1]})");
  EXPECT_THAT(middleOf(litBy(R"({"type":"directional"})", mesh)), isAbout(greyOf(0.8)));
}

TEST(Lights, TheDefaultOnesFollowTheCamera) {
  const auto from = [](int azimuth) {
    return middleOf(render(spaceDocument(
        fmt::format(R"("camera":{{"azimuth":{},"elevation":0}},)", azimuth),
        {square(1, fmt::format(R"("transform3d":{{"rotation":[0,{},0]}})", azimuth))})));
  };
  EXPECT_THAT(from(0).r, testing::AllOf(testing::Gt(200), testing::Lt(250)));
  EXPECT_THAT(from(140), isAbout(from(0)));
}

// The tile, with `count` copies of a light of its own 50 in front of it.
Files litTile(const std::string& light, int count = 1) {
  const char* lamp =
      R"(,{"translation":[0,0,50],"extensions":{"KHR_lights_punctual":{"light":0}}})";
  return tileFiles(finishOf(0, 1), {},
                   {{"extensionsUsed", R"(["KHR_lights_punctual"])"},
                    {"extensions", R"({"KHR_lights_punctual":{"lights":[)" + light + "]}}"},
                    {"nodes", R"([{"mesh":0})" + repeated(lamp, count) + "]"}});
}

TEST(ModelLights, APointLightFadesWithTheSquareOfItsDistanceAndWithinItsRange) {
  const double light = 0.97 * 4000 / (50 * 50) / std::numbers::pi;
  EXPECT_THAT(tileColor(kNoLight, litTile(R"({"type":"point","intensity":4000})")),
              showsLight(light));
  EXPECT_THAT(tileColor(kNoLight, litTile(R"({"type":"point","intensity":4000,"range":60})")),
              showsLight(light * (1 - std::pow(50.0 / 60, 4))));
}

TEST(ModelLights, TheyReachMeshesThatCameFirstAndMoveWithTheirModel) {
  const std::string lamp = R"({"type":"mesh","src":"tile.gltf",)" + at(500, 0, 0) + "}";
  const std::string turned = R"({"type":"mesh","src":"tile.gltf",
      "transform3d":{"position":[500,0,0],"rotation":[0,180,0]}})";
  const Files files = litTile(R"({"type":"directional"})");
  EXPECT_GT(middleOf(renderFront({square(40), lamp}, kNoLight, files)).r, 100);
  EXPECT_EQ(middleOf(renderFront({square(40), turned}, kNoLight, files)), greyOf(0));
}

TEST(ModelLights, ThoseThatDoNotFitAreWarnedOf) {
  const std::string light = R"({"type":"directional","intensity":0.1})";
  EXPECT_THAT(tileColor(kNoLight, litTile(light, 16)), showsLight(0.97 * 1.6 / std::numbers::pi));
  const RenderedFrame frame = renderFront({kTile}, kNoLight, litTile(light, 17));
  ASSERT_EQ(frame.warnings.size(), 1);
  EXPECT_THAT(frame.warnings[0].detail, HasSubstr("at most 16 lights"));
}

}  // namespace
}  // namespace offstage
