#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "tests/renderer/mesh/rigs.hpp"

namespace offstage {
namespace {

// Two triangles. Each vertex's colour is 50 times its place, and it follows joint 1 if its x is 2.
constexpr Triple kQuadCorners[] = {{0, 0, 0}, {2, 0, 0}, {0, 3, 0},
                                   {0, 3, 0}, {2, 0, 0}, {2, 3, 1}};

std::string dracoQuad(int method, bool withMetadata = false) {
  using Attribute = draco::GeometryAttribute;
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(2);
  builder.AddAttribute(Attribute::COLOR, 3, draco::DT_UINT8);
  builder.AddAttribute(Attribute::POSITION, 3, draco::DT_FLOAT32);
  builder.AddAttribute(Attribute::GENERIC, 4, draco::DT_UINT16);
  for (uint32_t face = 0; face < 2; ++face) {
    const Triple* corners = kQuadCorners + 3 * face;
    std::array<uint8_t, 3> colors[3];
    std::array<uint16_t, 4> joints[3]{};
    for (size_t i = 0; i < 3; ++i) {
      for (size_t c = 0; c < 3; ++c) colors[i][c] = static_cast<uint8_t>(50 * corners[i][c]);
      joints[i][0] = corners[i][0] == 2 ? 1 : 0;
    }
    builder.SetAttributeValuesForFace(0, draco::FaceIndex(face), colors, colors + 1, colors + 2);
    builder.SetAttributeValuesForFace(1, draco::FaceIndex(face), corners, corners + 1, corners + 2);
    builder.SetAttributeValuesForFace(2, draco::FaceIndex(face), joints, joints + 1, joints + 2);
  }
  const std::unique_ptr<draco::Mesh> mesh = builder.Finalize();
  if (withMetadata) {
    auto metadata = std::make_unique<draco::AttributeMetadata>();
    auto inner = std::make_unique<draco::Metadata>();
    inner->AddEntryInt("depth", 2);
    metadata->AddSubMetadata("inner", std::move(inner));
    metadata->AddEntryString("name", "paint");
    mesh->AddAttributeMetadata(0, std::move(metadata));
  }
  draco::Encoder encoder;
  encoder.SetEncodingMethod(method);
  draco::EncoderBuffer buffer;
  EXPECT_TRUE(encoder.EncodeMeshToBuffer(*mesh, &buffer).ok());
  return {buffer.data(), buffer.size()};
}

Gltf dracoGltf(const std::string& stream,
               std::string_view ids = R"("COLOR_0":0,"POSITION":1,"JOINTS_0":2)") {
  Gltf gltf;
  // Exporters get these counts wrong, so the stream's own are used.
  gltf.append("accessors", R"({"componentType":5126,"type":"VEC3","count":6},
      {"componentType":5121,"type":"VEC3","count":6,"normalized":true},
      {"componentType":5123,"type":"VEC4","count":6},{"componentType":5126,"type":"VEC4","count":6},
      {"componentType":5123,"type":"SCALAR","count":6})");
  gltf.setPrimitive(fmt::format(
      R"("indices":5,"attributes":{{"POSITION":1,"COLOR_0":2,"JOINTS_0":3,"WEIGHTS_0":4}},
      "extensions":{{"KHR_draco_mesh_compression":{{"bufferView":{},"attributes":{{{}}}}}}})",
      gltf.addView(stream), ids));
  gltf.members["extensionsRequired"] = R"(["KHR_draco_mesh_compression"])";
  gltf.members["extensionsUsed"] = gltf.members["extensionsRequired"];
  return gltf;
}

TEST_F(Rigs, DracoGivesTrianglesAndAttributesByEitherMethod) {
  for (const int method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
    for (const bool withMetadata : {false, true}) {
      const ModelPtr model = load(dracoGltf(dracoQuad(method, withMetadata)).glb());
      const Primitive& primitive = *model->parts.at(0).primitive;
      EXPECT_THAT(cornersOf(primitive), testing::UnorderedElementsAreArray(kQuadCorners));
      EXPECT_THAT(model->ignored, ElementsAre());
      for (const MeshVertex& vertex : primitive.vertices) {
        const auto [x, y, z] = vertex.position;
        EXPECT_THAT(vertex.color, isNear({x / 5.1, y / 5.1, z / 5.1, 1}));
        EXPECT_GT(vertex.normal[2], 0.5);
      }
    }
  }
}

TEST_F(Rigs, ADracoMeshFollowsItsJoints) {
  Gltf gltf = dracoGltf(dracoQuad(draco::MESH_EDGEBREAKER_ENCODING));
  gltf.members["nodes"] = R"([{"mesh":0,"skin":0},{},{"translation":[5,0,0]}])";
  gltf.members["skins"] = R"([{"joints":[1,2]}])";
  const Primitive primitive = primitiveOf(gltf);
  EXPECT_THAT(primitive.low, isNear({0, 0, 0}));
  EXPECT_THAT(primitive.high, isNear({7, 3, 1}));
}

TEST_F(Rigs, DamagedDracoIsRefusedByName) {
  const std::string stream = dracoQuad(draco::MESH_EDGEBREAKER_ENCODING);
  for (size_t size = 0; size < stream.size(); ++size) {
    EXPECT_THAT(refusal(dracoGltf(stream.substr(0, size)).glb()),
                refusedAs("invalid_asset", "the Draco mesh in bufferViews[1]"))
        << size;
  }
  EXPECT_THAT(refusal(dracoGltf(stream, R"("POSITION":7)").glb()),
              refusedAs("invalid_asset", "POSITION"));
  EXPECT_THAT(refusal(dracoGltf(stream, R"("COLOR_0":0)").glb()),
              refusedAs("invalid_asset", "POSITION"));
  EXPECT_THAT(refusal(dracoGltf(stream, R"("POSITION":2)").glb()),
              refusedAs("invalid_asset", "4 components"));
}

TEST_F(Rigs, DracoIsChargedBeforeItIsDecoded) {
  const std::string stream = dracoQuad(draco::MESH_EDGEBREAKER_ENCODING);
  // Byte 13 is its count of triangles.
  const std::string huge = std::string(stream).replace(13, 1, "\xff\xff\xff\x7f");
  EXPECT_EQ(limitReachedBy([&] { load(dracoGltf(huge).glb()); }), Limit::TextureBytes);
}

// Returns the index of a view that has only its compressed form.
template <typename Number>
int addMeshoptView(Gltf& gltf, const std::vector<Number>& numbers, size_t stride,
                   std::string_view mode, std::string_view filter = "NONE") {
  const size_t count = numbers.size() * sizeof(Number) / stride;
  std::vector<unsigned char> packed(1024);
  const std::vector<unsigned> indices(numbers.begin(), numbers.end());
  if (mode == "ATTRIBUTES") {
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), 1024, numbers.data(), count, stride));
  } else if (mode == "TRIANGLES") {
    packed.resize(meshopt_encodeIndexBuffer(packed.data(), 1024, indices.data(), count));
  } else {
    packed.resize(meshopt_encodeIndexSequence(packed.data(), 1024, indices.data(), count));
  }
  gltf.append(
      "bufferViews",
      fmt::format(R"({{"buffer":1,"byteLength":{},{}"extensions":{{"EXT_meshopt_compression":
      {{"buffer":0,"byteOffset":{},"byteLength":{},"byteStride":{},"count":{},"mode":"{}","filter":"{}"}}}}}})",
                  count * stride, stride % 4 == 0 ? fmt::format(R"("byteStride":{},)", stride) : "",
                  gltf.binary.size(), packed.size(), stride, count, mode, filter));
  gltf.binary += std::string(packed.begin(), packed.end()) + std::string(-packed.size() % 4, '\0');
  return gltf.views++;
}

