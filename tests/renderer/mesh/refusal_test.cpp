#include <limits>
#include <random>

#include "tests/renderer/mesh/models.hpp"

namespace offstage {
namespace {

std::string glbWith(const std::string& key, const std::string& value) {
  Gltf gltf;
  gltf.members[key] = value;
  return gltf.glb();
}

TEST_F(Models, RefusesOtherFormatsAndRequiredExtensionsByName) {
  for (const char* name : {"KHR_meshopt_compression", "KHR_texture_basisu"}) {
    EXPECT_THAT(refusal(glbWith("extensionsRequired", fmt::format(R"(["{}"])", name))),
                refusedAs("unsupported_format", name));
  }
  EXPECT_EQ(refusal(glbWith("extensionsRequired", R"(["KHR_mesh_quantization"])")), "accepted");
  EXPECT_THAT(refusal(R"({"asset":{"version":"1.0"},"nodes":{}})"),
              refusedAs("unsupported_format", R"(version is "1.0")"));
  EXPECT_THAT(refusal(Gltf().glb().replace(4, 1, "\1")),
              refusedAs("unsupported_format", "glTF 1.0"));
  EXPECT_THAT(refusal("Kaydara FBX Binary"), refusedAs("unsupported_format", "FBX"));
}

TEST_F(Models, IsReadWithoutTheLightsThatItRequires) {
  Gltf gltf;
  gltf.members["extensionsRequired"] = R"(["KHR_lights_punctual"])";
  for (const char* used : {R"(["KHR_lights_punctual"])", "[]"}) {
    gltf.members["extensionsUsed"] = used;
    const ModelPtr model = load(gltf.glb());
    EXPECT_EQ(model->parts.size(), 1);
    EXPECT_THAT(model->ignored, ElementsAre(HasSubstr("own lights")));
  }
}

TEST_F(Models, NamesTheDamage) {
  const char* const cases[][3] = {
      {"asset", "{}", "asset.version"},
      {"scenes", R"([{"nodes":[4]}])", "nodes[4]"},
      {"nodes", R"([{"mesh":1}])", "meshes[1]"},
      {"nodes", R"([{"mesh":"0"}])", "/nodes/0/mesh"},
      {"nodes", R"([{"mesh":4294967296}])", "/nodes/0/mesh"},
      {"nodes", R"([{"scale":[null,1,1]}])", "/nodes/0/scale/0"},
      {"nodes", R"([{"matrix":[1,0,0]}])", "3 numbers, not 16"},
      {"nodes", R"([{"mesh":0,"scale":[1e300,1,1]}])", "too large"},
      {"nodes", R"([{"children":[0]}])", "cycle"},
      {"nodes", R"([{"children":[1]},{"children":[2]},{"children":[1]}])", "cycle"},
      {"meshes", R"([{"primitives":[{}]}])", "attributes"},
      {"meshes", R"([{"primitives":[{"attributes":{"POSITION":1}}]}])", "accessors[1]"},
      {"meshes", R"([{"primitives":[{"attributes":{"POSITION":0},"material":0}]}])",
       "materials[0]"},
      {"bufferViews", R"([{"buffer":1,"byteLength":36}])", "buffers[1]"},
      {"bufferViews", R"([{"buffer":0,"byteLength":36,"byteOffset":4}])", "ends at byte 40"},
      {"bufferViews", R"([{"buffer":0,"byteLength":36,"byteOffset":-4}])", "byteOffset"},
      {"bufferViews", R"([{"buffer":0,"byteLength":35}])", "ends at byte 36"},
      {"bufferViews", R"([{"buffer":0,"byteLength":36,"byteStride":16}])", "ends at byte 44"},
      {"bufferViews", R"([{"buffer":0,"byteLength":36,"byteStride":8}])", "byteStride of 8"},
      {"accessors", R"([{"componentType":5126,"type":"MAT4","count":3}])", "16 components"},
      {"accessors", R"([{"componentType":5130,"type":"VEC3","count":3}])", "5130"},
  };
  for (const auto& [key, value, cause] : cases) {
    EXPECT_THAT(refusal(glbWith(key, value)), refusedAs("invalid_asset", cause)) << value;
  }
  EXPECT_THAT(refusal(""), refusedAs("invalid_asset", "empty"));
  EXPECT_THAT(refusal("{\n\"asset\" 1}"), refusedAs("invalid_asset", "line 2"));
}

TEST_F(Models, NamesAMemberThatIsMissingOrMalformed) {
  const char* const cases[][3] = {
      {"samplers", "[true]", R"("/samplers/0" is not an object)"},
      {"bufferViews", R"([{"buffer":0}])", R"("/bufferViews/0" has no byteLength)"},
      {"bufferViews", R"([{"buffer":[0]}])", R"("/bufferViews/0/buffer" is not a whole number)"},
      {"bufferViews", R"([{"buffer":0,"byteLength":36,"byteStride":13}])",
       R"("/bufferViews/0/byteStride" is not a multiple of 4)"},
      {"bufferViews", R"([{"buffer":0,"byteLength":36,"byteStride":256}])", "up to 252"},
      {"accessors", R"([{"componentType":5126,"type":"VEC\n","count":3}])",
       R"("/accessors/0/type" is not SCALAR)"},
      {"accessors", R"([{"componentType":5119,"type":"VEC3","count":3}])",
       R"("/accessors/0/componentType" is not one of glTF's)"},
      {"accessors", R"([{"componentType":5126,"type":"VEC3","count":3,"sparse":{"count":1}}])",
       R"("/accessors/0/sparse" has no indices)"},
      {"meshes", R"([{"primitives":[{"attributes":[0]}]}])",
       R"("/meshes/0/primitives/0/attributes" is not an object)"},
      {"meshes", R"([{"primitives":[{"attributes":{},"indices":1}]}])", "refers to accessors[1]"},
      {"materials", R"([{"emissiveFactor":[1,1]}])",
       R"("/materials/0/emissiveFactor" is not a list of 3 numbers)"},
      {"materials", R"([{},{"occlusionTexture":{}}])",
       R"("/materials/1/occlusionTexture" has no index)"},
  };
  for (const auto& [key, value, cause] : cases) {
    EXPECT_THAT(refusal(glbWith(key, value)), refusedAs("invalid_asset", cause)) << value;
  }
}

TEST_F(Models, ChecksTheValuesInBuffers) {
  Gltf gltf;
  gltf.addAccessor({0, 1, 3}, 5121, "SCALAR", 3);
  gltf.addAccessor({0, 0, 1}, 5120, "VEC3", 1);
  gltf.setPrimitive(R"("indices":1,"attributes":{"POSITION":0})");
  EXPECT_THAT(refusal(gltf.glb()), refusedAs("invalid_asset", "index 3, but there are 3"));
  gltf.setPrimitive(R"("attributes":{"POSITION":0,"NORMAL":2})");
  EXPECT_THAT(refusal(gltf.glb()), refusedAs("invalid_asset", "(NORMAL) has 1 elements"));
  gltf.binary.replace(12, 4, bytesOf({std::numeric_limits<float>::quiet_NaN()}));
  EXPECT_THAT(refusal(gltf.glb()), refusedAs("invalid_asset", "vertex 1 is not finite"));
}

TEST_F(Models, NamesAFileBesideItThatIsMissingForbiddenOrDamaged) {
  EXPECT_THAT(refusal(Gltf().json("gone.bin")), refusedAs("asset_not_found", "toys/gone.bin"));
  EXPECT_THAT(refusal(Gltf().json("%2Fa.bin")), refusedAs("asset_forbidden", "/a.bin"));
  files["toys/paint.png"].resize(40);
  EXPECT_THAT(refusal(texturedGltf(kPainted).glb()), refusedAs("invalid_asset", "paint.png"));
}

TEST_F(Models, AGlbCutAnywhereIsRefused) {
  const std::string file = Gltf().glb();
  for (size_t size = 4; size < file.size(); ++size) {
    EXPECT_THAT(refusal(file.substr(0, size)), refusedAs("invalid_asset", "cut short")) << size;
  }
}

TEST_F(Models, AFileWithChangedDigitsIsReadOrRefusedByName) {
  const std::string file = texturedGltf(kPainted).glb();
  std::mt19937 random(7);
  for (int round = 0; round < 500; ++round) {
    std::string changed = file;
    for (char& letter : changed) {
      if (letter >= '0' && letter <= '9' && random() % 30 == 0) letter = '0' + random() % 10;
    }
    ASSERT_THAT(refusal(changed), testing::AnyOf("accepted", HasSubstr("toys/model")));
  }
}

TEST_F(Models, ASmallFileCannotAskForTooMuch) {
  library = std::make_unique<ModelLibrary>(Limits{.maxNodes = 1000});
  Gltf doubling;
  for (int i = 0; i < 60; ++i)
    doubling.append("nodes", fmt::format(R"({{"children":[{0},{0}]}})", i));
  EXPECT_EQ(limitReachedBy([&] { load(doubling.glb()); }), Limit::Nodes);
  EXPECT_EQ(limitReachedBy([&] {
              load(glbWith("accessors", R"([{"componentType":5126,"type":"VEC3","count":2e9}])"));
            }),
            Limit::TextureBytes);
}

TEST_F(Models, DepthDoesNotOverflowTheStack) {
  constexpr int kDepth = 100'000;
  EXPECT_EQ(limitReachedBy([&] {
              load(glbWith("extras", std::string(kDepth, '[') + std::string(kDepth, ']')));
            }),
            Limit::Depth);
  std::string chain = R"([{"mesh":0})";
  for (int i = 0; i < kDepth; ++i) {
    chain += fmt::format(R"(,{{"children":[{}],"translation":[1,0,0]}})", i);
  }
  EXPECT_EQ(load(glbWith("nodes", chain + "]"))->parts.at(0).transform[12], kDepth);
}

}  // namespace
}  // namespace offstage
