#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "renderer/image/bitmap.hpp"
#include "renderer/support/digest.hpp"

namespace offstage::renderer {

// Metallic-roughness shading needs all of a model's maps, and its lights. Plain shading does not,
// so they are then neither loaded nor checked.
enum class ModelDetail { Colors, Full };

struct MeshVertex {
  std::array<float, 3> position{};
  std::array<float, 3> normal{};
  std::array<float, 2> baseUv{};  // (0, 0) is the image's top left.
  std::array<float, 2> emissiveUv{};
  std::array<float, 4> color{1, 1, 1, 1};  // Linear, with straight alpha.
};

struct MeshTexture {
  enum class Wrap { Repeat, Clamp, Mirror };

  std::shared_ptr<const StraightImage> image;  // Null for none.
  Wrap wrapU = Wrap::Repeat;
  Wrap wrapV = Wrap::Repeat;
  bool nearest = false;  // When enlarged.
  uint8_t uvSet = 0;     // A vertex's baseUv, its emissiveUv, or from 2 on a pair of `moreUvs`.
  Digest content;        // Stands for the image.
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

  // The rest are read only for ModelDetail::Full.
  float metallic = 0;
  float roughness = 0.5F;
  // In place of `metallic`, in a specular-glossiness material.
  std::optional<std::array<float, 3>> specular;
  // Roughness is green and metalness blue. With `specular` it is that, in sRGB, and glossiness.
  MeshTexture finishTexture;
  MeshTexture normalTexture;
  float normalScale = 1;
  MeshTexture occlusionTexture;
  float occlusionStrength = 1;
};

// Counter-clockwise triangles, with finite positions and indices in range.
struct Primitive {
  std::vector<MeshVertex> vertices;
  // These two have an entry for each vertex, or none. The bitangent is w times normal x tangent.
  std::vector<std::array<float, 4>> tangents;
  std::vector<std::array<float, 6>> moreUvs;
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

// A light of KHR_lights_punctual, which lies at the origin and shines along -z.
struct ModelLight {
  enum class Kind { Directional, Point, Spot };

  Kind kind = Kind::Directional;
  std::array<float, 3> color{};  // Linear, in lux or candela.
  float range = 0;               // Zero for no end.
  float innerAngle = 0;          // Radians from the axis.
  float outerAngle = 0;
  std::array<double, 16> transform{};  // To the model's space, by columns.
  int placement = 0;
};

struct Model {
  std::vector<ModelPart> parts;
  std::vector<ModelLight> lights;
  std::vector<std::string> ignored;  // A sentence for each feature that is not shown.
  size_t bytes = 0;
  std::shared_ptr<const Rig> rig;  // Null unless it was read to be posed.
  // While it plays a clip, points whose hull holds it for the whole clip. Otherwise null.
  std::shared_ptr<const std::vector<std::array<float, 3>>> reach;

  size_t byteSize() const { return bytes; }
};

}  // namespace offstage::renderer
