#pragma once

#include "tests/renderer/mesh/gltf_files.hpp"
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
// "map.png", of one texel. `members` are added to the file, or replace its own.
inline Files tileFiles(const std::string& material, Rgba texel = {},
                       const std::map<std::string, std::string>& members = {}) {
  Gltf gltf({-40, -40, 0, 40, -40, 0, -40, 40, 0, 40, 40, 0});
  gltf.addAccessor(bytesOf<float>({0, 1, 1, 1, 0, 0, 1, 0}), 5126, "VEC2", 4);
  gltf.setPrimitive(R"("mode":5,"material":0,"attributes":{"POSITION":0,"TEXCOORD_0":1})");
  gltf.append("materials", "{" + material + "}");
  gltf.append("textures", R"({"source":0})");
  gltf.append("images", R"({"uri":"map.png"})");
  for (const auto& [key, value] : members) gltf.members[key] = value;
  return {{"tile.gltf", gltf.embedded()},
          {"half.hdr", hdrOf({0.5})},
          {"map.png", flatPng({1, 1}, texel)}};
}

// The middle of the tile, which must be drawn with no warning.
inline Rgba tileColor(const std::string& members, Files files) {
  const RenderedFrame frame = renderFront({kTile}, members, std::move(files));
  EXPECT_THAT(frame.warnings, testing::IsEmpty());
  return middleOf(frame);
}

inline std::string finishOf(double metallic, double roughness, const std::string& more = "") {
  return fmt::format(R"("pbrMetallicRoughness":{{"metallicFactor":{},"roughnessFactor":{}{}}})",
                     metallic, roughness, more);
}

// PBR Neutral takes 0.04 from a light between 0.08 and 0.8.
inline auto showsLight(double light) { return isAbout(greyOf(light - 0.04)); }

}  // namespace offstage
