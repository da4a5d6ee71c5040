#include "renderer/mesh/read/gltf_lights.hpp"

#include <algorithm>
#include <numbers>

#include "renderer/mesh/gltf/gltf_checks.hpp"
#include "renderer/mesh/gltf/gltf_features.hpp"
#include "renderer/mesh/gltf/gltf_json.hpp"

namespace offstage::renderer {
namespace {

std::optional<ModelLight::Kind> lightKindOf(std::string_view type) {
  if (type == "directional") return ModelLight::Kind::Directional;
  if (type == "point") return ModelLight::Kind::Point;
  if (type == "spot") return ModelLight::Kind::Spot;
  return std::nullopt;
}

}  // namespace

std::optional<ModelLight> readGltfLight(GltfFile& file, int index) {
  if (file.detail() != ModelDetail::Full) return std::nullopt;
  const auto lights = gltfList(gltfExtension(file.json(), kLightsExtension), "lights");
  const protocol::Json& json = itemAt(lights, index, "lights");
  const std::optional<ModelLight::Kind> kind = lightKindOf(gltfText(gltfMember(json, "type")));
  if (!kind) {
    file.ignore("Lights that are not directional, point or spot lights are left out");
    return std::nullopt;
  }
  file.budget().chargeKept(sizeof(ModelLight));
  ModelLight light{.kind = *kind};
  std::vector<double> color = gltfNumbers<double>(json, "color");
  color.resize(3, 1);
  const double intensity = std::clamp(gltfNumber(json, "intensity", 1), 0.0, kLargestNumber);
  for (size_t i = 0; i < 3; ++i) light.color[i] = std::clamp(color[i], 0.0, 1.0) * intensity;
  light.range = std::clamp(gltfNumber(json, "range", 0), 0.0, kLargestNumber);
  constexpr double kRightAngle = std::numbers::pi / 2;
  const protocol::Json& spot = gltfMember(json, "spot");
  const double outer =
      std::clamp(gltfNumber(spot, "outerConeAngle", kRightAngle / 2), 0.0, kRightAngle);
  light.outerAngle = outer;
  light.innerAngle = std::clamp(gltfNumber(spot, "innerConeAngle", 0), 0.0, outer);
  return light;
}

}  // namespace offstage::renderer
