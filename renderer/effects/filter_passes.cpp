#include "renderer/effects/filter_passes.hpp"

#include <glm/glm.hpp>

namespace offstage::renderer {
namespace {

using protocol::FilterStep;

// A colour goes to `weights` x colour + `offset`.
struct ColorMap {
  glm::dmat3 weights{1};
  glm::dvec3 offset{0};
};

glm::dmat3 byRows(const glm::dvec3& red, const glm::dvec3& green, const glm::dvec3& blue) {
  return glm::transpose(glm::dmat3(red, green, blue));
}

// The numbers are those of Filter Effects Level 1, which rounds the weights of grey in two ways.
ColorMap colorMapOf(const FilterStep& step) {
  const glm::dvec3 luminance(0.2126, 0.7152, 0.0722);
  const glm::dmat3 toGrey = glm::outerProduct(glm::dvec3(1), glm::dvec3(0.213, 0.715, 0.072));
  const glm::dmat3 same(1);
  const double amount = step.amount;
  const auto towards = [&](const glm::dmat3& end) { return same + (end - same) * amount; };
  switch (step.kind) {
    case FilterStep::Kind::Brightness:
      return {same * amount};
    case FilterStep::Kind::Contrast:
      return {same * amount, glm::dvec3(0.5 - amount / 2)};
    case FilterStep::Kind::Invert:
      return {towards(-same), glm::dvec3(amount)};
    case FilterStep::Kind::Grayscale:
      return {towards(glm::outerProduct(glm::dvec3(1), luminance))};
    case FilterStep::Kind::Sepia:
      return {towards(byRows({0.393, 0.769, 0.189}, {0.349, 0.686, 0.168}, {0.272, 0.534, 0.131}))};
    case FilterStep::Kind::Saturate:
      return {toGrey + (same - toGrey) * amount};
    case FilterStep::Kind::HueRotate: {
      const glm::dmat3 quarterTurn =
          byRows({-0.213, -0.715, 0.928}, {0.143, 0.140, -0.283}, {-0.787, 0.715, 0.072});
      return {toGrey + (same - toGrey) * std::cos(radians(amount)) +
              quarterTurn * std::sin(radians(amount))};
    }
    case FilterStep::Kind::Duotone: {
      const glm::dvec3 dark(step.color.r, step.color.g, step.color.b);
      const glm::dvec3 light(step.light.r, step.light.g, step.light.b);
      return {glm::outerProduct(light - dark, luminance), dark};
    }
    default:
      return {};
  }
}

// Far less than a level.
constexpr double kColorSlack = 1e-6;

bool changesColors(const ColorMap& map) {
  const glm::dmat3 change = map.weights - glm::dmat3(1);
  return glm::length(glm::abs(change[0]) + glm::abs(change[1]) + glm::abs(change[2]) +
                     glm::abs(map.offset)) > kColorSlack;
}

// Whether any colour leaves the range from 0 to 1.
bool needsClamp(const ColorMap& map) {
  glm::dvec3 least = map.offset;
  glm::dvec3 most = map.offset;
  for (int channel = 0; channel < 3; ++channel) {
    least += glm::min(map.weights[channel], 0.0);
    most += glm::max(map.weights[channel], 0.0);
  }
  return std::min({least.r, least.g, least.b}) < -kColorSlack ||
         std::max({most.r, most.g, most.b}) > 1 + kColorSlack;
}

class PassMaker {
 public:
  explicit PassMaker(protocol::Edges edges) : edges_(edges) {}

  void add(const FilterStep& step) {
    if (step.kind == FilterStep::Kind::Blur) return addBlur(2 * step.amount);
    if (step.kind == FilterStep::Kind::DropShadow) return addShadow(step);
    if (step.kind != FilterStep::Kind::Opacity) return addColorMap(colorMapOf(step));
    if (step.amount < 1) lastOrNew<ColorPass>().opacity *= step.amount;
  }

  std::vector<FilterPass> take() { return std::move(passes_); }

 private:
  template <typename Pass>
  Pass& lastOrNew() {
    if (passes_.empty() || !std::holds_alternative<Pass>(passes_.back())) {
      passes_.emplace_back(Pass{});
    }
    return std::get<Pass>(passes_.back());
  }

  // A layer blurs first, and then casts its shadow.
  protocol::LayerEffects& layerWithNoShadow() {
    if (lastOrNew<protocol::LayerEffects>().shadow) passes_.emplace_back(protocol::LayerEffects{});
    return lastOrNew<protocol::LayerEffects>();
  }

  void addBlur(double radius) {
    if (radius == 0) return;
    protocol::LayerEffects& layer = layerWithNoShadow();
    layer.blur = std::hypot(layer.blur, radius);
    layer.edges = edges_;
  }

  void addShadow(const FilterStep& step) {
    if (step.color.a == 0) return;
    layerWithNoShadow().shadow = {step.color, 2 * step.amount, step.offset};
  }

  // CSS clamps after each function, so a map joins the one before only if that needs no clamp.
  void addColorMap(const ColorMap& map) {
    if (!changesColors(map)) return;
    const ColorFilter before = lastOrNew<ColorPass>().filter;
    const bool fuses = before.count > 0 && !needsClamp(last_);
    if (!fuses && before.count == kMostColorMatrices) passes_.emplace_back(ColorPass{});
    last_ = fuses ? ColorMap{map.weights * last_.weights, map.weights * last_.offset + map.offset}
                  : map;
    ColorFilter& filter = lastOrNew<ColorPass>().filter;
    if (!fuses) ++filter.count;
    filter.clamps = filter.count > 1 || needsClamp(last_);
    for (int row = 0; row < 3; ++row) {
      const glm::vec4 terms(glm::transpose(last_.weights)[row], last_.offset[row]);
      filter.matrices[filter.count - 1][row] = {terms[0], terms[1], terms[2], terms[3]};
    }
  }

  protocol::Edges edges_;
  std::vector<FilterPass> passes_;
  ColorMap last_;  // The newest matrix, before it was rounded.
};

}  // namespace

std::vector<FilterPass> passesOf(const protocol::FilterList& filter, protocol::Edges edges) {
  PassMaker maker(edges);
  for (const FilterStep& step : filter) maker.add(step);
  return maker.take();
}

}  // namespace offstage::renderer
