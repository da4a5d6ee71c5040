// Materials in a document that has no environment.

#include "tests/renderer/mesh/gltf_files.hpp"
#include "tests/renderer/scene/space/space_documents.hpp"

namespace offstage {
namespace {

// A triangle over the middle of the frame that faces +z. Its vertices' colour is (1, 0.5, 1).
Gltf gltfWith(const std::string& material) {
  Gltf gltf({-40, -40, 0, 40, -40, 0, 0, 40, 0});
  gltf.addAccessor(bytesOf<float>({1, 0.5, 1, 1, 0.5, 1, 1, 0.5, 1}), 5126, "VEC3", 3);
  gltf.setPrimitive(R"("material":0,"attributes":{"POSITION":0,"COLOR_0":1})");
  gltf.append("materials", "{" + material + "}");
  return gltf;
}

Rgba modelColor(const std::string& material, const std::string& transform = "",
                const std::string& lights = kUnlit) {
  return middleOf(
      renderFront({R"({"type":"mesh","src":"m.gltf","transform3d":{)" + transform + "}}"}, lights,
                  {{"m.gltf", gltfWith(material).embedded()}}));
}

TEST(Materials, FactorAndVertexColourMultiplyInLinearLight) {
  EXPECT_THAT(modelColor(R"("pbrMetallicRoughness":{"baseColorFactor":[0.5,0.5,0.1,1]})"),
              isAbout({srgbLevel(0.5), srgbLevel(0.25), srgbLevel(0.1), 255}));
}

TEST(Materials, EmissionNeedsNoLightAndUnlitIgnoresIt) {
  const std::string dark = R"("lights":[{"type":"ambient","intensity":0}],)";
  EXPECT_THAT(modelColor(R"("emissiveFactor":[0,0.3,0])", "", dark),
              isAbout({0, srgbLevel(0.3), 0, 255}));
  EXPECT_THAT(modelColor(R"("extensions":{"KHR_materials_unlit":{}})", "", dark),
              isAbout({255, srgbLevel(0.5), 255, 255}));
}

TEST(Materials, AlphaModes) {
  const std::string faint = R"("pbrMetallicRoughness":{"baseColorFactor":[1,1,1,0.4]})";
  EXPECT_EQ(modelColor(faint).a, 255);
  EXPECT_EQ(modelColor(faint + R"(,"alphaMode":"BLEND")").a, 102);
  EXPECT_EQ(modelColor(faint + R"(,"alphaMode":"MASK")").a, 0);
  EXPECT_EQ(modelColor(faint + R"(,"alphaMode":"MASK","alphaCutoff":0.3)").a, 255);
}

TEST(Materials, OnlyADoubleSidedBackShowsAndAMirrorKeepsTheFront) {
  const std::string back = R"("rotation":[0,180,0])";
  const std::string headOn = R"("lights":[{"type":"directional"}],)";
  EXPECT_EQ(modelColor("", back), kClear);
  EXPECT_EQ(modelColor(R"("doubleSided":true)", back, headOn).r, 255);
  EXPECT_EQ(modelColor("", R"("scale":[-1,1,1])", headOn).r, 255);
}

TEST(Materials, AWarningNamesTheFile) {
  Gltf gltf = gltfWith("");
  gltf.append("extensionsUsed", R"("X_fur")");
  const RenderedFrame frame =
      renderFront({R"({"type":"mesh","src":"m.gltf"})"}, kUnlit, {{"m.gltf", gltf.embedded()}});
  ASSERT_EQ(frame.warnings.size(), 1);
  EXPECT_THAT(frame.warnings[0].detail, testing::AllOf(HasSubstr("m.gltf"), HasSubstr("X_fur")));
  EXPECT_EQ(frame.warnings[0].pointer, "/scene/children/0");
}

}  // namespace
}  // namespace offstage
