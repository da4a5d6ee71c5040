#include "protocol/read/common/space_fields.hpp"

#include <fmt/core.h>

#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"

namespace offstage::protocol {
namespace {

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

constexpr KindOf<readVec3> kVector3{{
    .name = "vector3",
    .schema = R"({"$ref": "@numbers", "minItems": 3, "maxItems": 3, "examples": [[0, 1, 0]]})",
}};
constexpr KindOf<readDirection3d> kDirection3d{{.schema = R"("@item")", .item = &kVector3}};
constexpr KindOf<readScale3d> kScale3d{{
    .schema = R"({"anyOf": ["@number", "@item"], "default": 1})",
    .item = &kVector3,
    .traits = {.implied = {3, 1}},
}};

constexpr Row kTransform3dRows[] = {
    field<&Transform3d::position>("position", kVector3, "Where its origin goes.")
        .withTraits({.implied = {3, 0}}),
    field<&Transform3d::rotation>("rotation", kVector3,
                                  "Degrees counter-clockwise about x, then y, then z.")
        .withTraits({.implied = {3, 0}}),
    field<&Transform3d::scale>("scale", kScale3d, "One factor, or those along x, y and z."),
};

void checkCamera(const Camera& camera, ObjectReader& reader) {
  // An entry of `cameras` may have inherited one of two fields that disagree.
  const auto written = [&](std::string_view key, std::string_view other) -> const Json& {
    const Json* found = reader.find(key);
    return found != nullptr ? *found : *reader.find(other);
  };
  if (camera.near == 0 && camera.projection == Camera::Projection::Perspective) {
    if (const Json* near = reader.find("near")) {
      failValue(*near, "a number above 0 for a perspective camera");
    }
    failValue(*reader.find("projection"), R"("orthographic", as "near" is 0)");
  }
  if (camera.near && camera.far && *camera.near >= *camera.far) {
    failValue(written("far", "near"),
              reader.find("far") != nullptr
                  ? fmt::format(R"(a number above "near", {})", *camera.near)
                  : fmt::format(R"(a number below "far", {})", *camera.far));
  }
  if (camera.position && camera.position == camera.target) {
    failAt(written("target", "position"), ErrorCode::InvalidValue,
           R"(Got a "target" at the camera's own "position"; give a point to look towards)");
  }
}

constexpr Row kCameraRows[] = {
    field<&Camera::projection>("projection", choice<kProjections>(), "Whether far things shrink."),
    field<&Camera::position>("position", kVector3, "Where it stands."),
    field<&Camera::target>("target", kVector3, "The point that it looks at."),
    field<&Camera::up>("up", kDirection3d, "The picture's upward way.").byDefault("[0, 1, 0]"),
    field<&Camera::fov>("fov", number({0, 179, true}), "Vertical, in degrees."),
    field<&Camera::height>("height", kAboveZero, "Of an orthographic view, in world units."),
    field<&Camera::near>("near", kLength, "Nothing nearer is drawn."),
    field<&Camera::far>("far", kAboveZero, "Nothing farther is drawn."),
    field<&Camera::azimuth>("azimuth", kNumber, "Degrees round the meshes that it frames."),
    field<&Camera::elevation>("elevation", number({-90, 90}), "Degrees above them."),
    field<&Camera::margin>("margin", number({0, 0.45}), "The part left free on each side of them."),
    lastStep<checkCamera>(),
};

constexpr std::string_view kManualOfLights = "documents.md#lights";

constexpr Row kAnyLightRows[] = {
    field<&Light::color>("color", kColor).byDefault(R"("white")"),
    field<&Light::intensity>("intensity", kLength, "Multiplies its colour."),
};
constexpr Table<Light> kAnyLightFields{{.name = "anyLight", .manual = kManualOfLights},
                                       kAnyLightRows};

constexpr Row kAimedLightRows[] = {
    field<&Light::direction>("direction", kDirection3d, "The way the light travels.")
        .byDefault("[0, 0, -1]"),
};
constexpr Table<Light> kAimedLightFields{{.name = "aimedLight", .manual = kManualOfLights},
                                         kAimedLightRows};

constexpr Row kPlacedLightRows[] = {
    field<&Light::position>("position", kVector3, "Where it shines from.").byDefault("[0, 0, 0]"),
    field<&Light::range>("range", kAboveZero, "Where it has faded to nothing."),
};
constexpr Table<Light> kPlacedLightFields{{.name = "placedLight", .manual = kManualOfLights},
                                          kPlacedLightRows};

void readInnerAngle(Light& light, const Json& value, ObjectReader& /*reader*/) {
  light.innerAngle = readNumberIn(value, {0, light.outerAngle});
}

constexpr Row kAmbientLightRows[] = {include(kAnyLightFields)};
constexpr Table<Light> kAmbientLightFields{{.type = "ambient", .manual = kManualOfLights},
                                           kAmbientLightRows};

constexpr Row kDirectionalLightRows[] = {include(kAnyLightFields), include(kAimedLightFields)};
constexpr Table<Light> kDirectionalLightFields{{.type = "directional", .manual = kManualOfLights},
                                               kDirectionalLightRows};

constexpr Row kPointLightRows[] = {include(kAnyLightFields), include(kPlacedLightFields)};
constexpr Table<Light> kPointLightFields{{.type = "point", .manual = kManualOfLights},
                                         kPointLightRows};

constexpr Row kSpotLightRows[] = {
    include(kAnyLightFields),
    include(kAimedLightFields),
    include(kPlacedLightFields),
    field<&Light::outerAngle>("outerAngle", number({0, 90, true}), "From the axis."),
    fieldReadBy<readInnerAngle>("innerAngle", number(kNotNegative), "Up to outerAngle.")
        .byDefault("0"),
};
constexpr Table<Light> kSpotLightFields{{.type = "spot", .manual = kManualOfLights},
                                        kSpotLightRows};

template <Light::Kind kKind>
Light& asLight(Light& light) {
  light.kind = kKind;
  return light;
}

constexpr Variant kLightTypes[] = {
    variant<&asLight<Light::Kind::Ambient>>(kAmbientLightFields),
    variant<&asLight<Light::Kind::Directional>>(kDirectionalLightFields),
    variant<&asLight<Light::Kind::Point>>(kPointLightFields),
    variant<&asLight<Light::Kind::Spot>>(kSpotLightFields),
};
constexpr Row kLightRows[] = {byType<Light>(kLightTypes)};
constexpr Table<Light> kLightFields{{.noun = "a light"}, kLightRows};

}  // namespace

constexpr Table<Transform3d> kTransform3dFields{
    {.noun = "a transform3d", .manual = "scene.md#node-fields transform3d"}, kTransform3dRows};

constexpr Table<Camera> kCameraFields{
    {.noun = "the camera",
     .manual = "documents.md#camera",
     .schema = R"({"if": {"properties": {"projection": {"const": "orthographic"}},
                          "required": ["projection"]},
                   "else": {"properties": {"near": "@positive"}}})"},
    kCameraRows};

constexpr Kind kLight{.name = "light", .table = &kLightFields};

std::vector<Light> readLights(const Json& value, ReadContext& context) {
  std::vector<Light> lights;
  for (const Json& item : readArray(value, "an array of lights")) {
    if (isAbsent(item)) continue;
    if (lights.size() == kMostLights) {
      failValue(value, fmt::format("at most {} lights", kMostLights));
    }
    lights.push_back(readObject<kLightFields>(item, context));
  }
  return lights;
}

}  // namespace offstage::protocol
