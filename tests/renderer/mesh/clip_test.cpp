#include <numbers>

#include "tests/renderer/mesh/rigs.hpp"

// The model is the triangle (0,0) (2,0) (0,3).
namespace offstage {
namespace {

Gltf animated(const TestChannel& channel) {
  Gltf gltf;
  addClip(gltf, channel);
  return gltf;
}

TEST_F(Rigs, EachInterpolationFollowsItsFormulaAndHoldsItsEnds) {
  const Gltf linear = animated({"translation", {1, 3}, {2, 0, 0, 10, 0, 0}});
  const Gltf step = animated({"translation", {0, 0.1F, 3}, {2, 0, 0, 5, 0, 0, 9, 0, 0}, "STEP"});
  // It leaves 2 at 3 a second, and arrives at 10 at -1 a second. The outer tangents are not used.
  const Gltf spline = animated({"translation",
                                {1, 3},
                                {99, 0, 0, 2, 0, 0, 3, 0, 0, -1, 0, 0, 10, 0, 0, 99, 0, 0},
                                "CUBICSPLINE"});
  const std::tuple<const Gltf&, double, double> cases[] = {
      {linear, 0, 2},  {linear, 1.5, 4}, {linear, 3, 10},       {linear, 7, 10},
      {step, 0.09, 2}, {step, 0.1, 5},   {step, 2.9, 5},        {step, 3, 9},
      {spline, 0, 2},  {spline, 2, 7},   {spline, 1.5, 4.1875}, {spline, 4, 10}};
  for (const auto& [gltf, time, x] : cases) EXPECT_NEAR(cornersAt(gltf, time)[0], x, 1e-6) << time;
}

TEST_F(Rigs, ARotationTurnsEvenlyByTheShorterWay) {
  // A quarter turn about z, written as three quarters the other way, and not a unit long.
  const Gltf gltf = animated({"rotation", {0, 3}, {0, 0, 0, 1, 0, 0, -1, -1}});
  const double root = std::numbers::sqrt3;
  EXPECT_THAT(cornersAt(gltf, 1), isNear({0, 0, 0, root, 1, 0, -1.5, 1.5 * root, 0}));
}

TEST_F(Rigs, ANodeKeepsWhatItsClipDoesNotSetAndCarriesItsChildren) {
  Gltf gltf = animated({"translation", {0}, {0, 0, 5}});
  for (const char* parent : {R"("scale":[2,-1,1],"rotation":[0,0,1,1],"translation":[7,7,7])",
                             R"("matrix":[0,2,0,0, 1,0,0,0, 0,0,1,0, 7,7,7,1])"}) {
    gltf.members["nodes"] =
        fmt::format(R"([{{"children":[1],{}}},{{"mesh":0,"translation":[1,0,0]}}])", parent);
    EXPECT_THAT(cornersAt(gltf, 0), isNear({0, 2, 5, 0, 6, 5, 3, 2, 5})) << parent;
  }
}

TEST_F(Rigs, AVertexFollowsEightJoints) {
  Gltf gltf;
  gltf.addAccessor({0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3}, 5121, "VEC4", 3);
  gltf.addAccessor({4, 5, 6, 7, 4, 5, 6, 7, 4, 5, 6, 7}, 5121, "VEC4", 3);
  addFloats(gltf, "VEC4", std::vector<float>(12, 0.125F));
  gltf.setPrimitive(
      R"("attributes":{"POSITION":0,"JOINTS_0":1,"JOINTS_1":2,"WEIGHTS_0":3,"WEIGHTS_1":3})");
  gltf.members["nodes"] = R"([{},{},{},{},{},{},{},{},{"mesh":0,"skin":0}])";
  gltf.members["skins"] = R"([{"joints":[0,1,2,3,4,5,6,7]}])";
  gltf.members["scenes"] = R"([{"nodes":[8]}])";
  addClip(gltf, {"translation", {0, 1}, {0, 0, 0, 0, 0, 16}, "LINEAR", 7});
  const Model model = posed(gltf, 0.5);
  EXPECT_THAT(cornersInModel(model), isNear({0, 0, 1, 2, 0, 1, 0, 3, 1}));
  EXPECT_THAT(model.parts[0].primitive->high, isNear({2, 3, 1}));
}

TEST_F(Rigs, AJointTurnsTangentsAndAMirrorFlipsTheirSide) {
  Gltf gltf = texturedGltf(R"({"normalTexture":{"index":0}})");
  const int normals = addFloats(gltf, "VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1});
  const int ones = addFloats(gltf, "VEC4", {1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1});
  const int zeros = addFloats(gltf, "VEC4", std::vector<float>(12));
  gltf.setPrimitive(fmt::format(R"("material":0,"attributes":{{"POSITION":0,"TEXCOORD_0":1,
      "NORMAL":{0},"TANGENT":{1},"WEIGHTS_0":{1},"JOINTS_0":{2}}})",
                                normals, ones, zeros));
  gltf.members["nodes"] = R"([{"rotation":[0,0,1,1]},{"mesh":0,"skin":0}])";
  gltf.members["skins"] = R"([{"joints":[0]}])";
  addClip(gltf, {"scale", {0}, {-3, 1, 1}});
  const ModelPtr model = loadRigged(gltf.glb(), ModelDetail::Full).model;
  EXPECT_THAT(model->parts[0].primitive->tangents.at(0), isNear({0, 1, 0, 1}));
  EXPECT_THAT(poseOf(*model, 0).parts[0].primitive->tangents.at(0), isNear({0, -1, 0, -1}));
}

