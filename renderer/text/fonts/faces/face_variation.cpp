#include "renderer/text/fonts/faces/face_variation.hpp"

#include <algorithm>

namespace offstage::renderer {
namespace {

constexpr float kSlantDegrees = -14;  // As in browsers.

float axisValue(const hb_ot_var_axis_info_t& axis, const FaceVariation& variation) {
  float value = axis.default_value;
  if (axis.tag == HB_OT_TAG_VAR_AXIS_WEIGHT) value = static_cast<float>(variation.weight);
  if (axis.tag == HB_OT_TAG_VAR_AXIS_ITALIC && variation.italic) value = 1;
  if (axis.tag == HB_OT_TAG_VAR_AXIS_SLANT && variation.italic) value = kSlantDegrees;
  const auto given = std::ranges::find(variation.axes, axis.tag, &hb_variation_t::tag);
  if (given != variation.axes.end()) value = given->value;
  return std::max(axis.min_value, std::min(value, axis.max_value));
}

}  // namespace

Digest digestOfFace(const Font& font, const FaceVariation& variation) {
  return digestOf(font.digest, variation.weight, variation.italic, variation.embolden,
                  variation.skew, digestOfVector(variation.axes));
}

std::vector<float> designCoordinatesOf(const Font& font, const FaceVariation& variation) {
  std::vector<float> values;
  values.reserve(font.axes.size());
  for (const hb_ot_var_axis_info_t& axis : font.axes) values.push_back(axisValue(axis, variation));
  return values;
}

}  // namespace offstage::renderer
