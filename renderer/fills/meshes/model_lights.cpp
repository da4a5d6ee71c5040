#include "renderer/fills/meshes/model_lights.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <numbers>

#include "renderer/queue/meshes/mesh_maps.hpp"

namespace offstage::renderer {
namespace {

// In WorkMeter units, from timings on llvmpipe.
constexpr double kFragmentWork = 6;
constexpr double kFragmentWorkPerLight = 1.5;
constexpr double kPhysicalFragmentWork = 16;
constexpr double kPhysicalWorkPerLight = 3;
constexpr double kWorkPerSurfaceMap = 3;
constexpr std::string_view kShadingIn3d = "shading in 3D";

LightConstants constantsOf(const ModelLight& light, const glm::dmat4& toLighting) {
  const bool placed = light.kind != ModelLight::Kind::Directional;
  const glm::dvec3 back(toLighting[2]);
  const glm::dvec3 axis = glm::length(back) > 0 ? -glm::normalize(back) : glm::dvec3(0, 0, -1);
  const glm::dvec3 place = placed ? glm::dvec3(toLighting[3]) : -axis;
  const double fade =
      placed && light.range > 0 ? 1 / std::max(1e-30, 1.0 * light.range * light.range) : 0;
  // No direction is outside a cone whose cosines are below -1.
  const bool spot = light.kind == ModelLight::Kind::Spot;
  const double outer = spot ? std::cos(double{light.outerAngle}) : -3;
  const double inner = spot ? std::max(std::cos(double{light.innerAngle}), outer + 1e-3) : -2;
  // It takes pi lux to show a matt surface in its own colour.
  const glm::dvec3 color = glm::dvec3(glm::make_vec3(light.color.data())) / std::numbers::pi;
  return {float4(color.r, color.g, color.b, fade),
          float4(place.x, place.y, place.z, placed ? 1 : 0), float4(axis.x, axis.y, axis.z, 1),
          float4(outer, inner, 0, 0)};
}

}  // namespace

bool addModelLights(const Model& model, const void* owner, const ModelPlacement& placed,
                    WorkMeter& work) {
  Lighting& lighting = *placed.viewpoint.lighting;
  if (model.lights.empty() || lighting.shading != SurfaceShading::Physical) return true;
  if (std::ranges::count(lighting.lightOwners, owner) > 0) return true;
  if (lighting.lights.size() == protocol::kMostLights) return false;
  lighting.lightOwners.push_back(owner);
  for (const ModelLight& light : model.lights) {
    if (lighting.lights.size() == protocol::kMostLights) return false;
    work.charge(kPhysicalWorkPerLight * lighting.shadedPixels, kShadingIn3d);
    lighting.lights.push_back(constantsOf(
        light, lighting.fromWorld * placed.toWorld * glm::make_mat4(light.transform.data())));
  }
  return true;
}

void chargeShading(const Object3d& mesh, double pixels, Lighting& lighting, WorkMeter& work) {
  const auto lights = static_cast<double>(lighting.lights.size());
  double each = kFragmentWork + kFragmentWorkPerLight * lights;
  if (shadingOf(mesh) == SurfaceShading::Physical) {
    lighting.shadedPixels += pixels;
    each = kPhysicalFragmentWork + kPhysicalWorkPerLight * lights;
  }
  const MeshMaps maps = mapsOf(mesh);
  for (const MapRole role : {FinishMap, NormalMap, OcclusionMap}) {
    if (maps[role].texture != nullptr) each += kWorkPerSurfaceMap;
  }
  work.charge(each * pixels, kShadingIn3d);
}

}  // namespace offstage::renderer
