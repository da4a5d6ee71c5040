#include <numeric>

#include "renderer/svg/css/colors.hpp"
#include "renderer/svg/css/syntax.hpp"
#include "renderer/svg/read/elements.hpp"

namespace offstage::renderer::svg {
namespace {

std::optional<Paint> paintFrom(std::string_view value, const Style& style, const Rect& box,
                               const Scope& scope) {
  if (isKeyword(value, "none")) return {};
  if (isAmong(value, "context-fill context-stroke")) {
    if (scope.context == nullptr) return {};
    value = (*scope.context)[isKeyword(value, "context-fill") ? Property::Fill : Property::Stroke];
    if (value.starts_with("url")) {
      scope.document.reading.leftOut.add("the placing of a gradient or pattern in a context paint");
    }
    return paintFrom(value, *scope.context, box, scope.apart());
  }
  Scanner scanner(value);
  if (const std::optional<Call> call = takeCall(scanner); call && call->name == "url") {
    const Element* server =
        scope.document.followUrl(value.substr(0, value.size() - scanner.rest().size()));
    std::optional<Paint> paint =
        server != nullptr ? readPaintServer(*server, box, scope) : std::nullopt;
    if (paint) return paint;
    value = scanner.rest();
  }
  const std::optional<Color> color = parseCssColor(value, style.currentColor);
  return color ? std::optional(Paint{*color}) : std::nullopt;
}

std::optional<Paint> paintOf(Property property, Property opacity, const Style& style,
                             const Rect& box, const Scope& scope) {
  std::optional<Paint> paint = paintFrom(style[property], style, box, scope);
  if (paint) paint->color = paint->color.faded(style.opacity(opacity));
  return paint && paint->color.a > 0 ? paint : std::nullopt;
}

void addDashes(Stroke& stroke, const Style& style, const Scope& scope, double scale) {
  if (style.is(Property::StrokeDasharray, "none")) return;
  const LengthBasis basis = scope.basis(style, Scope::Axis::Diagonal);
  const auto lengths = parseLengths(style[Property::StrokeDasharray], basis);
  if (!lengths) return;
  scope.document.reading.charge(100 * static_cast<double>(lengths->size()));
  std::vector<double>& dash = stroke.pen.dash;
  for (size_t round = 0; round <= lengths->size() % 2; ++round) {
    for (const double length : *lengths) dash.push_back(std::max(0.0, length * scale));
  }
  const double period = std::reduce(dash.begin(), dash.end());
  if (!std::isnormal(period)) return dash.clear();
  const double offset = parseLength(style[Property::StrokeDashoffset], basis).value_or(0) * scale;
  stroke.dashOffset = std::fmod(std::fmod(offset, period) + period, period);
}

std::shared_ptr<const Stroke> strokeOf(const Style& style, const Rect& box, const Scope& scope,
                                       double dashScale) {
  const std::optional<Paint> paint =
      paintOf(Property::Stroke, Property::StrokeOpacity, style, box, scope);
  if (!paint) return {};
  Stroke stroke{*paint, {strokeWidthOf(style, scope)}};
  protocol::Pen& pen = stroke.pen;
  if (pen.width <= 0) return {};
  if (style.is(Property::StrokeLinecap, "round")) pen.cap = protocol::Cap::Round;
  if (style.is(Property::StrokeLinecap, "square")) pen.cap = protocol::Cap::Square;
  if (style.is(Property::StrokeLinejoin, "round")) pen.join = protocol::Join::Round;
  if (style.is(Property::StrokeLinejoin, "bevel")) pen.join = protocol::Join::Bevel;
  pen.miterLimit = parseNumber(style[Property::StrokeMiterlimit]).value_or(4);
  stroke.scales = style.is(Property::VectorEffect, "none");
  addDashes(stroke, style, scope, dashScale);
  return std::make_shared<const Stroke>(std::move(stroke));
}

}  // namespace

double strokeWidthOf(const Style& style, const Scope& scope) {
  return scope.length(style[Property::StrokeWidth], style, Scope::Axis::Diagonal).value_or(1);
}

std::array<std::string_view, 3> paintOrderOf(const Style& style) {
  std::array<std::string_view, 3> parts{"fill", "stroke", "markers"};
  auto next = parts.begin();
  for (const std::string_view word : wordsOf(style[Property::PaintOrder])) {
    const auto found = std::find_if(next, parts.end(),
                                    [&](std::string_view part) { return isKeyword(word, part); });
    if (found != parts.end()) std::rotate(next++, found, found + 1);
  }
  return parts;
}

Shape paintedShape(OutlinePtr outline, const Rect& box, const Style& style, const Scope& scope,
                   double dashScale) {
  Shape shape{std::move(outline), Paint{kBlack}};
  if (style.is(scope.clipping ? Property::ClipRule : Property::FillRule, "evenodd")) {
    shape.rule = protocol::FillRule::EvenOdd;
  }
  shape.smooth = !style.is(Property::ShapeRendering, "crispedges optimizespeed");
  if (scope.clipping) return shape;
  shape.fill = paintOf(Property::Fill, Property::FillOpacity, style, box, scope);
  shape.stroke = strokeOf(style, box, scope, dashScale);
  const auto order = paintOrderOf(style);
  shape.strokeFirst = std::ranges::find(order, "stroke") < std::ranges::find(order, "fill");
  return shape;
}

}  // namespace offstage::renderer::svg
