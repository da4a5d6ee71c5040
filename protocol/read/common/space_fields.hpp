#pragma once

#include <vector>

#include "protocol/fields/table.hpp"
#include "protocol/model/space.hpp"

// The fields of 3D: a transform, a camera and lights.
namespace offstage::protocol {

inline constexpr Choice<Camera::Projection> kProjections[] = {
    {"perspective", Camera::Projection::Perspective},
    {"orthographic", Camera::Projection::Orthographic}};

std::vector<Light> readLights(const Json& value, ReadContext& context);

extern const Table<Transform3d> kTransform3dFields;
extern const Table<Camera> kCameraFields;
extern const Kind kLight;

inline constexpr KindOf<readLights> kLights{{
    .schema = R"({"type": ["array", "null"], "items": "@item", "maxItems": 16})",
    .item = &kLight,
}};
static_assert(kMostLights == 16, "The schema above says so too");

}  // namespace offstage::protocol
