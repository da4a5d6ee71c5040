#include "renderer/mesh/read/inline_model.hpp"
#include "tests/renderer/mesh/models.hpp"

namespace offstage {
namespace {

TEST_F(Models, EveryWayOfSavingGivesTheSameTriangle) {
  const Gltf gltf;
  Gltf loose;
  loose.members["nodes"] = R"([{"mesh":0.0,"children":null,"name":"\"ü\""}])";
  files["toys/a b+c.bin"] = gltf.binary + "padding";
  for (const std::string& file : {gltf.glb(), gltf.glb('\0'), gltf.embedded(), loose.glb(),
                                  "\xEF\xBB\xBF\r\n" + gltf.embedded(), gltf.json("a%20b+c.bin")}) {
    const ModelPtr model = load(file);
    ASSERT_EQ(model->parts.size(), 1);
    const Primitive& primitive = *model->parts[0].primitive;
    EXPECT_EQ(cornersOf(primitive), (std::vector<Triple>{{0, 0, 0}, {2, 0, 0}, {0, 3, 0}}));
    EXPECT_THAT(primitive.high, ElementsAre(2, 3, 0));
    EXPECT_THAT(model->ignored, ElementsAre());
  }
}

TEST_F(Models, StripsAndFansKeepTheirWinding) {
  const auto turnsOf = [&](int mode, const std::string& positions) {
    Gltf gltf;
    gltf.addAccessor(positions, 5121, "VEC3", 5);
    gltf.setPrimitive(fmt::format(R"("mode":{},"attributes":{{"POSITION":1}})", mode));
    const std::vector<Triple> p = cornersOf(primitiveOf(gltf));
    std::vector<float> doubledAreas;
    for (size_t i = 0; i < p.size(); i += 3) {
      doubledAreas.push_back((p[i + 1][0] - p[i][0]) * (p[i + 2][1] - p[i][1]) -
                             (p[i + 1][1] - p[i][1]) * (p[i + 2][0] - p[i][0]));
    }
    return doubledAreas;
  };
  EXPECT_THAT(turnsOf(5, bytesOf<uint8_t>({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 2, 0, 0, 4, 0})),
              ElementsAre(1, 2, 3));
  EXPECT_THAT(turnsOf(6, bytesOf<uint8_t>({0, 0, 0, 1, 0, 0, 2, 1, 0, 2, 2, 0, 0, 3, 0})),
              ElementsAre(1, 2, 6));
}

TEST_F(Models, IndicesOfEveryWidthGiveEachFaceItsOwnNormal) {
  for (const auto& [type, bytes] : {std::pair(5121, bytesOf<uint8_t>({0, 1, 2, 0, 2, 1})),
                                    std::pair(5123, bytesOf<uint16_t>({0, 1, 2, 0, 2, 1})),
                                    std::pair(5125, bytesOf<uint32_t>({0, 1, 2, 0, 2, 1}))}) {
    Gltf gltf;
    gltf.addAccessor(bytes, type, "SCALAR", 6);
    gltf.setPrimitive(R"("indices":1,"attributes":{"POSITION":0})");
    const Primitive primitive = primitiveOf(gltf);
    EXPECT_THAT(primitive.vertices.at(primitive.indices.at(0)).normal, ElementsAre(0, 0, 1));
    EXPECT_THAT(primitive.vertices.at(primitive.indices.at(3)).normal, ElementsAre(0, 0, -1));
  }
}

TEST_F(Models, ReadsInterleavedQuantisedAttributesOfUsedVerticesOnly) {
  Gltf gltf;
  const auto vertex = [](int16_t x, int16_t y, int8_t normalX) {
    return bytesOf<int16_t>({x, y, 7, 0}) + bytesOf<int8_t>({normalX, 0, 0, 0}) +
           bytesOf<uint8_t>({255, 51, 0, 0});
  };
  gltf.addView(vertex(999, 999, 1) + vertex(-300, 0, -128) + vertex(5, 0, 0) + vertex(0, 9, 64),
               R"(,"byteStride":16)");
  for (const char* layout :
       {R"("componentType":5122)", R"("componentType":5120,"byteOffset":8,"normalized":true)",
        R"("componentType":5121,"byteOffset":12,"normalized":true)"}) {
    gltf.append("accessors",
                fmt::format(R"({{"bufferView":1,"type":"VEC3","count":4,{}}})", layout));
  }
  gltf.addAccessor(bytesOf<uint8_t>({1, 2, 3, 3, 2, 1}), 5121, "SCALAR", 6);
  gltf.setPrimitive(R"("indices":4,"attributes":{"POSITION":1,"NORMAL":2,"COLOR_0":3})");
  const Primitive primitive = primitiveOf(gltf);
  ASSERT_EQ(primitive.vertices.size(), 3);
  EXPECT_THAT(primitive.low, ElementsAre(-300, 0, 7));
  EXPECT_THAT(primitive.high, ElementsAre(5, 9, 7));
  EXPECT_THAT(primitive.vertices[0].normal, ElementsAre(-1, 0, 0));
  EXPECT_THAT(primitive.vertices[1].normal, ElementsAre(0, 0, 1));  // Stored as zero.
  EXPECT_THAT(primitive.vertices[2].normal, ElementsAre(1, 0, 0));
  EXPECT_THAT(primitive.vertices[0].color, isNear({1, 0.2, 0, 1}));
}

