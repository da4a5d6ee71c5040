#include "renderer/svg/css/colors.hpp"
#include "renderer/svg/css/syntax.hpp"
#include "renderer/svg/read/filter_steps.hpp"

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

std::optional<ColorMatrix> matrixOfFunction(const Call& call) {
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

}  // namespace

Filter filterOf(const Rect& region) { return {{Primitive{Drawing{}, {}, region}}}; }

size_t addStep(Filter& filter, const Primitive& like, decltype(Primitive::effect) effect,
               std::vector<size_t> inputs) {
  filter.primitives.push_back({std::move(effect), std::move(inputs), like.region, like.linear});
  return filter.primitives.size() - 1;
}

std::optional<DropShadow> parseShadow(std::string_view text, const Style& style,
                                      const Scope& scope) {
  Color color = style.currentColor;
  std::vector<double> lengths;
  for (const std::string_view word : wordsOf(text)) {
    const std::optional<Color> named = parseCssColor(word, style.currentColor);
    const auto length = named ? std::nullopt : scope.length(word, style, Scope::Axis::X);
    if ((!length && !named) || word.ends_with('%')) return {};
    if (length) lengths.push_back(*length);
    color = named.value_or(color);
  }
  if (lengths.size() == 2) lengths.push_back(0);
  if (lengths.size() != 3 || lengths[2] < 0) return {};
  return DropShadow{{lengths[0], lengths[1]}, {lengths[2], lengths[2]}, color};
}

Rect reachOf(const DropShadow& shadow, const Rect& ink) {
  return ink.united(ink.moved(shadow.offset.x, shadow.offset.y)).inflated(3 * shadow.sigma.x);
}

size_t addShadow(Filter& filter, const Primitive& like, const DropShadow& shadow) {
  // Alpha is the same in either colour space, so no step need convert it.
  const Primitive plain{.region = like.region};
  const Primitive unbounded{.region = filter.primitives.front().region};
  size_t shape = addStep(filter, unbounded, AlphaOnly{}, {like.inputs.front()});
  shape = addStep(filter, unbounded, Blur{shadow.sigma}, {shape});
  shape = addStep(filter, plain, Offset{shadow.offset}, {shape});
  return addStep(filter, plain, Stack{Blend::In},
                 {shape, addStep(filter, plain, Flood{shadow.color}, {})});
}

ColorMatrix saturation(double amount) {
  return matrixOf({{amount, kSameColor}, {1 - amount, kGrey}});
}

ColorMatrix hueRotation(double degrees) {
  const Affine turn = Affine::rotation(degrees);
  return matrixOf({{1 - turn.a, kGrey}, {turn.a, kSameColor}, {turn.b, kQuarterHue}});
}

std::optional<Filter> filterOfFunction(std::string_view text, const Rect& ink, const Style& style,
                                       const Scope& scope) {
  const std::optional<Call> call = asCall(text);
  if (!call) return {};
  std::optional<Filter> filter;
  if (call->name == "drop-shadow") {
    const std::optional<DropShadow> shadow = parseShadow(call->arguments, style, scope);
    if (!shadow) return {};
    const Primitive like{.inputs = {0}, .region = reachOf(*shadow, ink)};
    filter = filterOf(like.region);
    addStep(*filter, like, Stack{}, {addShadow(*filter, like, *shadow), 0});
  } else if (call->name == "blur") {
    const double sigma = call->arguments.empty()
                             ? 0
                             : scope.length(call->arguments, style, Scope::Axis::X).value_or(-1);
    if (sigma < 0 || call->arguments.ends_with('%') || lacksUnit(call->arguments)) return {};
    filter = filterOf(ink);
    addStep(*filter, {.region = ink.inflated(3 * sigma)}, Blur{{sigma, sigma}}, {0});
  } else if (const std::optional<ColorMatrix> matrix = matrixOfFunction(*call)) {
    filter = filterOf(ink);
    addStep(*filter, {.region = ink}, *matrix, {0});
  }
  return filter;
}

}  // namespace offstage::renderer::svg
