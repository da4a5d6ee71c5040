#include "renderer/svg/draw/filter_plan.hpp"

namespace offstage::renderer::svg {
namespace {

constexpr double kPlanningWork = 50;

// Which pixels of its inputs a primitive reads for `area`.
PixelRect pixelsRead(const Primitive& primitive, const PixelRect& area, const View& view) {
  const auto inPixels = [&](Vec2 lengths) { return view.toDevice.applyToVector(lengths); };
  Vec2 reach;
  Vec2 by;
  if (const auto* blur = std::get_if<Blur>(&primitive.effect)) reach = inPixels(blur->sigma) * 3;
  if (const auto* morphology = std::get_if<Morphology>(&primitive.effect))
    reach = radiusOf(*morphology, primitive, view);
  if (const auto* offset = std::get_if<Offset>(&primitive.effect)) by = inPixels(offset->by);
  if (const auto* other = std::get_if<OtherEffect>(&primitive.effect)) {
    reach = inPixels({other->reach, other->reach}) + Vec2{1, 1} * other->reachInPixels;
  }
  const Rect from = toRect(area).moved(-by.x, -by.y);
  return roundOut(
      {from.left - reach.x, from.top - reach.y, from.right + reach.x, from.bottom + reach.y});
}

// To the nearest pixel, since an error in its size adds up from tile to tile.
PixelRect tileOf(const Primitive& input, const View& view) {
  const PixelRect pixels = pixelsOf(input, view);
  if (pixels.empty()) return {};
  const Rect exact = view.toDevice.boundsOf(input.region);
  return pixels.intersected(
      roundOut(Rect::fromSize(pixels.left, pixels.top, std::max(1.0, std::round(exact.width())),
                              std::max(1.0, std::round(exact.height())))));
}

// A wide blur looks the same when it is made smaller, and librsvg cannot make a very wide one.
std::optional<Vec2> shrinkOf(Vec2 sigma, const PixelRect& inputs) {
  constexpr double kFewPixels = 512 * 512;
  constexpr double kWidestSigma = 250;
  constexpr double kShrunkSigma = 16;
  if (inputs.area() <= kFewPixels && std::max(sigma.x, sigma.y) <= kWidestSigma) return {};
  const Vec2 shrink{std::max(1.0, std::floor(sigma.x / kShrunkSigma)),
                    std::max(1.0, std::floor(sigma.y / kShrunkSigma))};
  return shrink == Vec2{1, 1} ? std::nullopt : std::optional(shrink);
}

// A long offset would otherwise need a page that spans it.
bool isBetterApart(const Primitive& primitive, const FilterPlan::Step& step) {
  constexpr double kSparePixels = 512 * 512;
  if (!std::holds_alternative<Offset>(primitive.effect)) {
    return std::holds_alternative<Morphology>(primitive.effect) ||
           std::holds_alternative<Drawing>(primitive.effect);
  }
  return step.area.united(step.inputs).area() > 4 * step.area.area() + kSparePixels;
}

}  // namespace

PixelRect pixelsOf(const Primitive& primitive, const View& view) {
  if (primitive.region.empty()) return {};
  return roundOut(view.toDevice.boundsOf(primitive.region).inflated(-1e-6));
}

Vec2 radiusOf(const Morphology& morphology, const Primitive& primitive, const View& view) {
  constexpr double kLargestRadius = 256;  // As in Chromium.
  const Vec2 radius = view.toDevice.applyToVector(morphology.radius);
  const PixelRect region = pixelsOf(primitive, view);
  return {std::min({std::round(radius.x), 1.0 * region.width(), kLargestRadius}),
          std::min({std::round(radius.y), 1.0 * region.height(), kLargestRadius})};
}

FilterPlan::FilterPlan(const Filter& filter, size_t target, const View& view, Job& job)
    : steps(target + 1) {
  job.charge(kPlanningWork * static_cast<double>(steps.size()));
  const auto regionOf = [&](size_t index) { return pixelsOf(filter.primitives[index], view); };
  steps[target].area = view.visible.intersected(regionOf(target));
  for (size_t index = target + 1; index-- > 0;) {
    Step& step = steps[index];
    if (step.area.empty()) continue;
    page = page.united(step.area);
    const Primitive& primitive = filter.primitives[index];
    // As in Chromium, a region cuts what a primitive gives, and not what it reads.
    PixelRect readable = regionOf(index);
    job.charge(kPlanningWork * static_cast<double>(primitive.inputs.size()));
    for (const size_t input : primitive.inputs) readable = readable.united(regionOf(input));
    step.inputs = pixelsRead(primitive, step.area, view).intersected(readable);
    if (std::holds_alternative<Tile>(primitive.effect))
      step.inputs = tileOf(filter.primitives[primitive.inputs[0]], view);
    if (const auto* blur = std::get_if<Blur>(&primitive.effect)) {
      step.shrink = shrinkOf(view.toDevice.applyToVector(blur->sigma), step.inputs);
    }
    step.apart = step.shrink || (index > 0 && isBetterApart(primitive, step));
    if (step.apart) continue;
    page = page.united(step.inputs);
    for (const size_t input : primitive.inputs) {
      steps[input].area = steps[input].area.united(step.inputs.intersected(regionOf(input)));
      ++steps[input].readers;
    }
  }
}

}  // namespace offstage::renderer::svg