Gltf sparseGltf(const std::string& base, const std::string& places) {
  Gltf gltf;
  gltf.addView(places);
  gltf.addView(bytesOf<float>({4, 5, 6, 7, 8, 9}));
  gltf.members["accessors"] = "[{" + base + R"("componentType":5126,"type":"VEC3","count":3,
      "sparse":{"count":2,"indices":{"bufferView":1,"componentType":5121},
                "values":{"bufferView":2}}}])";
  return gltf;
}

TEST_F(Models, SparseValuesReplaceStoredOnesOrZeros) {
  EXPECT_EQ(cornersOf(primitiveOf(sparseGltf(R"("bufferView":0,)", {0, 2}))),
            (std::vector<Triple>{{4, 5, 6}, {2, 0, 0}, {7, 8, 9}}));
  EXPECT_EQ(cornersOf(primitiveOf(sparseGltf("", {0, 2}))),
            (std::vector<Triple>{{4, 5, 6}, {0, 0, 0}, {7, 8, 9}}));
  EXPECT_THAT(refusal(sparseGltf("", {0, 3}).glb()), refusedAs("invalid_asset", "sparse index 3"));
  EXPECT_THAT(refusal(sparseGltf("", {2, 0}).glb()), refusedAs("invalid_asset", "do not ascend"));
  EXPECT_THAT(refusal(sparseGltf("", {2}).glb()), refusedAs("invalid_asset", "ends at byte 2"));
}

TEST_F(Models, AChildIsScaledTurnedAndMovedByItsParent) {
  Gltf gltf;
  gltf.members["nodes"] = R"([
      {"mesh":0,"matrix":[1,0,0,0, 0,1,0,0, 0,0,1,0, 1,0,0,1]},
      {"children":[0],"translation":[10,20,30],"rotation":[0,0,0.707,0.707],"scale":[2,3,4]}])";
  const ModelPtr model = load(gltf.glb());
  ASSERT_EQ(model->parts.size(), 1);
  EXPECT_THAT(model->parts[0].transform,
              isNear({0, 2, 0, 0, -3, 0, 0, 0, 0, 0, 4, 0, 10, 22, 30, 1}));
}

TEST_F(Models, ShowsTheDefaultSceneOrTheFirstOrEveryRoot) {
  Gltf gltf;
  gltf.members["nodes"] = R"([{"mesh":0},{"mesh":0},{"mesh":0}])";
  const ModelPtr all = load(gltf.glb());
  ASSERT_EQ(all->parts.size(), 3);
  EXPECT_EQ(all->parts[0].primitive, all->parts[2].primitive);
  gltf.members["scenes"] = R"([{"nodes":[0]},{"nodes":[1,2]}])";
  EXPECT_EQ(load(gltf.glb())->parts.size(), 1);
  gltf.members["scene"] = "1";
  EXPECT_EQ(load(gltf.glb())->parts.size(), 2);
}

TEST(InlineModel, IsFlatUnlessGivenNormals) {
  Mesh mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, -3}},
            .indices = {0, 1, 2, 0, 1, 3}};
  const Primitive flat = *inlineModel(mesh, nullptr).parts.at(0).primitive;
  EXPECT_THAT(flat.vertices.at(flat.indices[0]).normal, ElementsAre(0, 0, 1));
  EXPECT_THAT(flat.vertices.at(flat.indices[3]).normal, ElementsAre(0, 1, 0));
  EXPECT_THAT(flat.low, ElementsAre(0, 0, -3));
  EXPECT_TRUE(flat.material.doubleSided);
  mesh.normals.assign(4, {3, 4, 0});
  const Primitive smooth = *inlineModel(mesh, nullptr).parts.at(0).primitive;
  ASSERT_EQ(smooth.vertices.size(), 4);
  EXPECT_THAT(smooth.vertices[3].normal, isNear({0.6, 0.8, 0}));
  EXPECT_EQ(cornersOf(smooth), cornersOf(flat));
}

TEST(InlineModel, BlendsATranslucentTextureAndRepeatsItOnlyWhereItIsTiled) {
  const Mesh mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                  .uvs = {{0, 0}, {3, 0}, {0, 1}},
                  .indices = {0, 1, 2}};
  const auto withAlpha = [&](int alpha) {
    const auto image = std::make_shared<const StraightImage>(flatPicture({1, 1}, {0, 0, 0, alpha}));
    return *inlineModel(mesh, image).parts.at(0).primitive;
  };
  EXPECT_EQ(withAlpha(254).material.alpha, MeshMaterial::Alpha::Blended);
  const Primitive opaque = withAlpha(255);
  EXPECT_EQ(opaque.material.alpha, MeshMaterial::Alpha::Opaque);
  EXPECT_THAT(opaque.vertices.at(1).baseUv, ElementsAre(3, 0));
  EXPECT_EQ(opaque.material.baseTexture.wrapU, MeshTexture::Wrap::Repeat);
  EXPECT_EQ(opaque.material.baseTexture.wrapV, MeshTexture::Wrap::Clamp);
}

}  // namespace
}  // namespace offstage
