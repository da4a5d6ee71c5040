#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "protocol/base/color.hpp"
#include "protocol/base/geometry.hpp"

namespace offstage::protocol {

// 3D is right-handed with y up, as in glTF.
using Vec3 = std::array<double, 3>;

struct Transform3d {
  Vec3 position{};
  Vec3 rotation{};  // Degrees counter-clockwise: about x, then y, then z.
  Vec3 scale{1, 1, 1};
};

struct MeshPose;

// A soft shadow on the ground under a mesh.
struct GroundShadow {
  double blur = 16;  // Two sigmas, in logical pixels.
  Color color{0, 0, 0, 0.5F};
};

// A glTF model, or inline geometry whose `src` is an image for its `uvs`.
struct Mesh {
  std::optional<std::string_view> src;
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;       // Empty, or one a vertex.
  std::vector<Vec2> uvs;           // Likewise.
  std::vector<uint32_t> indices;   // Whole triangles, in range. The reader fills in absent ones.
  Color fill = kWhite;             // Multiplies a model's own colours.
  std::shared_ptr<MeshPose> pose;  // Null without `animation` and `hide`.
  std::optional<GroundShadow> shadow;
};

struct Camera {
  enum class Projection { Perspective, Orthographic };

  Projection projection = Projection::Perspective;
  std::optional<Vec3> position;  // Absent: it frames the meshes.
  std::optional<Vec3> target;
  Vec3 up{0, 1, 0};
  double fov = 35;               // Vertical.
  std::optional<double> height;  // Of an orthographic view, in world units.
  std::optional<double> near;
  std::optional<double> far;
  double azimuth = 30;
  double elevation = 20;
  double margin = 0.05;
};

// What a picture's pixels show.
enum class ViewMode : uint8_t { Color, Normals, Depth, Overdraw };

struct Light {
  enum class Kind { Ambient, Directional, Point, Spot };

  Kind kind = Kind::Ambient;
  Color color = kWhite;
  double intensity = 1;
  Vec3 direction{0, 0, -1};  // The way the light travels. Never zero.
  Vec3 position{};
  std::optional<double> range;  // Absent: it does not fade.
  double innerAngle = 0;        // From the axis, and at most the outer one.
  double outerAngle = 45;
};

constexpr size_t kMostLights = 16;

constexpr std::string_view kStudio = "studio";

// The light that comes from all round.
struct Environment {
  std::optional<std::string_view> src;  // A Radiance file. Absent: the studio.
  double intensity = 1;
  double rotation = 0;  // Degrees counter-clockwise about y.
};

}  // namespace offstage::protocol
