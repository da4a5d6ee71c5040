#include <numbers>

#include "tests/renderer/scene/space/material_documents.hpp"

namespace offstage {
namespace {

using testing::IsEmpty;

Rgba tileColor(const std::string& members, Files files) {
  const RenderedFrame frame = renderFront({kTile}, members, std::move(files));
  EXPECT_THAT(frame.warnings, IsEmpty());
  return middleOf(frame);
}

TEST(Materials, WhiteNeitherLosesNorGainsLightWhateverItsFinish) {
  for (const double metallic : {0.0, 0.5, 1.0}) {
    for (const double roughness : {0.0, 0.35, 1.0}) {
      for (const int turn : {0, 70}) {
        const std::string node = fmt::format(
            R"({{"type":"mesh","src":"tile.gltf","transform3d":{{"rotation":[0,{},0]}}}})", turn);
        EXPECT_THAT(
            middleOf(renderFront({node}, kHalfLight, tileFiles(finishOf(metallic, roughness)))),
            showsLight(0.5));
      }
    }
  }
}

TEST(Materials, AColourUnderAnEvenWhiteLightShowsAsItIsWritten) {
  const std::string white = R"("environment":{"src":"half.hdr","intensity":2},)";
  const Rgba shown =
      middleOf(renderFront({square(40, R"("fill":"#406080")")}, white, tileFiles("")));
  EXPECT_LE(distance(shown, {0x40, 0x60, 0x80, 255}), 4) << shown;
}

TEST(Materials, AMirrorShowsThePanoramaAndItsRotationCanBeAnimated) {
  Files files = tileFiles(finishOf(1, 0));
  // Two pixels each for -z and +z, with +x between them.
  files.bytes["sky.hdr"] = hdrOf({0, 0.25, 0.25, 0.125, 0.125, 0.5, 0.5, 0});
  const std::string turning = R"("environment":{"src":"sky.hdr",
      "animate":{"rotation":{"keys":[[0,0],[4,-360]]}}},)";
  EXPECT_THAT(tileColor(turning, files), showsLight(0.5));
  EXPECT_THAT(tileColor(turning + R"("time":1,)", files), showsLight(0.125));
  EXPECT_THAT(tileColor(turning + R"("time":2,)", files), showsLight(0.25));
}

TEST(Materials, OcclusionDimsTheEnvironmentByItsStrengthAndNotALight) {
  const std::string occlusion = R"(,"occlusionTexture":{"index":0,"strength":0.5})";
  for (const char* shared : {"", R"(,"metallicRoughnessTexture":{"index":0})"}) {
    const Files files = tileFiles(finishOf(0, 1, shared) + occlusion, {51, 255, 0, 255});
    EXPECT_THAT(tileColor(kHalfLight, files), showsLight(0.5 * 0.6));
    // 0.96 is diffuse, and 0.01 is the highlight of a fully rough surface.
    EXPECT_THAT(
        tileColor(kNoLight + R"("lights":[{"type":"directional","intensity":0.5}],)", files),
        showsLight(0.5 * 0.97));
  }
}

TEST(Materials, AMapOfValuesIsNeitherShrunkInGammaNorChangedByItsProfile) {
  Files files = tileFiles(finishOf(0, 1) + R"(,"occlusionTexture":{"index":0})", {128, 0, 0, 255});
  // A chunk that says that its values are linear light, which sRGB would show as 188.
  files.bytes["map.png"].insert(33, "\0\0\0\4cICP\1\x08\0\1\x9a\xa2\xf9\xd9", 16);
  EXPECT_THAT(tileColor(kHalfLight, files), showsLight(0.25));
  files.bytes["map.png"] =
      pngOf(imageOf({320, 320}, [](int x, int y) { return Rgba{(x + y) % 2 * 255, 0, 0, 255}; }));
  EXPECT_THAT(tileColor(kHalfLight, files), showsLight(0.25));
}

TEST(Materials, AnAmbientLightShowsInMetalToo) {
  EXPECT_THAT(tileColor(kNoLight + R"("lights":[{"type":"ambient","intensity":0.3}],)",
                        tileFiles(finishOf(1, 0.3))),
              showsLight(0.3));
}

TEST(Materials, ASpecularGlossinessMaterialReflectsItsSpecularMap) {
  const Files files = tileFiles(R"("extensions":{"KHR_materials_pbrSpecularGlossiness":{
      "diffuseFactor":[0,0,0,1],"specularGlossinessTexture":{"index":0}}})",
                                {188, 188, 188, 255});
  EXPECT_THAT(tileColor(kHalfLight, files), showsLight(0.25));
}

TEST(Materials, BrightLightIsCompressedAndAnUnlitMaterialIsLeftAlone) {
  const Files glowing = tileFiles(R"("emissiveFactor":[1,0,0],
      "extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":4}})");
  const double peak = 1 - 0.24 * 0.24 / (4 + 0.24 - 0.76);
  const int pale = srgbLevel(peak * (1 - 1 / (0.15 * (4 - peak) + 1)));
  EXPECT_THAT(tileColor(kNoLight, glowing), isAbout({srgbLevel(peak), pale, pale, 255}));
  EXPECT_EQ(tileColor(kNoLight, tileFiles(R"("extensions":{"KHR_materials_unlit":{}})")),
            greyOf(1));
}

