#include "renderer/fills/meshes/ground.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <limits>

namespace offstage::renderer {
namespace {

constexpr std::string_view kCastingShadow = "casting a mesh's shadow";

glm::dvec3 movedPoint(const glm::dmat4& transform, const std::array<float, 3>& point) {
  return transform * glm::dvec4(point[0], point[1], point[2], 1);
}

class GroundFinder {
 public:
  GroundFinder() { farthest_.fill(-std::numeric_limits<double>::infinity()); }

  void add(const glm::dvec3& point) {
    low_ = glm::min(low_, point);
    high_ = glm::max(high_, point);
    constexpr std::array<Vec2, 8> kWays{
        {{1, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 1}, {-1, 2}, {-1, 1}, {-2, 1}}};
    for (size_t i = 0; i < kWays.size(); ++i) {
      const double along = point.x * kWays[i].x + point.z * kWays[i].y;
      keepIfFarthest(i, along, point);
      keepIfFarthest(i + kWays.size(), -along, point);
    }
  }

  Ground finish() const {
    const glm::dvec3 sides = high_ - low_;
    return {low_.y,
            std::max({sides.x, sides.y, sides.z}),
            {low_.x, low_.z, high_.x, high_.z},
            outline_};
  }

 private:
  void keepIfFarthest(size_t way, double along, const glm::dvec3& point) {
    if (along <= farthest_[way]) return;
    farthest_[way] = along;
    outline_[way] = {point.x, point.z};
  }

  glm::dvec3 low_{std::numeric_limits<double>::infinity()};
  glm::dvec3 high_ = -low_;
  std::array<double, 16> farthest_{};
  std::array<Vec2, 16> outline_;
};

class HeightRasterizer {
 public:
  explicit HeightRasterizer(PixelSize size)
      : grid{size, std::vector(size.area(), std::numeric_limits<float>::infinity())} {}

  void addPoint(const glm::vec3& point) {
    const bool inside =
        point.x >= 0 && point.z >= 0 && point.x < grid.size.width && point.z < grid.size.height;
    if (inside) lower(static_cast<int>(point.x), static_cast<int>(point.z), point.y);
  }

  // Its corners have been added as points.
  void addTriangle(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, WorkMeter& work) {
    const glm::vec3 low = glm::min(a, glm::min(b, c));
    const glm::vec3 high = glm::max(a, glm::max(b, c));
    if (high.x - low.x < 1 && high.z - low.z < 1) return;
    const PixelRect cells = roundOut({low.x, low.z, high.x + 1e-3, high.z + 1e-3})
                                .intersected({0, 0, grid.size.width, grid.size.height});
    if (cells.empty()) return;
    const int steps = std::max(cells.width(), cells.height());
    work.charge(cells.area() / 2 + 3 * steps, kCastingShadow);
    for (int i = 1; i < steps; ++i) {
      const float part = 1.F * i / steps;
      addPoint(a + (b - a) * part);
      addPoint(b + (c - b) * part);
      addPoint(c + (a - c) * part);
    }
    if (std::min(cells.width(), cells.height()) > 2) addInside(a, b - a, c - a, cells);
  }

  GroundGrid grid;

 private:
  void lower(int x, int y, float height) {
    float& known = grid.row(y)[x];
    known = std::min(known, height);
  }

  void addInside(const glm::vec3& corner, const glm::vec3& first, const glm::vec3& second,
                 const PixelRect& cells) {
    const float area = first.x * second.z - first.z * second.x;
    if (std::abs(area) < 1e-3F) return;
    for (int y = cells.top; y < cells.bottom; ++y) {
      const float down = (y + 0.5F - corner.z) / area;
      for (int x = cells.left; x < cells.right; ++x) {
        const float across = (x + 0.5F - corner.x) / area;
        const float s = across * second.z - down * second.x;
        const float t = down * first.x - across * first.z;
        if (s >= 0 && t >= 0 && s + t <= 1) lower(x, y, corner.y + s * first.y + t * second.y);
      }
    }
  }
};

}  // namespace

Ground groundUnder(const Model& model, const glm::dmat4& toWorld, WorkMeter& work) {
  constexpr double kWorkPerPoint = 6;
  GroundFinder finder;
  if (model.reach) {
    work.charge(kWorkPerPoint * model.reach->size(), kCastingShadow);
    for (const auto& point : *model.reach) finder.add(movedPoint(toWorld, point));
    return finder.finish();
  }
  for (const ModelPart& part : model.parts) {
    const glm::dmat4 partToWorld = toWorld * glm::make_mat4(part.transform.data());
    work.charge(kWorkPerPoint * part.primitive->vertices.size(), kCastingShadow);
    for (const MeshVertex& vertex : part.primitive->vertices) {
      finder.add(movedPoint(partToWorld, vertex.position));
    }
  }
  return finder.finish();
}

GroundGrid lowestHeights(const Model& model, const glm::dmat4& toGrid, PixelSize size,
                         WorkMeter& work) {
  HeightRasterizer rasterizer(size);
  std::vector<glm::vec3> points;
  for (const ModelPart& part : model.parts) {
    const Primitive& primitive = *part.primitive;
    const glm::dmat4 partToGrid = toGrid * glm::make_mat4(part.transform.data());
    work.charge(3.0 * primitive.vertices.size() + primitive.indices.size(), kCastingShadow);
    points.clear();
    for (const MeshVertex& vertex : primitive.vertices) {
      rasterizer.addPoint(points.emplace_back(movedPoint(partToGrid, vertex.position)));
    }
    const std::vector<uint32_t>& indices = primitive.indices;
    for (size_t i = 0; i < indices.size(); i += 3) {
      rasterizer.addTriangle(points[indices[i]], points[indices[i + 1]], points[indices[i + 2]],
                             work);
    }
  }
  return std::move(rasterizer.grid);
}

}  // namespace offstage::renderer
