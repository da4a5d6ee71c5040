#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "protocol/base/place.hpp"
#include "protocol/model/paint.hpp"
#include "protocol/model/space.hpp"

namespace offstage::protocol {

// A bit for each of a picture's `cameras`, from the lowest.
using CameraMask = uint64_t;
constexpr CameraMask kAllCameras = ~CameraMask{0};
constexpr size_t kMostCameras = 64;

// An entry of `cameras`.
struct SceneCamera {
  Place place;
  std::string_view name;         // Empty if it has none.
  std::optional<Rect> viewport;  // In the scene's axes. Absent: the whole picture.
  std::optional<Vec2> center;    // Absent: half the viewport's size.
  double zoom = 1;
  double rotation = 0;  // Of the camera, so the scene turns the other way.
  std::optional<Paint> background;
  Camera in3d;
  bool reframes = false;  // A field that the framing of meshes depends on is animated.
};

}  // namespace offstage::protocol