Files litTile(const std::string& light, int count = 1) {
  std::string nodes;
  for (int i = 0; i < count; ++i) {
    nodes += R"(,{"translation":[0,0,50],"extensions":{"KHR_lights_punctual":{"light":0}}})";
  }
  return tileFiles(finishOf(0, 1), {},
                   R"("extensionsUsed":["KHR_lights_punctual"],
                      "extensions":{"KHR_lights_punctual":{"lights":[)" +
                       light + "]}},",
                   nodes);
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

TEST(Materials, WithoutAnEnvironmentMapsAreNotLoadedAndStillWarn) {
  Files files = tileFiles(R"("normalTexture":{"index":0})", {},
                          R"("extensionsUsed":["KHR_materials_clearcoat"],)");
  const RenderedFrame lit = renderFront({kTile}, kHalfLight, files);
  ASSERT_EQ(lit.warnings.size(), 1);
  EXPECT_THAT(lit.warnings[0].detail, HasSubstr("KHR_materials_clearcoat"));
  files.bytes.erase("map.png");
  EXPECT_THAT(renderFront({kTile}, "", files).warnings.at(0).detail, HasSubstr("Normal textures"));
  EXPECT_EQ(refusalOf(spaceDocument(kHalfLight, {kTile}), files).code, ErrorCode::AssetNotFound);
}

TEST(Materials, AWrongEnvironmentIsPointedAt) {
  const auto refusal = [](const std::string& value) {
    const Error error =
        refusalOf(spaceDocument(R"("environment":)" + value + ",", {kTile}), tileFiles(""));
    return error.pointer + ": " + messageOf(error);
  };
  EXPECT_THAT(refusal(R"("sky.hdr")"), testing::StartsWith("/environment: "));
  EXPECT_THAT(refusal(R"({"src":"map.png"})"),
              HasSubstr(R"(/environment/src: environment "map.png": it is not a Radiance)"));
}

TEST(Materials, HistoryChangesNoPixel) {
  const auto draw = [](Rgba texel) {
    return renderFront({kTile}, kHalfLight,
                       tileFiles(R"("normalTexture":{"index":0},)" +
                                     finishOf(1, 1, R"(,"baseColorTexture":{"index":0})"),
                                 texel))
        .image;
  };
  const StraightImage other = draw({200, 128, 200, 255});
  const StraightImage warm = draw({128, 200, 200, 255});
  forgetRenderer();
  EXPECT_TRUE(draw({128, 200, 200, 255}) == warm);
  EXPECT_FALSE(other == warm);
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
