#include "renderer/svg/css/syntax.hpp"
#include "renderer/svg/read/elements.hpp"

namespace offstage::renderer::svg {

std::optional<Rect> viewBoxOf(std::string_view text) {
  const std::vector<double> v = leadingNumbers(text);
  if (v.size() != 4 || v[2] < 0 || v[3] < 0) return {};
  return Rect::fromSize(v[0], v[1], v[2], v[3]);
}

std::optional<Viewport> fitViewBox(const std::optional<Rect>& viewBox, const Rect& rect,
                                   std::string_view preserveAspectRatio) {
  if (rect.empty() || (viewBox && viewBox->empty())) return {};
  if (!viewBox)
    return Viewport{Affine::translation({rect.left, rect.top}), {rect.width(), rect.height()}};
  const auto has = [&](const char* word) {
    return preserveAspectRatio.find(word) != std::string_view::npos;
  };
  Rect to = rect;
  if (!has("none")) {
    const double across = rect.width() / viewBox->width();
    const double down = rect.height() / viewBox->height();
    const double scale = has("slice") ? std::max(across, down) : std::min(across, down);
    const Size size{viewBox->width() * scale, viewBox->height() * scale};
    const double x = has("xMin") ? 0 : has("xMax") ? 1 : 0.5;
    const double y = has("YMin") ? 0 : has("YMax") ? 1 : 0.5;
    to = Rect::fromSize(rect.left + x * (rect.width() - size.width),
                        rect.top + y * (rect.height() - size.height), size.width, size.height);
  }
  return Viewport{Affine::between(*viewBox, to), {viewBox->width(), viewBox->height()}};
}

Affine fromUnitsOf(const Rect& box) { return Affine::between({0, 0, 1, 1}, box); }

std::optional<Rect> regionOf(const std::function<std::string_view(std::string_view)>& attribute,
                             bool ofBox, const std::optional<Rect>& box, const Style& style,
                             const Scope& scope) {
  if (ofBox && (!box || box->empty())) return {};
  Scope units = scope;
  if (ofBox) units.viewport = {1, 1};
  const auto length = [&](const char* name, Scope::Axis axis) {
    return units.length(attribute(name), style, axis).value_or(0);
  };
  const Rect rect =
      Rect::fromSize(length("x", Scope::Axis::X), length("y", Scope::Axis::Y),
                     length("width", Scope::Axis::X), length("height", Scope::Axis::Y));
  if (rect.empty()) return {};
  return ofBox ? fromUnitsOf(*box).boundsOf(rect) : rect;
}

std::optional<Rect> effectRegionOf(const Element& effect, std::string_view unitsName,
                                   const std::optional<Rect>& box, const Scope& scope) {
  const auto attribute = [&](std::string_view name) {
    const std::string_view otherwise = name == "x" || name == "y" ? "-10%" : "120%";
    return parseLength(effect[name]) ? effect[name] : otherwise;
  };
  return regionOf(attribute, effect[unitsName] != "userSpaceOnUse", box,
                  scope.document.styler.styleInPlace(effect), scope);
}

}  // namespace offstage::renderer::svg
