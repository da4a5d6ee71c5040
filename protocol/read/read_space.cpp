#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "protocol/read/reading.hpp"

namespace offstage::protocol {
namespace {

constexpr Choice<Camera::Projection> kProjections[] = {
    {"perspective", Camera::Projection::Perspective},
    {"orthographic", Camera::Projection::Orthographic}};
constexpr Choice<Light::Kind> kLightKinds[] = {{"ambient", Light::Kind::Ambient},
                                               {"directional", Light::Kind::Directional},
                                               {"point", Light::Kind::Point},
                                               {"spot", Light::Kind::Spot}};

Vec3 readVec3(const Json& value) {
  const std::span<const Json> items = readTuple(value, 3, "[x, y, z]");
  return {readNumber(items[0]), readNumber(items[1]), readNumber(items[2])};
}

Vec3 readDirection3d(const Json& value) {
  const Vec3 direction = readVec3(value);
  if (direction != Vec3{}) return direction;
  failAt(value, ErrorCode::InvalidValue, "Got [0, 0, 0], which points nowhere; give a direction");
}

Vec3 readScale3d(const Json& value) {
  if (value.kind() == Json::Kind::Array) return readVec3(value);
  if (value.kind() != Json::Kind::Number) failType(value, "a number or [x, y, z]");
  const double factor = readNumber(value);
  return {factor, factor, factor};
}

void checkCamera(const Camera& camera, const Json& json) {
  if (camera.near == 0 && camera.projection == Camera::Projection::Perspective) {
    failValue(*json.find("near"), "a number above 0 for a perspective camera");
  }
  if (camera.near && camera.far && *camera.near >= *camera.far) {
    failValue(*json.find("far"), fmt::format(R"(a number above "near", {})", *camera.near));
  }
  if (camera.position && camera.position == camera.target) {
    failAt(*json.find("target"), ErrorCode::InvalidValue,
           R"(Got a "target" at the camera's own "position"; give a point to look towards)");
  }
}

void readSpotCone(Fields& fields, Light& light) {
  fields.read("outerAngle", light.outerAngle, readNumberIn, Range{0, 90, true});
  fields.read("innerAngle", light.innerAngle, readNumberIn, Range{0, light.outerAngle});
}

Light readLight(const Json& value) {
  using enum Light::Kind;
  Fields fields(value, "a light");
  Light light{.kind = readChoice(fields.type(), kLightKinds)};
  fields.read("color", light.color, readColor);
  fields.read("intensity", light.intensity, readLength);
  if (light.kind == Directional || light.kind == Spot) {
    fields.read("direction", light.direction, readDirection3d);
  }
  if (light.kind == Point || light.kind == Spot) {
    fields.read("position", light.position, readVec3);
    fields.read("range", light.range, readPositive);
  }
  if (light.kind == Spot) readSpotCone(fields, light);
  fields.finish();
  return light;
}

}  // namespace

std::unique_ptr<Transform3d> readTransform3d(const Json& value) {
  Fields fields(value, "a transform3d");
  auto transform = std::make_unique<Transform3d>();
  fields.read("position", transform->position, readVec3);
  fields.read("rotation", transform->rotation, readVec3);
  fields.read("scale", transform->scale, readScale3d);
  fields.finish();
  return transform;
}

Camera readCamera(const Json& value) {
  Fields fields(value, "the camera");
  Camera camera;
  fields.choose("projection", camera.projection, kProjections);
  fields.read("position", camera.position, readVec3);
  fields.read("target", camera.target, readVec3);
  fields.read("up", camera.up, readDirection3d);
  fields.read("fov", camera.fov, readNumberIn, Range{0, 179, true});
  fields.read("height", camera.height, readPositive);
  fields.read("near", camera.near, readLength);
  fields.read("far", camera.far, readPositive);
  fields.read("azimuth", camera.azimuth, readNumber);
  fields.read("elevation", camera.elevation, readNumberIn, Range{-90, 90});
  fields.read("margin", camera.margin, readNumberIn, Range{0, 0.45});
  fields.finish();
  checkCamera(camera, value);
  return camera;
}

std::vector<Light> readLights(const Json& value) {
  std::vector<Light> lights;
  for (const Json& item : readArray(value, "an array of lights")) {
    if (isAbsent(item)) continue;
    if (lights.size() == kMostLights)
      failValue(value, fmt::format("at most {} lights", kMostLights));
    lights.push_back(readLight(item));
  }
  return lights;
}

}  // namespace offstage::protocol
