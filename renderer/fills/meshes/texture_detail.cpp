#include "renderer/fills/meshes/texture_detail.hpp"

#include <bit>
#include <limits>

#include "renderer/fills/meshes/facets.hpp"
#include "renderer/record/polygon.hpp"

namespace offstage::renderer {
namespace {

// The most pixels that one unit of u, and one of v, spans on a triangle. Zero if it is not seen.
Vec2 pixelsPerUv(const std::array<glm::dvec4, 3>& corners, const Affine& toUv, const Rect& clip) {
  constexpr double kEndless = std::numeric_limits<double>::infinity();
  constexpr double kChartTexels = 256;
  const auto [nearest, farthest] = std::minmax({corners[0].w, corners[1].w, corners[2].w});
  if (!(farthest > 0)) return {};
  if (!(nearest > 0)) return {kEndless, kEndless};
  std::array<Vec2, 3> points;
  std::ranges::transform(corners, points.begin(),
                         [](const glm::dvec4& p) { return Vec2{p.x / p.w, p.y / p.w}; });
  if (!boundsOf(points).overlaps(clip)) return {};
  // It shows one point or one line of the texture, as a face that picks its colour from a chart
  // does.
  if (!toUv.invertible()) return {kChartTexels, kChartTexels};
  // Perspective enlarges the near end of a triangle beyond its mean.
  return (mapOnto(points[0], points[1], points[2]) * toUv.inverse()).axisScales() *
         (farthest / nearest);
}

}  // namespace

PixelSize sharpTextureSize(const protocol::Mesh& mesh, const glm::dmat4& toDevice,
                           const Rect& clip) {
  Vec2 finest{1, 1};
  for (size_t first = 0; first < mesh.indices.size() && !mesh.uvs.empty(); first += 3) {
    const auto uv = [&](size_t i) { return mesh.uvs[mesh.indices[first + i]]; };
    const auto corner = [&](size_t i) {
      const auto [x, y, z] = mesh.positions[mesh.indices[first + i]];
      return toDevice * glm::dvec4(x, y, z, 1);
    };
    const Vec2 wanted =
        pixelsPerUv({corner(0), corner(1), corner(2)}, mapOnto(uv(0), uv(1), uv(2)), clip);
    finest = {std::max(finest.x, wanted.x), std::max(finest.y, wanted.y)};
  }
  // A triangle that passes the eye, or shows a speck of the texture, could ask for any size.
  constexpr double kMostTexelsPerPixel = 8;
  constexpr double kAffordableSide = 2048;
  const double longer = std::max({clip.width(), clip.height(), 1.0});
  const double most = std::max(longer, std::min(kMostTexelsPerPixel * longer, kAffordableSide));
  const auto side = [&](double pixels) {
    // Rounding errors must not double a side that is already a power of two.
    const double texels = std::ceil(std::min(pixels, most) - 0.01);
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>(texels)));
  };
  return {side(finest.x), side(finest.y)};
}

}  // namespace offstage::renderer