// The triangle (0,0) (2,0) (0,3), which faces +x by its normals. Its clip is a quarter turn about
// z.
Gltf meshoptGltf(std::string_view indexMode) {
  Gltf gltf;
  const auto add = [&](int view, std::string_view fields) {
    gltf.append("accessors", fmt::format(R"({{"bufferView":{},{}}})", view, fields));
  };
  // As the extension defines them: 8 and 6 have the exponents -2 and -1.
  const std::vector<uint32_t> positions{0, 0, 0, 0xfe000008, 0, 0, 0, 0xff000006, 0};
  add(addMeshoptView(gltf, positions, 12, "ATTRIBUTES", "EXPONENTIAL"),
      R"("componentType":5126,"type":"VEC3","count":3)");
  const std::vector<uint8_t> normals{127, 0, 127, 0, 127, 0, 127, 0, 127, 0, 127, 0};
  add(addMeshoptView(gltf, normals, 4, "ATTRIBUTES", "OCTAHEDRAL"),
      R"("componentType":5120,"normalized":true,"type":"VEC3","count":3)");
  add(addMeshoptView(gltf, std::vector<uint16_t>{0, 1, 2}, 2, indexMode),
      R"("componentType":5123,"type":"SCALAR","count":3)");
  add(addMeshoptView(gltf, std::vector<uint16_t>{0, 0, 32767, 32767}, 8, "ATTRIBUTES",
                     "QUATERNION"),
      R"("componentType":5122,"normalized":true,"type":"VEC4","count":1)");
  addFloats(gltf, "SCALAR", {0});
  gltf.setPrimitive(R"("indices":3,"attributes":{"POSITION":1,"NORMAL":2})");
  gltf.members["animations"] = R"([{"samplers":[{"input":5,"output":4}],
      "channels":[{"sampler":0,"target":{"node":0,"path":"rotation"}}]}])";
  gltf.members["extensionsRequired"] = R"(["EXT_meshopt_compression","KHR_mesh_quantization"])";
  gltf.members["extensionsUsed"] = gltf.members["extensionsRequired"];
  return gltf;
}

