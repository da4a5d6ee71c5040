#pragma once

#include <fmt/core.h>

#include <map>

#include "renderer/image/output/encode.hpp"
#include "renderer/mesh/read/model_library.hpp"
#include "renderer/support/base64.hpp"
#include "tests/renderer/image/pictures.hpp"

namespace offstage {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

using Triple = std::array<float, 3>;
using ModelPtr = std::shared_ptr<const Model>;

template <typename Number>
std::string bytesOf(std::initializer_list<Number> numbers) {
  return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number)};
}

inline auto isNear(const std::vector<double>& expected) {
  return testing::Pointwise(testing::DoubleNear(1e-6), expected);
}

// The positions of its triangles' corners, in order.
inline std::vector<Triple> cornersOf(const Primitive& primitive) {
  std::vector<Triple> corners;
  corners.reserve(primitive.indices.size());
  for (const uint32_t index : primitive.indices) {
    corners.push_back(primitive.vertices.at(index).position);
  }
  return corners;
}

// One triangle, whose positions are accessor 0, until a test changes it.
struct Gltf {
  Gltf() { addAccessor(bytesOf<float>({0, 0, 0, 2, 0, 0, 0, 3, 0}), 5126, "VEC3", 3); }

  void append(const std::string& list, const std::string& entry) {
    std::string& text = members[list];
    text = (text.empty() ? "[" : text.substr(0, text.size() - 1) + ",") + entry + "]";
  }

  int addView(const std::string& bytes, std::string_view more = "") {
    append("bufferViews", fmt::format(R"({{"buffer":0,"byteOffset":{},"byteLength":{}{}}})",
                                      binary.size(), bytes.size(), more));
    binary += bytes + std::string(-bytes.size() % 4, '\0');
    return views++;
  }

  void addAccessor(const std::string& bytes, int componentType, std::string_view type, int count,
                   std::string_view more = "") {
    append("accessors",
           fmt::format(R"({{"bufferView":{},"componentType":{},"type":"{}","count":{}{}}})",
                       addView(bytes), componentType, type, count, more));
  }

  void setPrimitive(const std::string& fields) {
    members["meshes"] = R"([{"primitives":[{)" + fields + "}]}]";
  }

  std::string json(const std::string& bufferUri) const {
    std::string text = fmt::format(R"({{"buffers":[{{"byteLength":{}{}}}])", binary.size(),
                                   bufferUri.empty() ? "" : R"(,"uri":")" + bufferUri + '"');
    for (const auto& [key, value] : members) text += fmt::format(R"(,"{}":{})", key, value);
    return text + "}";
  }

  std::string embedded() const { return json("data:;base64," + encodeBase64(binary)); }

  std::string glb(char padding = ' ') const {
    const auto word = [](size_t number) { return bytesOf({static_cast<uint32_t>(number)}); };
    std::string text = json("");
    text.append(4 - text.size() % 4, padding);
    return "glTF" + word(2) + word(28 + text.size() + binary.size()) + word(text.size()) + "JSON" +
           text + word(binary.size()) + std::string("BIN\0", 4) + binary;
  }

  std::map<std::string, std::string> members{
      {"asset", R"({"version":"2.0"})"},
      {"nodes", R"([{"mesh":0}])"},
      {"meshes", R"([{"primitives":[{"attributes":{"POSITION":0}}]}])"}};
  std::string binary;
  int views = 0;
};

// Its texture 0 is "paint.png", and it has two sets of coordinates.
inline Gltf texturedGltf(const std::string& material) {
  Gltf gltf;
  gltf.addAccessor(bytesOf<float>({0, 0, 1, 0, 0, 1}), 5126, "VEC2", 3);
  gltf.addAccessor(bytesOf<float>({0.25, 0.5, 1, 1, 0, 0}), 5126, "VEC2", 3);
  gltf.setPrimitive(R"("material":0,"attributes":{"POSITION":0,"TEXCOORD_0":1,"TEXCOORD_1":2})");
  gltf.append("materials", material);
  gltf.append("textures", R"({"source":0})");
  gltf.append("images", R"({"uri":"paint.png"})");
  return gltf;
}

inline const char* const kPainted = R"({"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}})";

inline std::string flatPng(Levels color, PixelSize size = {2, 2}) {
  return encodeImage(flatPicture(size, color), {});
}

class Models : public testing::Test, public AssetSource {
 protected:
  AssetPtr read(std::string_view src) override {
    const auto found = files.find(std::string(src));
    if (found == files.end()) throw Error(ErrorCode::AssetNotFound, "no " + quote(src));
    return std::make_shared<const Asset>(
        Asset{found->first, found->second, digestOfBytes(found->second)});
  }

  // Each call is a render of its own.
  ModelPtr load(const std::string& bytes, int64_t maxWork = Limits().maxWork) {
    files["toys/model"] = bytes;
    AssetLoader assets(*this);
    WorkMeter work(maxWork);
    library->endRender();
    return library->load("toys/model", assets, work);
  }

  Primitive primitiveOf(const Gltf& gltf) { return *load(gltf.glb())->parts.at(0).primitive; }

  std::string refusal(const std::string& bytes) {
    return refusalOf([&] { load(bytes); });
  }

  static auto refusedAs(const std::string& code, const std::string& cause) {
    return AllOf(StartsWith(code + R"(: model "toys/model": )"), HasSubstr(cause));
  }

  std::map<std::string, std::string> files{{"toys/paint.png", flatPng({10, 20, 30, 255})}};
  std::unique_ptr<ModelLibrary> library = std::make_unique<ModelLibrary>(Limits());
};

}  // namespace offstage
