#include "renderer/image/ops/copy_area.hpp"
#include "renderer/svg/draw/filter_plan.hpp"
#include "renderer/svg/draw/pixel_steps.hpp"
#include "renderer/svg/draw/primitives.hpp"

namespace offstage::renderer::svg {
namespace {

// In WorkMeter's units, for a pixel.
constexpr double kFilterPageWork = 2;
constexpr double kConversionWork = 3;
constexpr double kPlacedImageWork = 3;
// The surfaces that librsvg holds apart from the named results.
constexpr double kScratchSurfaces = 6;

Raster drawnPrimitive(Job& job, const Filtered& filtered, size_t target, const View& view);

Raster drawnSmaller(Job& job, const Filtered& filtered, size_t index, Vec2 shrink,
                    const View& view) {
  const Affine down = Affine::scaling(1 / shrink.x, 1 / shrink.y);
  const View small{down * view.toDevice, roundOut(down.boundsOf(toRect(view.visible)).inflated(1)),
                   down.applyToVector(view.penScale)};
  if (!isUsable(small.toDevice)) return {};
  Raster raster = drawnPrimitive(job, filtered, index, small);
  raster.toDevice = down.inverse() * raster.toDevice;
  return raster;
}

Raster drawnMorphology(Job& job, const Filtered& filtered, const Primitive& primitive,
                       const View& view) {
  const auto& morphology = std::get<Morphology>(primitive.effect);
  const Vec2 radius = radiusOf(morphology, primitive, view);
  const PixelSize reach{static_cast<int>(radius.x), static_cast<int>(radius.y)};
  const PixelRect& area = view.visible;
  const PixelRect read{area.left - reach.width, area.top - reach.height, area.right + reach.width,
                       area.bottom + reach.height};
  Raster raster = drawnPrimitive(job, filtered, primitive.inputs[0], view.showing(read));
  if (raster.area != read || raster.toDevice != Affine{}) {
    Page page(job, read);
    write(page, std::move(raster), read);
    raster = {std::move(page).finish(), read};
  }
  spreadExtremes(job, raster, reach, morphology.grows);
  if (job.isDryRun()) return {{}, area};
  return {copyOfArea(raster.pixels, area.moved(-area.left, -area.top)), area};
}

Raster drawnStep(Job& job, const Filtered& filtered, size_t index, const FilterPlan::Step& step,
                 const View& whole) {
  const Primitive& primitive = filtered.filter->primitives[index];
  const View view = whole.showing(step.area);
  if (step.shrink) return drawnSmaller(job, filtered, index, *step.shrink, view);
  if (const auto* drawing = std::get_if<Drawing>(&primitive.effect))
    return drawnApart(job, drawing->node, view);
  const auto* offset = std::get_if<Offset>(&primitive.effect);
  if (offset == nullptr) return drawnMorphology(job, filtered, primitive, view);
  Raster raster = drawnPrimitive(job, filtered, primitive.inputs[0], view.showing(step.inputs));
  raster.toDevice = Affine::translation(view.toDevice.applyToVector(offset->by)) * raster.toDevice;
  return raster;
}

// Writes a filter that works out only the pixels in its plan.
class FilterWriter {
 public:
  FilterWriter(Page& page, const Filtered& filtered, FilterPlan plan, const View& view)
      : page_(page),
        filtered_(filtered),
        plan_(std::move(plan)),
        view_(view),
        names_(plan_.steps.size(), "nothing") {}

