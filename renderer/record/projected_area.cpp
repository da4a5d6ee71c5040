#include "renderer/record/projected_area.hpp"

#include <bit>
#include <glm/gtc/type_ptr.hpp>

namespace offstage::renderer {
namespace {

class AreaSum {
 public:
  struct Corner {
    glm::dvec4 device;
    Vec2 pixel;
    unsigned outside = 0;  // A bit for each side of the frustum that it lies beyond.
  };

  explicit AreaSum(const Rect& clip) : clip_(clip) {}

  Corner cornerAt(const glm::dvec4& device) const {
    Corner corner{device, Vec2{device.x, device.y} * (1 / device.w)};
    unsigned bit = 1;
    for (const double distance : distancesOf(device)) {
      if (distance < 0) corner.outside |= bit;
      bit <<= 1;
    }
    return corner;
  }

  void add(const Corner& a, const Corner& b, const Corner& c) {
    if ((a.outside & b.outside & c.outside) != 0) return;
    const unsigned crossed = a.outside | b.outside | c.outside;
    const double twice = crossed == 0
                             ? (b.pixel - a.pixel).cross(c.pixel - a.pixel)
                             : twiceAreaInside({{a.device, b.device, c.device}, 3}, crossed);
    // y points down, so what is counter-clockwise has a negative area.
    if (std::isfinite(twice)) (twice < 0 ? area_.front : area_.back) += std::abs(twice) / 2;
  }

  const ProjectedArea& area() const { return area_; }

 private:
  struct Outline {
    std::array<glm::dvec4, 10> points;  // Each side that cuts a triangle adds one.
    size_t count = 0;
  };

  std::array<double, 6> distancesOf(const glm::dvec4& p) const {
    return {p.z + p.w,
            p.w - p.z,
            p.x - clip_.left * p.w,
            clip_.right * p.w - p.x,
            p.y - clip_.top * p.w,
            clip_.bottom * p.w - p.y};
  }

  Outline cut(const Outline& outline, int side) const {
    Outline kept;
    for (size_t i = 0; i < outline.count && kept.count + 2 <= kept.points.size(); ++i) {
      const glm::dvec4& from = outline.points[i];
      const glm::dvec4& to = outline.points[(i + 1) % outline.count];
      const double before = distancesOf(from)[side];
      const double after = distancesOf(to)[side];
      if (before >= 0) kept.points[kept.count++] = from;
      if (before * after < 0) {
        kept.points[kept.count++] = from + (to - from) * (before / (before - after));
      }
    }
    return kept;
  }

  double twiceAreaInside(Outline outline, unsigned sides) const {
    for (; sides != 0; sides &= sides - 1) outline = cut(outline, std::countr_zero(sides));
    const auto pixel = [&](size_t i) {
      const glm::dvec4& p = outline.points[i];
      return Vec2{p.x / p.w, p.y / p.w};
    };
    double twice = 0;
    for (size_t i = 2; i < outline.count; ++i) {
      twice += (pixel(i - 1) - pixel(0)).cross(pixel(i) - pixel(0));
    }
    return twice;
  }

  Rect clip_;
  ProjectedArea area_;
};

}  // namespace

ProjectedArea projectedArea(const Primitive& primitive, const glm::dmat4& toDevice,
                            const Rect& clip) {
  AreaSum sum(clip);
  std::vector<AreaSum::Corner> corners;
  corners.reserve(primitive.vertices.size());
  for (const MeshVertex& vertex : primitive.vertices) {
    corners.push_back(
        sum.cornerAt(toDevice * glm::dvec4(glm::make_vec3(vertex.position.data()), 1)));
  }
  const std::vector<uint32_t>& indices = primitive.indices;
  for (size_t i = 0; i < indices.size(); i += 3) {
    sum.add(corners[indices[i]], corners[indices[i + 1]], corners[indices[i + 2]]);
  }
  return sum.area();
}

double projectedSquareArea(const glm::dmat4& toDevice, const Rect& clip) {
  AreaSum sum(clip);
  const auto at = [&](double x, double y) {
    return sum.cornerAt(toDevice * glm::dvec4(x, y, 0, 1));
  };
  sum.add(at(0, 0), at(1, 0), at(1, 1));
  sum.add(at(0, 0), at(1, 1), at(0, 1));
  return sum.area().both();
}

}  // namespace offstage::renderer
