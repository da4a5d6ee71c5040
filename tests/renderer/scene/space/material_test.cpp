#include "tests/renderer/scene/space/material_documents.hpp"

namespace offstage {
namespace {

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

TEST(Materials, WithoutAnEnvironmentMapsAreNotLoadedAndStillWarn) {
  Files files = tileFiles(R"("normalTexture":{"index":0})", {},
                          {{"extensionsUsed", R"(["KHR_materials_clearcoat"])"}});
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

}  // namespace
}  // namespace offstage
