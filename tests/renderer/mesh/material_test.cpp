#include "tests/renderer/mesh/models.hpp"

namespace offstage {
namespace {

TEST_F(Models, ReadsFactorsTexturesAndSamplers) {
  Gltf gltf = texturedGltf(R"({"alphaMode":"MASK","alphaCutoff":0.25,"doubleSided":true,
      "pbrMetallicRoughness":{"baseColorFactor":[1,0.5,0,0.75],"baseColorTexture":{"index":0}},
      "emissiveFactor":[1,0.5,0],"emissiveTexture":{"index":0,"texCoord":1},
      "extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":4}}})");
  gltf.members["textures"] = R"([{"source":0,"sampler":0}])";
  gltf.append("samplers", R"({"wrapS":33071,"wrapT":33648,"magFilter":9728})");
  const Primitive primitive = primitiveOf(gltf);
  const MeshMaterial& material = primitive.material;
  EXPECT_THAT(material.baseColor, ElementsAre(1, 0.5, 0, 0.75));
  EXPECT_THAT(material.emissive, ElementsAre(4, 2, 0));
  EXPECT_EQ(material.alpha, MeshMaterial::Alpha::Cutoff);
  EXPECT_EQ(material.alphaCutoff, 0.25);
  EXPECT_TRUE(material.doubleSided);
  EXPECT_FALSE(material.unlit);
  EXPECT_EQ(material.baseTexture.wrapU, MeshTexture::Wrap::Clamp);
  EXPECT_EQ(material.baseTexture.wrapV, MeshTexture::Wrap::Mirror);
  EXPECT_TRUE(material.baseTexture.nearest);
  ASSERT_TRUE(material.baseTexture.image);
  EXPECT_THAT(levelsAt(*material.baseTexture.image, 1, 1), ElementsAre(10, 20, 30, 255));
  EXPECT_EQ(material.emissiveTexture.image, material.baseTexture.image);
  EXPECT_THAT(primitive.vertices[0].baseUv, ElementsAre(0, 0));
  EXPECT_THAT(primitive.vertices[0].emissiveUv, ElementsAre(0.25, 0.5));
}

TEST_F(Models, ATextureTransformScalesThenTurnsThenMoves) {
  const Primitive primitive = primitiveOf(texturedGltf(R"({"pbrMetallicRoughness":{
      "baseColorTexture":{"index":0,"texCoord":1,"extensions":{"KHR_texture_transform":
          {"texCoord":0,"offset":[0,1],"rotation":1.5707963268,"scale":[0.5,0.25]}}}}})"));
  // From the image's bottom left, u now runs up it and v to the right.
  EXPECT_THAT(primitive.vertices[0].baseUv, isNear({0, 1}));
  EXPECT_THAT(primitive.vertices[1].baseUv, isNear({0, 0.5}));
  EXPECT_THAT(primitive.vertices[2].baseUv, isNear({0.25, 1}));
}

TEST_F(Models, ADiffuseColourReplacesTheBaseColour) {
  Gltf gltf = texturedGltf(R"({"pbrMetallicRoughness":{"baseColorFactor":[1,0,0,1]},
      "extensions":{"KHR_materials_pbrSpecularGlossiness":
          {"diffuseFactor":[0,1,0.5,1],"diffuseTexture":{"index":0}}}})");
  gltf.members["images"] =
      fmt::format(R"([{{"bufferView":{}}}])", gltf.addView(flatPng({1, 2, 3, 4})));
  const MeshMaterial material = primitiveOf(gltf).material;
  EXPECT_THAT(material.baseColor, ElementsAre(0, 1, 0.5, 1));
  ASSERT_TRUE(material.baseTexture.image);
  EXPECT_THAT(levelsAt(*material.baseTexture.image, 0, 0), ElementsAre(1, 2, 3, 4));
}

TEST_F(Models, AnUnlitMaterialDoesNotGlow) {
  const Gltf gltf = texturedGltf(
      R"({"alphaMode":"BLEND","emissiveFactor":[1,1,1],"extensions":{"KHR_materials_unlit":{}}})");
  const MeshMaterial material = primitiveOf(gltf).material;
  EXPECT_TRUE(material.unlit);
  EXPECT_EQ(material.alpha, MeshMaterial::Alpha::Blended);
  EXPECT_THAT(material.emissive, ElementsAre(0, 0, 0));
}

TEST_F(Models, AHugeOpaqueTextureIsShrunkAndKeepsItsHiddenColour) {
  files["toys/paint.png"] = flatPng({10, 20, 30, 0}, {5000, 2});
  const auto image = primitiveOf(texturedGltf(kPainted)).material.baseTexture.image;
  ASSERT_TRUE(image);
  EXPECT_EQ(image->size(), (PixelSize{4096, 2}));
  EXPECT_EQ(distanceFromColor(*image, {10, 20, 30, 255}), 0);
}

TEST_F(Models, NamesWhatItDoesNotShowAndDoesNotLoadIt) {
  Gltf gltf = texturedGltf(R"({"normalTexture":{"index":0},"occlusionTexture":{"index":0},
      "pbrMetallicRoughness":{"metallicRoughnessTexture":{"index":0},
                              "baseColorTexture":{"index":0}}})");
  files.clear();
  gltf.members["meshes"] = R"([{"primitives":[
      {"attributes":{"POSITION":0},"material":0,"targets":[{"POSITION":0}]},
      {"attributes":{"POSITION":0},"mode":0},{"attributes":{"POSITION":0},"mode":1},
      {"attributes":{"POSITION":0},"mode":3}]}])";
  gltf.members["nodes"] = R"([{"mesh":0,"skin":0}])";
  gltf.members["animations"] = "[{}]";
  gltf.members["extensionsUsed"] = R"(["KHR_materials_sheen","KHR_materials_unlit"])";
  const ModelPtr model = load(gltf.glb());
  EXPECT_EQ(model->parts.size(), 1);
  EXPECT_THAT(model->ignored,
              ElementsAre(StartsWith("Lines"), StartsWith("Metallic"), StartsWith("Normal"),
                          StartsWith("Occlusion"), StartsWith("Points"), StartsWith("Skins"),
                          HasSubstr("coordinates"), HasSubstr("KHR_materials_sheen")));
}

}  // namespace
}  // namespace offstage
