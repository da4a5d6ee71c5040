#pragma once

#include <fmt/core.h>

#include <map>
#include <string>

#include "renderer/support/base64.hpp"
#include "tests/namespaces.hpp"

namespace offstage {

template <typename Number>
std::string bytesOf(std::initializer_list<Number> numbers) {
  return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number)};
}

// Writes a glTF file. It has one mesh, whose positions are accessor 0, until a test changes it.
struct Gltf {
  Gltf() : Gltf({0, 0, 0, 2, 0, 0, 0, 3, 0}) {}
  explicit Gltf(std::initializer_list<float> positions) {
    addAccessor(bytesOf(positions), 5126, "VEC3", static_cast<int>(positions.size() / 3));
  }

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

}  // namespace offstage
