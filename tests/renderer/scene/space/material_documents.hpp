#pragma once

#include "renderer/support/base64.hpp"
#include "tests/renderer/scene/space/space_documents.hpp"

namespace offstage {

// A Radiance file of one row, with a grey pixel for each of these powers of two, or of zeros.
inline std::string hdrOf(std::initializer_list<double> lights) {
  std::string file = fmt::format("#?RADIANCE\n\n-Y 1 +X {}\n", lights.size());
  for (const double light : lights) {
    file += std::string(3, '\x80') + static_cast<char>(light > 0 ? 129 + std::ilogb(light) : 0);
  }
  return file;
}

inline const std::string kHalfLight = R"("environment":{"src":"half.hdr"},)";
inline const std::string kNoLight = R"("environment":{"src":"half.hdr","intensity":0},)";
inline const std::string kTile = R"({"type":"mesh","src":"tile.gltf"})";

// "tile.gltf", a square that faces +z and reaches 40 each way, with "half.hdr". Its texture 0 is
// "map.png", of one texel. `more` are other members of the file, each with a comma, and `nodes`
// other nodes, each after one.
inline Files tileFiles(const std::string& material, Rgba texel = {}, const std::string& more = "",
                       const std::string& nodes = "") {
  const std::array<float, 20> floats{-40, -40, 0, 40, -40, 0, -40, 40, 0, 40,
                                     40,  0,   0, 1,  1,   1, 0,   0,  1, 0};
  const std::string model = fmt::format(
      R"({{"asset":{{"version":"2.0"}},{}"nodes":[{{"mesh":0}}{}],"materials":[{{{}}}],
      "meshes":[{{"primitives":[{{"mode":5,"material":0,"attributes":{{"POSITION":0,"TEXCOORD_0":1}}}}]}}],
      "textures":[{{"source":0}}],"images":[{{"uri":"map.png"}}],
      "accessors":[{{"bufferView":0,"componentType":5126,"type":"VEC3","count":4}},
                   {{"bufferView":0,"byteOffset":48,"componentType":5126,"type":"VEC2","count":4}}],
      "bufferViews":[{{"buffer":0,"byteLength":80}}],
      "buffers":[{{"byteLength":80,"uri":"data:;base64,{}"}}]}})",
      more, nodes, material,
      encodeBase64({reinterpret_cast<const char*>(floats.data()), sizeof(floats)}));
  return {{"tile.gltf", model},
          {"half.hdr", hdrOf({0.5})},
          {"map.png", pngOf(imageOf({1, 1}, [&](int, int) { return texel; }))}};
}

inline std::string finishOf(double metallic, double roughness, const std::string& more = "") {
  return fmt::format(R"("pbrMetallicRoughness":{{"metallicFactor":{},"roughnessFactor":{}{}}})",
                     metallic, roughness, more);
}

// PBR Neutral takes 0.04 from a light between 0.08 and 0.8.
inline auto showsLight(double light) { return isAbout(greyOf(light - 0.04)); }

}  // namespace offstage
