#include "renderer/mesh/gltf/gltf_features.hpp"

#include <algorithm>

#include "renderer/mesh/gltf/gltf_checks.hpp"
#include "renderer/mesh/gltf/gltf_json.hpp"

namespace offstage::renderer {
namespace {

constexpr std::string_view kReadExtensions[] = {"KHR_materials_emissive_strength",
                                                "KHR_materials_pbrSpecularGlossiness",
                                                "KHR_materials_unlit",
                                                "KHR_mesh_quantization",
                                                "KHR_texture_transform",
                                                "EXT_texture_webp"};

void checkGltfVersion(const protocol::Json& root) {
  const protocol::Json* asset = root.find("asset");
  const protocol::Json* version = asset ? asset->find("version") : nullptr;
  if (!version) throw damagedModel("it is JSON, but has no asset.version, so it is not glTF");
  const std::string name = version->kind() == protocol::Json::Kind::Number
                               ? fmt::format("{:.1f}", version->number())
                               : std::string(gltfText(*version));
  if (name == "2" || name.starts_with("2.")) return;
  throw Error(ErrorCode::UnsupportedFormat,
              fmt::format("its glTF version is {}; only glTF 2.0 is read", quote(name)));
}

bool isSupportedExtension(std::string_view name) {
  return name == kDracoExtension || name == kMeshoptExtension || isReadGltfExtension(name);
}

std::string extensionTitle(std::string_view name) {
  if (name == "KHR_meshopt_compression")
    return quote(name) + " (the successor of EXT_meshopt_compression)";
  if (name == "KHR_texture_basisu") return quote(name) + " (KTX2 textures)";
  if (name == kLightsExtension) return quote(name) + " (the model's own lights)";
  return quote(name);
}

}  // namespace

bool isReadGltfExtension(std::string_view name) {
  return std::ranges::count(kReadExtensions, name) > 0;
}

std::set<std::string> checkGltfFeatures(const protocol::Json& root, bool readsLights) {
  constexpr size_t kMostExtensionsNamed = 32;
  checkGltfVersion(root);
  std::set<std::string> ignored;
  const auto ignore = [&](std::string_view name) {
    if (readsLights && name == kLightsExtension) return;
    ignored.insert(fmt::format("The extension {} is ignored", extensionTitle(name)));
  };
  for (const protocol::Json& extension : gltfList(root, "extensionsRequired")) {
    const std::string_view name = gltfText(extension);
    // Blender marks its lights as required, though a model is whole without them.
    if (name == kLightsExtension) ignore(name);
    if (name == kLightsExtension || isSupportedExtension(name)) continue;
    throw Error(ErrorCode::UnsupportedFormat,
                fmt::format("it requires the extension {}, which is not supported; export the "
                            "model without it",
                            extensionTitle(name)));
  }
  for (const protocol::Json& extension : gltfList(root, "extensionsUsed")) {
    const std::string_view name = gltfText(extension);
    if (!isSupportedExtension(name) && ignored.size() < kMostExtensionsNamed) ignore(name);
  }
  return ignored;
}

}  // namespace offstage::renderer
