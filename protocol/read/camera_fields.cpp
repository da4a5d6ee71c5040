#include "protocol/read/camera_fields.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/animation/track.hpp"
#include "protocol/base/spelling.hpp"
#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/read/common/geometry_fields.hpp"
#include "protocol/read/common/paint_fields.hpp"
#include "protocol/read/common/space_fields.hpp"
#include "protocol/read/sample_animated.hpp"

namespace offstage::protocol {
namespace {

// It may be empty, so that an animation can open it.
Rect readCameraViewport(const Json& value) {
  const std::span<const Json> items = readTuple(value, 4, "[x, y, width, height]");
  const Vec2 origin{readNumber(items[0]), readNumber(items[1])};
  const Size size{readLength(items[2]), readLength(items[3])};
  return Rect::fromSize(origin.x, origin.y, size.width, size.height);
}

constexpr KindOf<readCameraViewport> kCameraViewport{{
    .schema = R"({"type": ["array", "null"], "minItems": 4, "maxItems": 4,
        "prefixItems": ["@number", "@number", "@length", "@length"]})",
}};

constexpr Row kSceneCameraRows[] = {
    fieldReadElsewhere("animate", kAnimations, "Animations by property, as a node's are."),
    field<&SceneCamera::name>("name", kName, "For the `cameras` of nodes."),
    field<&SceneCamera::viewport>("viewport", kCameraViewport,
                                  "x, y, width and height in the picture. By default, all of it."),
    field<&SceneCamera::center>("center", kVector, "The 2D point in the middle of the viewport."),
    field<&SceneCamera::zoom>("zoom", kAboveZero, "Magnifies about that middle."),
    field<&SceneCamera::rotation>("rotation", kNumber,
                                  "Degrees clockwise, so the scene turns the other way."),
    field<&SceneCamera::background>("background", kPaint, "Painted on the viewport first.")
        .byDefault(R"("transparent")"),
    include<&SceneCamera::in3d>(kCameraFields),
};
constexpr Table<SceneCamera> kSceneCameraFields{
    {.noun = "a camera", .manual = "cameras.md#fields", .takesDirectives = true}, kSceneCameraRows};

SceneCamera readStillCamera(const Json& value, ReadContext& context) {
  SceneCamera camera{.place = Place(value), .in3d = context.camera};
  // The document's position would leave this camera's angles with no effect.
  if (value.find("azimuth") != nullptr || value.find("elevation") != nullptr) {
    camera.in3d.position.reset();
  }
  readObjectInto(kSceneCameraFields, camera, value, context);
  return camera;
}

SceneCamera readSceneCamera(const Json& value, ReadContext& context) {
  const Json* animate = value.find("animate");
  if (animate == nullptr) return readStillCamera(value, context);
  const auto check = [](const Json& trial, ReadContext& own) { readStillCamera(trial, own); };
  SceneCamera camera = readStillCamera(sampleAnimated(value, *animate, check, context), context);
  for (const Json& track : animate->items()) {
    if (isIgnored(track)) continue;
    const std::string_view field = track.key().substr(0, track.key().find('.'));
    if (field == "name") {
      failAt(track, ErrorCode::InvalidValue,
             R"(A camera's "name" cannot be animated; animate the "cameras" of a node)");
    }
    camera.reframes |= field != "center" && field != "zoom" && field != "background";
  }
  return camera;
}

[[noreturn]] void failCameraName(const Json& name, std::vector<std::string_view> names) {
  std::erase(names, "");
  if (names.empty()) {
    failAt(name, ErrorCode::InvalidValue,
           fmt::format(R"(Got the camera {}, but this picture has no "cameras" with a "name")",
                       quote(name.string())));
  }
  failChoice(name, names);
}

}  // namespace

constexpr Kind kSceneCamera{.name = "sceneCamera", .table = &kSceneCameraFields};

std::vector<SceneCamera> readCameras(const Json& value, ReadContext& context) {
  const auto failCount = [&] { failValue(value, fmt::format("1 to {} cameras", kMostCameras)); };
  std::vector<SceneCamera> cameras;
  std::vector<std::string_view> names;
  for (const Json& item : readArray(value, "an array of cameras")) {
    if (isAbsent(item)) continue;
    if (cameras.size() == kMostCameras) failCount();
    const std::string_view name = cameras.emplace_back(readSceneCamera(item, context)).name;
    if (!name.empty() && std::ranges::count(names, name) > 0) {
      failValue(*item.find("name"), "a name that no earlier camera has");
    }
    names.push_back(name);
  }
  if (cameras.empty()) failCount();
  context.cameraNames = std::move(names);
  return cameras;
}

CameraMask readCameraMask(const Json& value, ReadContext& context) {
  const std::vector<std::string_view>& names = context.cameraNames;
  CameraMask mask = 0;
  for (const Json& item : readArray(value, "an array of the names of cameras")) {
    if (isAbsent(item)) continue;
    const auto found = std::ranges::find(names, readName(item));
    if (found == names.end()) failCameraName(item, names);
    mask |= CameraMask{1} << (found - names.begin());
  }
  return mask;
}

}  // namespace offstage::protocol
