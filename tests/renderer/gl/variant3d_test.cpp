#include "renderer/queue/meshes/variant3d.hpp"

#include "tests/renderer/mesh/gltf_files.hpp"
#include "tests/renderer/scene/space/space_documents.hpp"

namespace offstage {
namespace {

// A triangle for each material. They take turns at `kinds` ways to sample two textures, up to 324.
std::string modelWithMaterials(int count, int kinds) {
  Gltf gltf({-40, -40, 0, 40, -40, 0, 0, 40, 0});
  gltf.addAccessor(bytesOf<float>({0, 0, 1, 0, 0, 1}), 5126, "VEC2", 3);
  gltf.append("images", R"({"uri":"q.png"})");
  constexpr std::array kWraps{10497, 33071, 33648};
  for (int i = 0; i < 18; ++i) {
    gltf.append("textures", fmt::format(R"({{"source":0,"sampler":{}}})", i));
    gltf.append("samplers", fmt::format(R"({{"wrapS":{},"wrapT":{},"magFilter":{}}})",
                                        kWraps.at(i % 3), kWraps.at(i / 3 % 3), 9728 + i / 9));
  }
  std::string primitives;
  for (int i = 0; i < count; ++i) {
    gltf.append("materials",
                fmt::format(R"({{"pbrMetallicRoughness":{{"baseColorTexture":{{"index":{}}}}},
                    "emissiveFactor":[1,1,1],"emissiveTexture":{{"index":{}}}}})",
                            i % kinds % 18, i % kinds / 18));
    primitives += fmt::format(R"({}{{"material":{},"attributes":{{"POSITION":0,"TEXCOORD_0":1}}}})",
                              i > 0 ? "," : "", i);
  }
  gltf.members["meshes"] = R"([{"primitives":[)" + primitives + "]}]";
  return gltf.embedded();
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
