#include "renderer/queue/meshes/variant3d.hpp"

#include "renderer/support/base64.hpp"
#include "tests/renderer/scene/space/space_documents.hpp"

namespace offstage {
namespace {

// A triangle for each material. They take turns at `kinds` ways to sample two textures, up to 324.
std::string modelWithMaterials(int count, int kinds) {
  const auto listed = [](int items, const auto& item) {
    std::string text = item(0);
    for (int i = 1; i < items; ++i) text += "," + item(i);
    return text;
  };
  const auto primitive = [](int i) {
    return fmt::format(R"({{"material":{},"attributes":{{"POSITION":0,"TEXCOORD_0":1}}}})", i);
  };
  const auto material = [&](int i) {
    return fmt::format(R"({{"pbrMetallicRoughness":{{"baseColorTexture":{{"index":{}}}}},
                           "emissiveFactor":[1,1,1],"emissiveTexture":{{"index":{}}}}})",
                       i % kinds % 18, i % kinds / 18);
  };
  const auto texture = [](int i) { return fmt::format(R"({{"source":0,"sampler":{}}})", i); };
  const auto sampler = [](int i) {
    constexpr std::array kWraps{10497, 33071, 33648};
    return fmt::format(R"({{"wrapS":{},"wrapT":{},"magFilter":{}}})", kWraps.at(i % 3),
                       kWraps.at(i / 3 % 3), 9728 + i / 9);
  };
  const std::array<float, 15> floats{-40, -40, 0, 40, -40, 0, 0, 40, 0, 0, 0, 1, 0, 0, 1};
  return fmt::format(
      R"({{"asset":{{"version":"2.0"}},"nodes":[{{"mesh":0}}],"meshes":[{{"primitives":[{}]}}],
      "materials":[{}],"textures":[{}],"samplers":[{}],"images":[{{"uri":"q.png"}}],
      "accessors":[{{"bufferView":0,"componentType":5126,"type":"VEC3","count":3}},
                   {{"bufferView":0,"byteOffset":36,"componentType":5126,"type":"VEC2","count":3}}],
      "bufferViews":[{{"buffer":0,"byteLength":60}}],
      "buffers":[{{"byteLength":60,"uri":"data:;base64,{}"}}]}})",
      listed(count, primitive), listed(count, material), listed(18, texture), listed(18, sampler),
      encodeBase64({reinterpret_cast<const char*>(floats.data()), sizeof(floats)}));
}

TEST(Programs3d, ManyKindsOfMaterialCountAsWorkAndManyMaterialsDoNot) {
  const std::string document = spaceDocument(kFrontCamera, {R"({"type":"mesh","src":"m.gltf"})"});
  Files files = quarters();
  files.bytes["m.gltf"] = modelWithMaterials(324, 2);
  EXPECT_EQ(render(document, files).stats.drawCalls, 324);

  files.bytes["m.gltf"] = modelWithMaterials(324, 324);
  const Error error = refusalOf(document, files);
  EXPECT_EQ(error.code, ErrorCode::LimitExceeded);
  EXPECT_THAT(error.detail, HasSubstr("compiling shaders"));
}

}  // namespace
}  // namespace offstage