  void write() && {
    page_.write(
        R"(<filter id="f" filterUnits="userSpaceOnUse" {}><feFlood flood-opacity="0" result="nothing" {}/>)",
        regionOf(plan_.page), regionOf(PixelRect::fromSize(plan_.page.left, plan_.page.top, 1, 1)));
    page_.opened("filter");
    for (size_t index = 0; index < plan_.steps.size(); ++index) {
      if (!plan_.steps[index].area.empty()) add(index);
    }
    if (names_.back() == "SourceAlpha") cut(names_.back(), "last", plan_.steps.back().area);
    page_.close();
    const double bytes = 4 * plan_.page.area() * (kScratchSurfaces + nameCount_);
    page_.job().charge(kFilterPageWork * plan_.page.area());
    page_.job().hold(bytes);
    page_.write(R"x(<g filter="url(#f)" transform="{}"><g transform="{}">)x",
                textOf(view_.toDevice), textOf(view_.toDevice.inverse()));
    page_.opened("g");
    page_.opened("g");
    if (const PixelRect& area = plan_.steps[0].area; !area.empty())
      svg::write(page_, filtered_.child, view_.showing(area));
    page_.close();
    page_.close();
    page_.job().hold(-bytes);
  }

 private:
  // Just inside the pixels, by more than a float's error: librsvg 2.54 rounds outwards, and 2.60
  // fades what a region cuts off a pixel.
  std::string regionOf(const PixelRect& pixels) const {
    const Rect r = toRect(pixels).moved(-view_.toDevice.e, -view_.toDevice.f);
    const double largest = std::max({-r.left, -r.top, r.right, r.bottom, std::abs(view_.toDevice.e),
                                     std::abs(view_.toDevice.f)});
    const double inset = std::min(0.01, 1e-4 + 4e-7 * largest);
    return attributesOf(view_.toDevice.inverse().boundsOf(toRect(pixels).inflated(-inset)));
  }

  // librsvg keeps every named result, so a name is used again once nothing needs it.
  std::string freeName() {
    if (freeNames_.empty()) return fmt::format("r{}", ++nameCount_);
    std::string name = std::move(freeNames_.back());
    freeNames_.pop_back();
    return name;
  }

  void add(size_t index) {
    const std::vector<Primitive>& primitives = filtered_.filter->primitives;
    const Primitive& primitive = primitives[index];
    const FilterPlan::Step& step = plan_.steps[index];
    const bool isAlpha =
        std::holds_alternative<AlphaOnly>(primitive.effect) && primitive.inputs[0] == 0;
    if (index == 0 || isAlpha) {
      names_[index] = isAlpha ? "SourceAlpha" : "SourceGraphic";
      return;
    }
    if (step.apart) return addRaster(index);
    const bool isTile = std::holds_alternative<Tile>(primitive.effect);
    const PixelRect area = isTile ? step.area : step.area.united(step.inputs);
    PrimitiveLinks links{.result = names_[index] = freeName(), .pixels = area.area()};
    links.placing =
        fmt::format(R"({} color-interpolation-filters="{}" result="{}")", regionOf(area),
                    primitive.linear ? "linearRGB" : "sRGB", links.result);
    for (const size_t input : primitive.inputs) {
      links.inputs.push_back(names_[input]);
      if (primitive.linear != primitives[input].linear)
        page_.job().charge(kConversionWork * plan_.page.area());
      if (--plan_.steps[input].readers == 0 && names_[input].starts_with('r'))
        freeNames_.push_back(names_[input]);
    }
    if (primitive.linear && index + 1 == plan_.steps.size())
      page_.job().charge(kConversionWork * area.area());
    if (isTile) cutTile(links, step.inputs);
    writePrimitive(page_, primitive, links, view_);
    if (!pixelsOf(primitive, view_).contains(area)) cut(links.result, links.result, step.area);
  }

  void cut(std::string_view input, std::string_view result, const PixelRect& pixels) {
    page_.count(1);
    page_.job().charge(kFilterPageWork * plan_.page.area());
    page_.write(R"(<feOffset in="{}" result="{}" {}/>)", input, result, regionOf(pixels));
  }

  // An feTile repeats the region that its input was given here. librsvg aborts if that is empty.
  void cutTile(PrimitiveLinks& links, const PixelRect& tile) {
    if (tile.empty()) {
      links.inputs = {"nothing"};
      return;
    }
    cut(links.inputs[0], links.result, tile);
    links.inputs = {links.result};
  }

  void addRaster(size_t index) {
    const FilterPlan::Step& step = plan_.steps[index];
    Raster raster = drawnStep(page_.job(), filtered_, index, step, view_);
    names_[index] = freeName();
    page_.job().charge(kPlacedImageWork * step.area.area() + plan_.page.area());
    if (raster.area.empty())
      return page_.write(R"(<feOffset in="nothing" result="{}"/>)", names_[index]);
    const Rect rect = (view_.toDevice.inverse() * raster.toDevice).boundsOf(toRect(raster.area));
    page_.write(R"(<feImage preserveAspectRatio="none" result="{}" {} href="{}"/>)", names_[index],
                attributesOf(rect), uriOf(page_, std::move(raster)));
  }

  Page& page_;
  const Filtered& filtered_;
  FilterPlan plan_;
  const View& view_;
  std::vector<std::string> names_;
  std::vector<std::string> freeNames_;
  int nameCount_ = 0;
};

// The view only scales and moves.
Raster drawnPrimitive(Job& job, const Filtered& filtered, size_t target, const View& view) {
  FilterPlan plan(*filtered.filter, target, view, job);
  const FilterPlan::Step last = plan.steps.back();
  if (last.area.empty()) return {};
  if (last.apart) return drawnStep(job, filtered, target, last, view);
  if (target == 0) return drawnApart(job, filtered.child, view.showing(last.area));
  const PixelRect whole = plan.page;
  Page page(job, whole);
  FilterWriter(page, filtered, std::move(plan), view).write();
  Raster raster{std::move(page).finish(), last.area};
  if (!job.isDryRun() && whole != last.area)
    raster.pixels = copyOfArea(raster.pixels, last.area.moved(-whole.left, -whole.top));
  return raster;
}

}  // namespace

// A filter works along its node's own axes, which librsvg follows only if they are the device's. So
// any turn, slant or mirror is applied to the result.
Raster drawnFilter(Job& job, const Filtered& filtered, const View& view) {
  const Affine& m = view.toDevice;
  View inner{m, view.visible, view.penScale};
  Affine rest;
  if (m.b != 0 || m.c != 0 || m.a < 0 || m.d < 0) {
    inner.toDevice = Affine::scaling(m.axisScales().x, m.axisScales().y);
    rest = m * inner.toDevice.inverse();
    inner.visible = roundOut(rest.inverse().boundsOf(toRect(view.visible)).inflated(1));
  }
  Raster raster = drawnPrimitive(job, filtered, filtered.filter->primitives.size() - 1, inner);
  raster.toDevice = rest * raster.toDevice;
  return raster;
}

}  // namespace offstage::renderer::svg
