#include "renderer/queue/meshes/visible_triangles.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "renderer/image/ops/vectorized.hpp"

namespace offstage::renderer {
namespace {

constexpr size_t kFewestTrianglesToSift = 1000;
constexpr double kMostSiftedPixelsPerTriangle = 64;
constexpr double kMostSiftedPixels = 1 << 21;
// A larger triangle hides nothing and is always kept, which bounds the work.
constexpr int kLargestSiftedBox = 512;
// More than the driver's rounding can move a corner, in pixels, or a depth.
constexpr float kCornerDoubt = 0.01F;
constexpr float kDepthDoubt = 4e-6F;

constexpr size_t kSamplesInPixel = 4;
// Those of two pixels side by side.
using SampleLanes = float __attribute__((vector_size(2 * kSamplesInPixel * sizeof(float))));

struct ScreenCorner {
  float x, y, z;
};

struct ScreenTriangle {
  ScreenCorner a, b, c;
  PixelRect box;
  float nearest;
};

struct SampleDepths {
  explicit SampleDepths(PixelSize size)
      : stride(kSamplesInPixel * (size.width + 1)), depths(stride * size.height, 2) {}

  size_t stride;  // With a spare pixel, for the second of a pair.
  std::vector<float> depths;
};

// From the corner of the bounds. Empty if any is outside the depth range.
std::vector<ScreenCorner> screenCorners(const Object3d& mesh, const PixelRect& bounds) {
  constexpr float kFarthestCorner = 16'384;  // Beyond it, floats are too coarse.
  const float* m = mesh.toDevice.data();
  std::vector<ScreenCorner> corners;
  corners.reserve(mesh.primitive->vertices.size());
  for (const MeshVertex& vertex : mesh.primitive->vertices) {
    const float* p = vertex.position.data();
    const auto row = [&](int i) {
      return m[i] * p[0] + m[4 + i] * p[1] + m[8 + i] * p[2] + m[12 + i];
    };
    const float w = row(3);
    const ScreenCorner corner{row(0) / w - bounds.left, row(1) / w - bounds.top, row(2) / w};
    const bool usable = w > 0 && std::abs(corner.z) < 1 - kDepthDoubt &&
                        std::abs(corner.x) + std::abs(corner.y) < kFarthestCorner;
    if (!usable) return {};
    corners.push_back(corner);
  }
  return corners;
}

ScreenTriangle screenTriangle(const ScreenCorner* corners, const uint32_t* indices,
                              PixelSize size) {
  const ScreenCorner& a = corners[indices[0]];
  const ScreenCorner& b = corners[indices[1]];
  const ScreenCorner& c = corners[indices[2]];
  // No sample is within an eighth of a pixel's side.
  const auto first = [](float p, float q, float r) {
    return std::max(static_cast<int>(std::min(p, std::min(q, r)) + 0.1F), 0);
  };
  const auto end = [](float p, float q, float r, int side) {
    return std::min(static_cast<int>(std::max(p, std::max(q, r)) + 0.9F), side);
  };
  return {a,
          b,
          c,
          {first(a.x, b.x, c.x), first(a.y, b.y, c.y), end(a.x, b.x, c.x, size.width),
           end(a.y, b.y, c.y, size.height)},
          std::min(a.z, std::min(b.z, c.z))};
}

// `area` is twice the triangle's, with its sign.
OFFSTAGE_VECTORIZED void lowerDepths(SampleDepths& samples, const ScreenTriangle& triangle,
                                     float area) {
  constexpr SampleLanes kAcross{0.375, 0.875, 0.125, 0.625, 1.375, 1.875, 1.125, 1.625};
  constexpr SampleLanes kDown{0.125, 0.375, 0.625, 0.875, 0.125, 0.375, 0.625, 0.875};
  constexpr float kSeam = -1e-5F;  // So that no sample falls between two triangles.
  const auto& [a, b, c, box, nearest] = triangle;
  const float scale = 1 / area;
  for (int y = box.top; y < box.bottom; ++y) {
    const SampleLanes down = (kDown + (y - a.y)) * scale;
    float* row = samples.depths.data() + y * samples.stride;
    for (int x = box.left; x < box.right; x += 2) {
      const SampleLanes across = (kAcross + (x - a.x)) * scale;
      const SampleLanes s = across * (c.y - a.y) - down * (c.x - a.x);
      const SampleLanes t = down * (b.x - a.x) - across * (b.y - a.y);
      const SampleLanes depth = a.z + s * (b.z - a.z) + t * (c.z - a.z);
      SampleLanes known;
      std::memcpy(&known, row + kSamplesInPixel * x, sizeof known);
      known =
          ((s >= kSeam) & (t >= kSeam) & (s + t <= 1 - kSeam) & (depth < known)) ? depth : known;
      std::memcpy(row + kSamplesInPixel * x, &known, sizeof known);
    }
  }
}

bool isHidden(const SampleDepths& samples, const ScreenTriangle& triangle) {
  const PixelRect& box = triangle.box;
  const float limit = triangle.nearest - kDepthDoubt;
  for (int y = box.top; y < box.bottom; ++y) {
    const float* row = samples.depths.data() + y * samples.stride;
    for (size_t i = kSamplesInPixel * box.left; i < kSamplesInPixel * box.right; ++i) {
      if (row[i] >= limit) return false;
    }
  }
  return true;
}

}  // namespace

std::optional<std::vector<uint32_t>> visibleTriangles(const Object3d& mesh,
                                                      const PixelRect& bounds) {
  const std::vector<uint32_t>& all = mesh.primitive->indices;
  const size_t count = all.size() / 3;
  if (count < kFewestTrianglesToSift ||
      bounds.area() > std::min(kMostSiftedPixelsPerTriangle * count, kMostSiftedPixels)) {
    return std::nullopt;
  }
  const std::vector<ScreenCorner> corners = screenCorners(mesh, bounds);
  if (corners.empty()) return std::nullopt;

  const PixelSize size = sizeOf(bounds);
  SampleDepths samples(size);
  std::vector<const uint32_t*> facing;
  for (const uint32_t* indices = all.data(); indices != all.data() + all.size(); indices += 3) {
    const ScreenTriangle triangle = screenTriangle(corners.data(), indices, size);
    const auto& [a, b, c, box, nearest] = triangle;
    const float area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    const float doubt = kCornerDoubt * (std::abs(b.x - a.x) + std::abs(b.y - a.y) +
                                        std::abs(c.x - a.x) + std::abs(c.y - a.y));
    const float front = mesh.primitive->material.doubleSided ? std::abs(area)
                        : mesh.mirrored                      ? area
                                                             : -area;
    if (front < -doubt || box.empty()) continue;
    facing.push_back(indices);
    if (front > doubt && box.area() <= kLargestSiftedBox) lowerDepths(samples, triangle, area);
  }

  std::vector<uint32_t> visible;
  visible.reserve(3 * facing.size());
  for (const uint32_t* indices : facing) {
    const ScreenTriangle triangle = screenTriangle(corners.data(), indices, size);
    if (triangle.box.area() <= kLargestSiftedBox && isHidden(samples, triangle)) continue;
    visible.insert(visible.end(), indices, indices + 3);
  }
  return visible;
}

}  // namespace offstage::renderer
