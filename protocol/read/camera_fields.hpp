#pragma once

#include <vector>

#include "protocol/fields/table.hpp"
#include "protocol/model/cameras.hpp"

// A picture's `cameras`. Each also has the fields of the 3D camera, in common/space_fields.hpp.
namespace offstage::protocol {

// Each starts from the context's `camera`. Their names go into the context, for the nodes.
std::vector<SceneCamera> readCameras(const Json& value, ReadContext& context);
CameraMask readCameraMask(const Json& value, ReadContext& context);

extern const Kind kSceneCamera;

inline constexpr KindOf<readCameras> kCameras{{
    .name = "cameras",
    .description = "Views of the scene, which are drawn in order.",
    .schema = R"({"type": ["array", "null"], "items": "@item", "minItems": 1})",
    .item = &kSceneCamera,
}};

inline constexpr KindOf<readCameraMask> kCameraMask{
    {.schema = R"({"type": ["array", "null"], "items": "@name", "examples": [[]]})"}};

}  // namespace offstage::protocol
