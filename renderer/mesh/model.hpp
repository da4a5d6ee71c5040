#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

struct MeshVertex {
  std::array<float, 3> position{};
  std::array<float, 3> normal{};
  std::array<float, 2> baseUv{};  // (0, 0) is the image's top left.
  std::array<float, 2> emissiveUv{};
  std::array<float, 4> color{1, 1, 1, 1};  // Linear, with straight alpha.
};

struct MeshTexture {
  enum class Wrap { Repeat, Clamp, Mirror };

  std::shared_ptr<const StraightImage> image;  // sRGB. Null for none.
  Wrap wrapU = Wrap::Repeat;
  Wrap wrapV = Wrap::Repeat;
  bool nearest = false;  // When enlarged.
};

// Colours are linear.
struct MeshMaterial {
  enum class Alpha { Opaque, Cutoff, Blended };

  std::array<float, 4> baseColor{1, 1, 1, 1};
  MeshTexture baseTexture;
  std::array<float, 3> emissive{};
  MeshTexture emissiveTexture;
  Alpha alpha = Alpha::Opaque;
  float alphaCutoff = 0.5F;
  bool doubleSided = false;
  bool unlit = false;
};

// Counter-clockwise triangles, with finite positions and indices in range.
struct Primitive {
  std::vector<MeshVertex> vertices;
  std::vector<uint32_t> indices;
  MeshMaterial material;
  std::array<float, 3> low{};  // The corners of its bounds.
  std::array<float, 3> high{};
};

struct ModelPart {
  std::shared_ptr<const Primitive> primitive;
  std::array<double, 16> transform;  // To the model's space, by columns.
  int placement = 0;                 // Which use of a node it is on, in the order of the scene.
};

struct Rig;

struct Model {
  std::vector<ModelPart> parts;
  std::vector<std::string> ignored;  // A sentence for each feature that is not shown.
  size_t bytes = 0;
  std::shared_ptr<const Rig> rig;  // Null unless it was read to be posed.
  // While it plays a clip, points whose hull holds it for the whole clip. Otherwise null.
  std::shared_ptr<const std::vector<std::array<float, 3>>> reach;

  size_t byteSize() const { return bytes; }
};

}  // namespace offstage::renderer
