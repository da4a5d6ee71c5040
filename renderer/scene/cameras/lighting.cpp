#include "renderer/scene/cameras/lighting.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "renderer/queue/meshes/lighting.hpp"
#include "renderer/record/material.hpp"
#include "renderer/resources/resources.hpp"
#include "renderer/scene/cameras/camera.hpp"

namespace offstage::renderer {
namespace {

// Soft light from all round, a key from the upper left and a fill from the right. They follow the
// camera, whose right, up and back these are, so that a model looks good from any side.
std::vector<protocol::Light> defaultLights(const glm::dmat3& cameraAxes) {
  const auto directional = [&](const glm::dvec3& from, double intensity) {
    const glm::dvec3 way = cameraAxes * -from;
    return protocol::Light{.kind = protocol::Light::Kind::Directional,
                           .intensity = intensity,
                           .direction = {way.x, way.y, way.z}};
  };
  return {protocol::Light{.intensity = 0.22}, directional({-0.5, 0.7, 0.7}, 0.78),
          directional({0.9, -0.1, 0.4}, 0.2)};
}

void addLights(Lighting& lighting, std::span<const protocol::Light> lights) {
  for (const protocol::Light& light : lights) {
    const Float4 linear = linearOf(light.color);
    const glm::dvec3 color = glm::dvec3(linear[0], linear[1], linear[2]) * light.intensity;
    if (light.kind == protocol::Light::Kind::Ambient) {
      for (int i = 0; i < 3; ++i) lighting.ambient[i] += static_cast<float>(color[i]);
      continue;
    }
    const bool placed = light.kind != protocol::Light::Kind::Directional;
    const glm::dvec3 axis =
        glm::dmat3(lighting.fromWorld) * glm::normalize(vectorOf(light.direction));
    const glm::dvec3 place =
        placed ? glm::dvec3(lighting.fromWorld * glm::dvec4(vectorOf(light.position), 1)) : -axis;
    const double fade = placed && light.range ? 1 / (*light.range * *light.range) : 0;
    // No direction is outside a cone whose cosines are below -1.
    const bool spot = light.kind == protocol::Light::Kind::Spot;
    const double outer = spot ? std::cos(radians(light.outerAngle)) : -3;
    const double inner = spot ? std::max(std::cos(radians(light.innerAngle)), outer + 1e-5) : -2;
    lighting.lights.push_back({float4(color.r, color.g, color.b, fade),
                               float4(place.x, place.y, place.z, placed ? 1 : 0),
                               float4(axis.x, axis.y, axis.z, 0), float4(outer, inner, 0, 0)});
  }
}

// `axes` are those of the space that it shades in, as the world has them.
Lighting lightingAtEye(SurfaceShading shading, const Viewpoint& viewpoint, const glm::dmat3& axes) {
  const glm::dvec3 back = viewpoint.axes[2] * axes;
  return {.shading = shading,
          .fromWorld = glm::translate(glm::dmat4(glm::transpose(axes)), -viewpoint.eye),
          .eye = viewpoint.perspective ? Float4{0, 0, 0, 1} : float4(back.x, back.y, back.z, 0),
          .depthRange = {static_cast<float>(viewpoint.nearest),
                         static_cast<float>(viewpoint.farthest)}};
}

Lighting lightingOf(const Viewpoint& viewpoint,
                    const std::optional<std::vector<protocol::Light>>& lights,
                    const protocol::Document& document, Resources& resources) {
  using enum SurfaceShading;
  using protocol::ViewMode;
  if (viewpoint.view == ViewMode::Normals) return lightingAtEye(Normals, viewpoint, viewpoint.axes);
  if (viewpoint.view == ViewMode::Depth) return lightingAtEye(Depth, viewpoint, viewpoint.axes);
  const std::optional<protocol::Environment>& environment = document.environment;
  if (!environment) {
    Lighting lighting{.shading = lights && lights->empty() ? Unlit : Diffuse};
    addLights(lighting, lights ? *lights : defaultLights(viewpoint.axes));
    return lighting;
  }
  const glm::dmat3 turned(glm::rotate(glm::dmat4(1), radians(environment->rotation), {0, 1, 0}));
  Lighting lighting = lightingAtEye(Physical, viewpoint, turned);
  lighting.environment =
      resources.environments.find(*environment, document.picture.place.member("environment"));
  lighting.intensity = static_cast<float>(environment->intensity);
  if (lights) addLights(lighting, *lights);
  return lighting;
}

}  // namespace

void addLighting(Viewpoint& viewpoint, const std::optional<std::vector<protocol::Light>>& lights,
                 const protocol::Document& document, Resources& resources) {
  viewpoint.pixelRatio = resources.resolution.pixelRatio;
  viewpoint.lighting =
      std::make_shared<Lighting>(lightingOf(viewpoint, lights, document, resources));
}

}  // namespace offstage::renderer
