#include <numbers>

#include "tests/renderer/mesh/rigs.hpp"

namespace offstage {
namespace {

// The triangle (0,0) (2,0) (0,3) is on node 0, which is moved far off. Its skin has nodes 1 and 2
// as joints. Its corners follow the first, the second, and both by halves.
Gltf skinnedGltf(const std::string& joints) {
  Gltf gltf;
  gltf.addAccessor({0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0}, 5121, "VEC4", 3);
  gltf.addAccessor(bytesOf<float>({1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0}), 5126, "VEC4", 3);
  gltf.setPrimitive(R"("attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2})");
  gltf.members["nodes"] = R"([{"mesh":0,"skin":0,"translation":[100,0,0]},)" + joints + "]";
  gltf.members["skins"] = R"([{"joints":[1,2]}])";
  return gltf;
}

const char* const kMovedJoints =
    R"({"translation":[0,0,4],"children":[2]},{"translation":[2,0,0]})";

TEST_F(Models, ASkinnedMeshFollowsItsJointsAndNotItsNode) {
  Gltf gltf = skinnedGltf(kMovedJoints);
  // Joints count wherever they are, even outside the scene.
  for (const char* scenes : {R"([{"nodes":[0,1]}])", R"([{"nodes":[0]}])"}) {
    gltf.members["scenes"] = scenes;
    const ModelPtr model = load(gltf.glb());
    EXPECT_THAT(cornersInModel(model->parts.at(0)), isNear({0, 0, 4, 4, 0, 4, 1, 3, 4}));
    EXPECT_THAT(model->parts.at(0).primitive->high, isNear({4, 3, 4}));
    EXPECT_THAT(model->ignored, ElementsAre());
  }
}

TEST_F(Models, AnInverseBindMatrixActsBeforeItsJoint) {
  Gltf gltf = skinnedGltf(R"({"scale":[0.5,0.5,0.5]},{"scale":[0.5,0.5,0.5]})");
  // Twice the size; and that, turned a quarter about z and moved up by 8.
  gltf.addAccessor(bytesOf<float>({2, 0, 0, 0, 0,  2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1,
                                   0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 0, 8, 0, 1}),
                   5126, "MAT4", 2);
  gltf.members["skins"] = R"([{"joints":[1,2],"inverseBindMatrices":3}])";
  EXPECT_THAT(cornersInModel(load(gltf.glb())->parts.at(0)),
              isNear({0, 0, 0, 0, 6, 0, -1.5, 3.5, 0}));
}

TEST_F(Models, WeightsComeInSetsAndAreScaledToAddUpToOne) {
  Gltf gltf = skinnedGltf(kMovedJoints);
  gltf.addAccessor(bytesOf<uint16_t>({1, 999, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}), 5123, "VEC4", 3);
  gltf.addAccessor(bytesOf<uint8_t>({255, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}), 5121, "VEC4", 3,
                   R"(,"normalized":true)");
  gltf.setPrimitive(
      R"("attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2,"JOINTS_1":3,"WEIGHTS_1":4})");
  EXPECT_THAT(cornersInModel(load(gltf.glb())->parts.at(0)), isNear({1, 0, 4, 4, 0, 4, 1, 3, 4}));
  // The last two corners have no weight at all.
  gltf.setPrimitive(R"("attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":4})");
  EXPECT_THAT(cornersInModel(load(gltf.glb())->parts.at(0)), isNear({0, 0, 4, 4, 0, 4, 0, 3, 4}));
}

TEST_F(Models, JointsTurnNormalsAndAMirrorKeepsTheFrontFace) {
  Gltf stretched = skinnedGltf(R"({"scale":[-2,1,1],"children":[2]},{})");
  EXPECT_THAT(primitiveOf(stretched).vertices.at(0).normal, isNear({0, 0, 1}));
  stretched.addAccessor(bytesOf<float>({2, 0, 1, 2, 0, 1, 2, 0, 1}), 5126, "VEC3", 3);
  stretched.setPrimitive(R"("attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2,"NORMAL":3})");
  const Primitive primitive = primitiveOf(stretched);
  const double half = 1 / std::numbers::sqrt2;
  EXPECT_THAT(primitive.vertices.at(0).normal, isNear({-half, 0, half}));
  EXPECT_THAT(cornersOf(primitive), ElementsAre(Triple{}, Triple{0, 3, 0}, Triple{-4, 0, 0}));
}

TEST_F(Models, OneMeshServesSeveralSkinsAndNone) {
  Gltf gltf = skinnedGltf(std::string(kMovedJoints) +
                          R"(,{"mesh":0,"skin":1},{"mesh":0,"translation":[0,7,0]})");
  gltf.append("skins", R"({"joints":[2,2]})");
  const ModelPtr model = load(gltf.glb());
  ASSERT_EQ(model->parts.size(), 3);
  EXPECT_THAT(cornersInModel(model->parts[0]), isNear({0, 0, 4, 4, 0, 4, 1, 3, 4}));
  EXPECT_THAT(cornersInModel(model->parts[1]), isNear({2, 0, 4, 4, 0, 4, 2, 3, 4}));
  EXPECT_THAT(cornersInModel(model->parts[2]), isNear({0, 7, 0, 2, 7, 0, 0, 10, 0}));
}

TEST_F(Models, AMeshWithADamagedSkinStaysOnItsNodeWithAWarning) {
  const char* const cases[][3] = {
      {"skins", "[]", "skins[0]"},
      {"skins", R"([{"joints":[1,9]}])", "nodes[9]"},
      {"skins", R"([{"joints":[1,-1]}])", "/skins/0/joints/1"},
      {"skins", R"([{"joints":[1]}])", "follows joint 1"},
      {"skins", R"([{"joints":[1,2],"inverseBindMatrices":2}])", "not 16"},
      {"nodes",
       R"([{"mesh":0,"skin":0,"translation":[100,0,0]},{"children":[2]},{"children":[1]}])",
       "cycle"},
      {"nodes", R"([{"mesh":0,"skin":0,"translation":[100,0,0]},{},{"scale":[1e300,1,1]}])",
       "finite"}};
  for (const auto& [key, value, cause] : cases) {
    Gltf gltf = skinnedGltf(kMovedJoints);
    gltf.members[key] = value;
    const ModelPtr model = load(gltf.glb());
    EXPECT_THAT(model->ignored, ElementsAre(AllOf(StartsWith("Skins"), HasSubstr(cause))));
    EXPECT_THAT(cornersInModel(model->parts.at(0)), isNear({100, 0, 0, 102, 0, 0, 100, 3, 0}));
  }
}

}  // namespace
}  // namespace offstage
