#include "renderer/svg/read/color_matrices.hpp"

#include "renderer/svg/css/numbers.hpp"

namespace offstage::renderer::svg {
namespace {

using ColorRows = std::array<double, 9>;

constexpr ColorRows kSameColor{1, 0, 0, 0, 1, 0, 0, 0, 1};
// These three are from the Filter Effects specification.
constexpr ColorRows kGrey{0.213, 0.715, 0.072, 0.213, 0.715, 0.072, 0.213, 0.715, 0.072};
constexpr ColorRows kSepia{0.393, 0.769, 0.189, 0.349, 0.686, 0.168, 0.272, 0.534, 0.131};
constexpr ColorRows kQuarterHue{-0.213, -0.715, 0.928, 0.143, 0.140, -0.283, -0.787, 0.715, 0.072};

// A sum of weighted rows, with `lift` added to each colour.
ColorMatrix matrixOf(std::initializer_list<std::pair<double, ColorRows>> terms, double lift = 0) {
  ColorMatrix matrix{};
  for (const auto& [weight, rows] : terms) {
    for (size_t i = 0; i < rows.size(); ++i)
      matrix.rows[i / 3 * 5 + i % 3] += static_cast<float>(weight * rows[i]);
  }
  matrix.rows[4] = matrix.rows[9] = matrix.rows[14] = static_cast<float>(lift);
  matrix.rows[18] = 1;
  return matrix;
}

ColorMatrix saturation(double amount) {
  return matrixOf({{amount, kSameColor}, {1 - amount, kGrey}});
}

ColorMatrix hueRotation(double degrees) {
  const Affine turn = Affine::rotation(degrees);
  return matrixOf({{1 - turn.a, kGrey}, {turn.a, kSameColor}, {turn.b, kQuarterHue}});
}

}  // namespace

ColorMatrix colorMatrixOf(const Element& element) {
  const std::string_view type = element["type"];
  const std::vector<double> values = leadingNumbers(element["values"]);
  if (type == "saturate") return saturation(values.size() == 1 ? values[0] : 1);
  if (type == "hueRotate") return hueRotation(values.size() == 1 ? values[0] : 0);
  if (type == "luminanceToAlpha") {
    return {{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.2125F, 0.7154F, 0.0721F, 0, 0}};
  }
  ColorMatrix matrix = saturation(1);
  if (values.size() == matrix.rows.size()) std::ranges::copy(values, matrix.rows.begin());
  return matrix;
}

std::optional<ColorMatrix> colorMatrixOf(const Call& call) {
  if (call.name == "hue-rotate") {
    const std::optional<double> angle = call.arguments.empty() ? 0 : parseAngle(call.arguments);
    return angle && !lacksUnit(call.arguments) ? std::optional(hueRotation(*angle)) : std::nullopt;
  }
  const double amount = call.arguments.empty() ? 1 : parseNumber(call.arguments).value_or(-1);
  if (amount < 0) return {};
  const double share = std::min(amount, 1.0);
  if (call.name == "saturate") return saturation(amount);
  if (call.name == "grayscale") return saturation(1 - share);
  if (call.name == "sepia") return matrixOf({{share, kSepia}, {1 - share, kSameColor}});
  if (call.name == "brightness") return matrixOf({{amount, kSameColor}});
  if (call.name == "contrast") return matrixOf({{amount, kSameColor}}, (1 - amount) / 2);
  if (call.name == "invert") return matrixOf({{1 - 2 * share, kSameColor}}, share);
  if (call.name != "opacity") return {};
  ColorMatrix matrix = saturation(1);
  matrix.rows[18] = static_cast<float>(share);
  return matrix;
}

}  // namespace offstage::renderer::svg
