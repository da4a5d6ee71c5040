#include "renderer/queue/color_filter.hpp"

#include <algorithm>
#include <span>

namespace offstage::renderer {

Color ColorFilter::apply(const Color& color) const {
  Color result = color;
  const auto channel = [&](const Float4& row) {
    return std::clamp(row[0] * result.r + row[1] * result.g + row[2] * result.b + row[3], 0.F, 1.F);
  };
  for (const ColorMatrix& matrix : std::span(matrices).first(count)) {
    result = {channel(matrix[0]), channel(matrix[1]), channel(matrix[2]), color.a};
  }
  return result;
}

ColorFilter ColorFilter::after(const Color& color) const {
  ColorFilter result = *this;
  for (Float4& row : result.matrices[0]) {
    row = {row[0] * color.r, row[1] * color.g, row[2] * color.b, row[3]};
  }
  return result;
}

}  // namespace offstage::renderer
