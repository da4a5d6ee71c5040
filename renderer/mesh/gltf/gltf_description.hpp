#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "protocol/json/json.hpp"
#include "renderer/mesh/model_budget.hpp"

// The parts of a glTF file that we draw, under glTF's own names. An index is negative if it is
// absent. It may be out of range, and a list of numbers may have the wrong length, because a part
// that the scene does not reach is not checked. What is seldom needed is left as JSON.
namespace offstage::renderer {

// These two have glTF's values.
enum class GltfComponent { Int8 = 5120, Uint8, Int16, Uint16, Int32, Uint32, Float };
enum class GltfMode { Points, Lines, LineLoop, LineStrip, Triangles, TriangleStrip, TriangleFan };

struct GltfDescription {
  struct BufferView {
    int buffer = -1;
    size_t byteOffset = 0;
    size_t byteLength = 0;
    size_t byteStride = 0;                    // Zero if elements have no gaps.
    const protocol::Json* meshopt = nullptr;  // Its EXT_meshopt_compression.
  };

  struct Location {
    int bufferView = -1;
    size_t byteOffset = 0;
  };

  struct Sparse {
    size_t count = 0;
    Location indices;
    GltfComponent indexType = GltfComponent::Uint8;
    Location values;
  };

  struct Accessor {
    Location location;
    GltfComponent componentType = GltfComponent::Uint8;
    size_t count = 0;
    int components = 1;
    bool normalized = false;
    std::optional<Sparse> sparse;
  };

  struct Primitive {
    int attribute(const std::string& name) const {
      const auto found = attributes.find(name);
      return found == attributes.end() ? -1 : found->second;
    }

    std::map<std::string, int> attributes;
    int indices = -1;
    int material = -1;
    GltfMode mode = GltfMode::Triangles;
    std::span<const protocol::Json> targets;
    const protocol::Json* draco = nullptr;  // Its KHR_draco_mesh_compression.
  };

  struct Mesh {
    std::vector<Primitive> primitives;
    std::span<const protocol::Json> weights;
  };

  // A list of numbers is empty if it is absent.
  struct Node {
    std::vector<double> matrix;
    std::vector<double> translation;
    std::vector<double> rotation;
    std::vector<double> scale;
    std::vector<int> children;
    int mesh = -1;
    int skin = -1;
    int light = -1;
    std::string_view name;
    std::span<const protocol::Json> weights;
  };

  struct Skin {
    std::vector<int> joints;
    int inverseBindMatrices = -1;
  };

  struct Scene {
    std::vector<int> nodes;
  };

  // A texture as a material names it, with its KHR_texture_transform.
  struct TextureUse {
    int index = -1;
    int texCoord = 0;
    std::vector<double> offset{0, 0};
    std::vector<double> scale{1, 1};
    double rotation = 0;
  };

  struct SpecularGlossiness {
    std::vector<double> specularFactor;
    double glossinessFactor = 1;
    TextureUse texture;
  };

  struct Material {
    std::string alphaMode;
    double alphaCutoff = 0;
    bool doubleSided = false;
    bool unlit = false;
    // The diffuse ones, if the material is specular-glossiness.
    std::vector<double> baseColorFactor;
    TextureUse baseColorTexture;
    std::vector<double> emissiveFactor;
    double emissiveStrength = 1;
    TextureUse emissiveTexture;
    double metallicFactor = 1;
    double roughnessFactor = 1;
    TextureUse metallicRoughnessTexture;
    TextureUse normalTexture;
    double normalScale = 1;
    TextureUse occlusionTexture;
    double occlusionStrength = 1;
    std::optional<SpecularGlossiness> specularGlossiness;
  };

  struct Texture {
    int source = -1;
    int sampler = -1;
  };

  struct Sampler {
    int wrapS = -1;
    int wrapT = -1;
    int magFilter = -1;
  };

  std::vector<BufferView> bufferViews;
  std::vector<Accessor> accessors;
  std::vector<Mesh> meshes;
  std::vector<Node> nodes;
  std::vector<Scene> scenes;
  int scene = -1;
  std::vector<Material> materials;
  std::vector<Texture> textures;
  std::vector<Sampler> samplers;
};

// Throws InvalidAsset.
GltfDescription::Skin describeGltfSkin(const protocol::Json& json);

// Reads everything but buffers, images, skins and animations. Throws InvalidAsset or LimitExceeded.
GltfDescription describeGltf(const protocol::Json& root, ModelBudget& budget);

}  // namespace offstage::renderer
