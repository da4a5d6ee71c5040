#include <numbers>

#include "tests/renderer/mesh/rigs.hpp"

namespace offstage {
namespace {

// The triangle (0,0) (2,0) (0,3). Its targets move the second corner along z, and the third along
// y.
Gltf morphingGltf(const std::string& meshFields = "") {
  Gltf gltf;
  addFloats(gltf, "VEC3", {0, 0, 0, 0, 0, 4, 0, 0, 0});
  addFloats(gltf, "VEC3", {0, 0, 0, 0, 0, 0, 0, 1, 0});
  gltf.members["meshes"] = "[{" + meshFields + R"("primitives":[{"attributes":{"POSITION":0},
      "targets":[{"POSITION":1},{"POSITION":2}]}]}])";
  return gltf;
}

TEST_F(Rigs, ANodesWeightsReplaceThoseOfItsMesh) {
  Gltf gltf = morphingGltf(R"("weights":[0.5,0],)");
  gltf.members["nodes"] = R"([{"mesh":0},{"mesh":0,"weights":[0,-2]},{"mesh":0,"weights":[0.5]}])";
  const ModelPtr model = load(gltf.glb());
  EXPECT_THAT(cornersOf(*model->parts[0].primitive),
              ElementsAre(Triple{}, Triple{2, 0, 2}, Triple{0, 3, 0}));
  EXPECT_THAT(cornersOf(*model->parts[1].primitive),
              ElementsAre(Triple{}, Triple{2, 0, 0}, Triple{0, 1, 0}));
  EXPECT_EQ(model->parts[2].primitive, model->parts[0].primitive);
  EXPECT_THAT(model->ignored, ElementsAre());
  // Flat shading follows the new shape.
  const double half = 1 / std::numbers::sqrt2;
  EXPECT_THAT(model->parts[0].primitive->vertices[0].normal, isNear({-half, 0, half}));
}

TEST_F(Rigs, AClipMorphsOnlyItsOwnNode) {
  Gltf gltf = morphingGltf(R"("weights":[0.25,0],)");
  gltf.members["nodes"] = R"([{"mesh":0},{"mesh":0}])";
  addClip(gltf, {"weights", {0, 2}, {0, 4, 1, 0}});
  const ModelPtr model = loadRigged(gltf.glb()).model;
  const Model morphed = poseOf(*model, 1);
  EXPECT_THAT(cornersInModel(morphed),
              isNear({0, 0, 0, 2, 0, 2, 0, 5, 0, 0, 0, 0, 2, 0, 1, 0, 3, 0}));
  EXPECT_EQ(morphed.parts[1].primitive, model->parts[1].primitive);
}

TEST_F(Rigs, ATargetMayBeSparseAndChangeNormalsAndColours) {
  Gltf gltf;
  addFloats(gltf, "VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1});
  const int places = gltf.addView({2});
  const int values = gltf.addView(bytesOf<float>({1, 0, -1}));
  gltf.append("accessors", fmt::format(R"({{"componentType":5126,"type":"VEC3","count":3,"sparse":{{
      "count":1,"indices":{{"bufferView":{},"componentType":5121}},"values":{{"bufferView":{}}}}}}})",
                                       places, values));
  gltf.setPrimitive(R"("attributes":{"POSITION":0,"NORMAL":1,"COLOR_0":1},
      "targets":[{"POSITION":2,"NORMAL":2,"COLOR_0":2}])");
  gltf.members["nodes"] = R"([{"mesh":0,"weights":[1]}])";
  const Primitive primitive = primitiveOf(gltf);
  EXPECT_THAT(cornersOf(primitive), ElementsAre(Triple{}, Triple{2, 0, 0}, Triple{1, 3, -1}));
  EXPECT_THAT(primitive.vertices[1].normal, isNear({0, 0, 1}));
  EXPECT_THAT(primitive.vertices[2].normal, isNear({1, 0, 0}));
  EXPECT_THAT(primitive.vertices[2].color, isNear({1, 0, 0, 1}));
}

TEST_F(Rigs, AMorphComesBeforeTheSkin) {
  Gltf gltf = morphingGltf();
  addFloats(gltf, "VEC4", std::vector<float>(12));
  gltf.setPrimitive(
      R"("attributes":{"POSITION":0,"JOINTS_0":3,"WEIGHTS_0":3},"targets":[{"POSITION":1}])");
  gltf.members["nodes"] = R"([{"mesh":0,"skin":0,"weights":[1]},{"scale":[1,1,10]}])";
  gltf.members["skins"] = R"([{"joints":[1]}])";
  EXPECT_THAT(cornersInModel(*load(gltf.glb())), isNear({0, 0, 0, 2, 0, 40, 0, 3, 0}));
}

TEST_F(Rigs, DamagedTargetsWarnOnlyWhenTheyWouldShow) {
  Gltf gltf;
  addFloats(gltf, "VEC3", {1, 1, 1});
  for (const char* target : {"1", "9", R"("0")"}) {
    gltf.setPrimitive(
        fmt::format(R"("attributes":{{"POSITION":0}},"targets":[{{"POSITION":{}}}])", target));
    gltf.members["nodes"] = R"([{"mesh":0,"weights":[0]}])";
    EXPECT_THAT(load(gltf.glb())->ignored, ElementsAre());
    gltf.members["nodes"] = R"([{"mesh":0,"weights":[1]}])";
    const ModelPtr model = load(gltf.glb());
    EXPECT_THAT(model->ignored, ElementsAre(StartsWith("Morph targets that are damaged")));
    EXPECT_THAT(cornersInModel(*model), isNear({0, 0, 0, 2, 0, 0, 0, 3, 0}));
  }
}

}  // namespace
}  // namespace offstage