TEST_F(Rigs, MeshoptIsReadInEachModeAndWithEachFilter) {
  for (const char* indexMode : {"TRIANGLES", "INDICES"}) {
    const Model model = posed(meshoptGltf(indexMode), 0);
    EXPECT_THAT(cornersInModel(model), isNear({0, 0, 0, 0, 2, 0, -3, 0, 0}));
    EXPECT_THAT(model.parts[0].primitive->vertices[0].normal, isNear({1, 0, 0}));
    EXPECT_THAT(model.ignored, ElementsAre());
  }
}

TEST_F(Rigs, DamagedMeshoptIsRefusedByName) {
  const auto changed = [](std::string_view from, std::string_view to) {
    Gltf gltf = meshoptGltf("TRIANGLES");
    std::string& views = gltf.members["bufferViews"];
    views.replace(views.find(from), from.size(), to);
    return gltf.glb();
  };
  const char* const cases[][3] = {
      {"EXPONENTIAL", "QUATERNION", "QUATERNION cannot have a byteStride of 12"},
      {"EXPONENTIAL", "COLOR", R"(filter is "COLOR")"},
      {"ATTRIBUTES", "TRIANGLES", "TRIANGLES cannot have a byteStride of 12"},
      {R"(12,"count":3)", R"(0,"count":3)", "byteStride of 0"},
      {R"(12,"count":3)", R"(12,"count":300)", "damaged"},
      {R"(:2,"count":3)", R"(:2,"count":4)", "not whole triangles"},
      {R"("byteOffset":36)", R"("byteOffset":9999)", "ends at byte"},
      {R"("count":3,)", "", "has no count"}};
  for (const auto& [from, to, cause] : cases) {
    EXPECT_THAT(refusal(changed(from, to)), refusedAs("invalid_asset", cause));
  }
  EXPECT_EQ(limitReachedBy([&] { load(changed(R"("count":3)", R"("count":2e9)")); }),
            Limit::TextureBytes);
}

}  // namespace
}  // namespace offstage