TEST_F(Rigs, ALightMovesAndHidesWithItsNode) {
  Gltf gltf = animated({"translation", {0}, {0, 4, 0}});
  gltf.members["extensions"] = R"({"KHR_lights_punctual":{"lights":[{"type":"point"}]}})";
  gltf.members["nodes"] = R"([{"name":"lamp","children":[1]},
      {"extensions":{"KHR_lights_punctual":{"light":0}}},{"mesh":0}])";
  const ModelPtr model = loadRigged(gltf.glb(), ModelDetail::Full).model;
  EXPECT_EQ(poseOf(*model, 0).lights.at(0).transform[13], 4);
  const std::string_view names[] = {"lamp"};
  const Model dark = withoutHidden(*model, findPlacementsUnder(*model->rig, names));
  EXPECT_EQ(dark.lights.size(), 0);
  EXPECT_EQ(dark.parts.size(), 1);
}

TEST(ClipTime, LoopsBouncesOrStopsInEitherDirection) {
  using protocol::Repeat;
  const std::tuple<Repeat, double, double, double> cases[] = {
      {Repeat::Loop, 1, 2.5, 0.5},     {Repeat::Loop, 1, 2, 0},
      {Repeat::Loop, 1, 3.99999, 0},   {Repeat::Loop, 1, -0.5, 1.5},
      {Repeat::Loop, 3, 1.5, 0.5},     {Repeat::Loop, -1, 0.5, 1.5},
      {Repeat::Loop, 0, 9, 0},         {Repeat::None, 1, 9, 2},
      {Repeat::None, -1, 0, 2},        {Repeat::None, -1, 9, 0},
      {Repeat::PingPong, 1, 2.5, 1.5}, {Repeat::PingPong, 1, 4.5, 0.5}};
  for (const auto& [repeat, speed, time, expected] : cases) {
    EXPECT_NEAR(timeInClip({0, speed, repeat}, 2, time), expected, 1e-9) << speed << " " << time;
    EXPECT_EQ(timeInClip({0, speed, repeat}, 0, time), 0);
  }
}

TEST_F(Rigs, ADamagedClipIsRefusedOnlyWhenItIsPlayed) {
  const std::pair<TestChannel, const char*> cases[] = {
      {{"scale", {1, 0}, {1, 1, 1, 1, 1, 1}}, "do not ascend"},
      {{"scale", {0, 1}, {1, 1, 1}}, "1 elements for 2 keys"},
      {{"scale", {0}, {1, 1, 1}, "CUBICSPLINE"}, "1 elements for 1 keys"},
      {{"weights", {0, 1}, {1, 1, 1}}, "3 elements for 2 keys"},
      {{"scale", {0}, {1, NAN, 1}}, "not finite"},
      {{"scale", {0}, {1, 1, 1}, "SMOOTH"}, "SMOOTH"},
      {{"scale", {0}, {1, 1, 1}, "STEP", 5}, "nodes[5]"}};
  for (const auto& [channel, cause] : cases) {
    Gltf gltf = animated(channel);
    addClip(gltf, {"translation", {0}, {4, 0, 0}});
    const ModelPtr model = loadRigged(gltf.glb()).model;
    EXPECT_THAT(failureOf([&] { poseOf(*model, 0, 0); }),
                AllOf(StartsWith("invalid_asset: animations[0]"), HasSubstr(cause)));
    EXPECT_EQ(cornersInModel(poseOf(*model, 0, 1))[0], 4);
  }
}

TEST_F(Rigs, AModelThatIsNotPosedReadsNoClip) {
  Gltf gltf;
  const size_t plain = load(gltf.glb())->byteSize();
  addClip(gltf, {"scale", std::vector<float>(1000), std::vector<float>(3000)});
  const ModelPtr model = load(gltf.glb());
  EXPECT_EQ(model->byteSize(), plain);
  EXPECT_EQ(model->rig, nullptr);
  EXPECT_THAT(model->ignored, ElementsAre());
  EXPECT_GT(loadRigged(gltf.glb()).model->byteSize(), plain + 16'000);
}

TEST_F(Rigs, AClipCannotAskForTooMuchMemory) {
  Gltf gltf = animated({"scale", {0}, {1, 1, 1}});
  gltf.append("accessors", R"({"componentType":5126,"type":"SCALAR","count":2e9})");
  gltf.members["animations"] = R"([{"samplers":[{"input":3,"output":2}],
      "channels":[{"sampler":0,"target":{"node":0,"path":"scale"}}]}])";
  EXPECT_EQ(limitReachedBy([&] { loadRigged(gltf.glb()); }), Limit::TextureBytes);
}

}  // namespace
}  // namespace offstage
