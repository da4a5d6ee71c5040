#include "renderer/fills/paints/paint_material.hpp"

#include "renderer/fills/paints/css_stops.hpp"
#include "renderer/fills/paints/gradient_ramp.hpp"
#include "renderer/fills/paints/gradient_space.hpp"

namespace offstage::renderer {
namespace {

using CssPaint = std::shared_ptr<const protocol::CssGradient>;

// Of the colours from the first stop to the last, which lie apart.
Color meanColorOf(Stops stops) {
  Float4 sum{};
  for (size_t i = 1; i < stops.size(); ++i) {
    const auto weight = static_cast<float>((stops[i].offset - stops[i - 1].offset) /
                                           (stops.back().offset - stops.front().offset) / 2);
    const Float4 from = premultiplied(stops[i - 1].color);
    const Float4 to = premultiplied(stops[i].color);
    for (size_t channel = 0; channel < 4; ++channel) {
      sum[channel] += weight * (from[channel] + to[channel]);
    }
  }
  if (sum[3] <= 0) return {};
  return {sum[0] / sum[3], sum[1] / sum[3], sum[2] / sum[3], std::min(sum[3], 1.F)};
}

// How many frame pixels there are from offset 0 to 1, at most.
double pixelsOf(const GradientSpace& space, const View& view) {
  return space.length * view.transform.largestAxisScale();
}

Material stopsMaterial(PaintContext& context, const GradientSpace& space, Stops stops,
                       const RampRange& range, const View& view) {
  const Affine toDevice = view.transform * space.toLocal;
  const double covered = range.last - range.first;
  if (stops.size() == 1 || !toDevice.invertible() || !(covered > 1e-12)) {
    return {stops.back().color, view};
  }
  const double pixels = covered * pixelsOf(space, view);
  // Repeats that the pixels cannot show would only make false patterns.
  if (range.repeat && pixels < 1) return {meanColorOf(stops), view};

  Material material(kWhite, view);
  material.state.program.fill = space.fill;
  const double span = stops.back().offset - stops.front().offset;
  if (stops.size() == 2 && span > 1e-6 && !range.repeat) {
    material.addMap(toDevice.inverse(), 1 / span, -stops.front().offset / span);
    material.add(premultiplied(stops.front().color));
    material.add(premultiplied(stops.back().color));
  } else {
    material.addMap(toDevice.inverse(), 1 / covered, 0 - range.first / covered);
    addRamp(context, material, stops, range, pixels);
  }
  return material;
}

RampRange periodOf(Stops stops) { return {stops.front().offset, stops.back().offset, true}; }

Material gradientMaterial(PaintContext& context, const protocol::Gradient& gradient, Size box,
                          const View& view) {
  return stopsMaterial(context, spaceOf(gradient, box, view.yUp), gradient.stops,
                       gradient.repeat ? periodOf(gradient.stops) : RampRange{}, view);
}

// From a pixel before the first stop to one after the last, so that both ends hold their colours.
// A stop that is far outside the box, as in "red 9999px", would spread the texels too thin.
RampRange rampRangeOf(Stops stops, const GradientSpace& space, Size box, const View& view) {
  constexpr double kShortestReach = 512;
  double least = 0;
  double most = 1;
  if (space.fill == Fill::Linear) {
    least = -std::max(space.whole, kShortestReach);
    most = space.whole - least;
  } else if (space.fill == Fill::Radial) {
    const Rect around = space.toLocal.inverse().boundsOf(toRect(box).inflated(kShortestReach));
    most = std::hypot(std::max(-around.left, around.right), std::max(-around.top, around.bottom));
  }
  const double pixel = 1 / pixelsOf(space, view);
  return {std::clamp(stops.front().offset, least, most) - pixel,
          std::clamp(stops.back().offset, least, most) + pixel};
}

Material cssMaterial(PaintContext& context, const protocol::CssGradient& gradient, Size box,
                     const View& view) {
  const GradientSpace space = spaceOf(gradient, box, view.yUp);
  const std::vector<protocol::GradientStop> stops =
      plainStopsOf(gradient, space.whole, context.work);
  if (!space.toLocal.invertible()) return {stops.back().color, view};
  return stopsMaterial(context, space, stops,
                       gradient.repeat ? periodOf(stops) : rampRangeOf(stops, space, box, view),
                       view);
}

Material cornersMaterial(const protocol::CornerColors& corners, Size box, const View& view) {
  Material material(kWhite, view);
  material.state.program.fill = Fill::Corners;
  const Affine toLocal = Affine::scaling(std::max(box.width, 1e-6), std::max(box.height, 1e-6));
  material.addMap((view.transform * toLocal).inverse(), 0, 0);
  for (const Color& color : localCorners(corners.colors, view)) {
    material.add(premultiplied(color));
  }
  return material;
}

Material varyingMaterial(PaintContext& context, const protocol::Paint& paint, Size box,
                         const View& view) {
  if (const auto* gradient = std::get_if<protocol::Gradient>(&paint)) {
    return gradientMaterial(context, *gradient, box, view);
  }
  if (const auto* css = std::get_if<CssPaint>(&paint))
    return cssMaterial(context, **css, box, view);
  return cornersMaterial(std::get<protocol::CornerColors>(paint), box, view);
}

}  // namespace

bool isOpaque(const protocol::Paint& paint) {
  if (const auto* color = std::get_if<Color>(&paint)) return color->a == 1;
  if (const auto* gradient = std::get_if<protocol::Gradient>(&paint)) {
    return std::all_of(gradient->stops.begin(), gradient->stops.end(),
                       [](const protocol::GradientStop& stop) { return stop.color.a == 1; });
  }
  if (const auto* css = std::get_if<CssPaint>(&paint)) {
    return std::ranges::all_of((*css)->stops, [](const protocol::CssGradient::Stop& stop) {
      return !stop.color || stop.color->alpha == 1;
    });
  }
  const auto& corners = std::get<protocol::CornerColors>(paint).colors;
  return std::all_of(corners.begin(), corners.end(), [](const Color& c) { return c.a == 1; });
}

Material materialOf(PaintContext& context, const protocol::Paint& paint, Size box,
                    const View& view) {
  if (view.silhouette) return {kWhite, view};
  if (const auto* color = std::get_if<Color>(&paint)) return {*color, view};
  Material material = varyingMaterial(context, paint, box, view);
  material.shortcuts.opaque &= isOpaque(paint);
  return material;
}

}  // namespace offstage::renderer
