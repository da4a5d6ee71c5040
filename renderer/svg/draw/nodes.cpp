#include "renderer/path/figure.hpp"
#include "renderer/svg/draw/path_work.hpp"
#include "renderer/svg/draw/writers.hpp"

namespace offstage::renderer::svg {
namespace {

// In WorkMeter's units. librsvg makes each layer as large as the page.
constexpr double kNodeWork = 30;
constexpr double kRasterWork = 60'000;
constexpr double kLayerPagePixelWork = 0.15;
constexpr double kLayerPixelWork = 0.4;
constexpr double kBlendPixelWork = 5;
constexpr double kMaskPagePixelWork = 2.5;

// librsvg 2.60 refuses 50 levels, and a shape inside a pattern takes several.
constexpr size_t kDeepestPage = 12;

// A shape of a clip, in the device's space.
struct ClipShape {
  const Shape* shape;
  Affine toDevice;
};

// False if a clipPath would not do: librsvg joins its shapes into one path, under one rule.
bool gatherClip(const NodePtr& node, const Affine& toDevice, std::vector<ClipShape>& shapes) {
  constexpr size_t kMostShapes = 64;
  if (!node || node->ink.empty()) return true;
  if (const Group* group = std::get_if<Group>(&node->content)) {
    return group->children.size() <= kMostShapes &&
           std::ranges::all_of(group->children, [&](const NodePtr& child) {
             return gatherClip(child, toDevice * group->transform, shapes);
           });
  }
  const Shape* shape = std::get_if<Shape>(&node->content);
  if (shape == nullptr || shapes.size() == kMostShapes || !isUsable(toDevice)) return false;
  const Rect bounds = toDevice.boundsOf(shape->outline->bounds);
  const auto clashes = [&](const ClipShape& other) {
    return other.shape->rule != shape->rule ||
           other.toDevice.boundsOf(other.shape->outline->bounds).overlaps(bounds);
  };
  if (std::ranges::any_of(shapes, clashes)) return false;
  shapes.push_back({shape, toDevice});
  return true;
}

void openCrop(Page& page, const Rect& rect) {
  const size_t from = page.mark();
  const int id = page.newId();
  page.count(2);
  page.write(R"x(<clipPath id="{0}"><rect {1}/></clipPath><g clip-path="url(#{0})">)x", id,
             attributesOf(rect));
  page.opened("g", from);
}

// Whether a layer is better drawn on a page of its own, given its cost for each pixel of this one.
bool goesApart(const Page& page, const View& view, double workPerPagePixel) {
  const double apart = kRasterWork + (kRasterPixelWork + workPerPagePixel) * view.visible.area();
  return view.inTile || page.depth() >= kDeepestPage ||
         apart < workPerPagePixel * page.area().area();
}

void write(Page& page, const Group& group, const View& view) {
  const View inner = view.under(group.transform);
  for (const NodePtr& child : group.children) write(page, child, inner);
}

void write(Page& page, const Masked& masked, const View& view);
void write(Page& page, const Cropped& cropped, const View& view);
void write(Page& page, const Layer& layer, const View& view);

template <typename Content>
void writeApart(Page& page, const Content& content, View view) {
  view.inTile = false;
  Page own(page.job(), view.visible);
  write(own, content, view);
  write(page, Raster{std::move(own).finish(), view.visible}, view.visible);
}

// cairo scans a clip again for each thing that is drawn through it.
bool writeAsClip(Page& page, const Masked& masked, const View& view) {
  std::vector<ClipShape> shapes;
  if (masked.kind != Masked::Kind::Clip || page.depth() >= kDeepestPage ||
      !gatherClip(masked.mask, view.toDevice, shapes))
    return false;
  double scanning = kLayerPixelWork * view.visible.area() / 8;
  for (const auto& [shape, toDevice] : shapes) {
    const Figure figure{shape->outline->path, toDevice};
    page.job().charge(kWorkPerWrittenPoint * static_cast<double>(figure.path.points.size()));
    if (!suitsCairo(figure, page.area())) return false;
    scanning += scanningWork(figure, view.visible);
  }
  scanning *= masked.child->leaves;
  const double asMask = kRasterWork + (kRasterPixelWork + kMaskPagePixelWork) * view.visible.area();
  if (scanning > asMask && masked.child->leaves > 1) return false;
  page.job().charge(scanning);
  const int id = page.newId();
  page.write(R"(<clipPath id="{}">)", id);
  for (const auto& [shape, toDevice] : shapes) {
    startPath(page, shape->outline->path, toDevice);
    page.write("{}/>", shape->rule == protocol::FillRule::EvenOdd ? R"( clip-rule="evenodd")" : "");
  }
  page.write(R"x(</clipPath><g clip-path="url(#{})">)x", id);
  page.opened("g");
  write(page, masked.child, view);
  page.close();
  return true;
}

void write(Page& page, const Masked& masked, const View& view) {
  if (!masked.child->blends && writeAsClip(page, masked, view)) return;
  if (goesApart(page, view, kMaskPagePixelWork)) return writeApart(page, masked, view);
  const double pixels = page.area().area();
  page.job().charge(kMaskPagePixelWork * pixels);
  page.job().hold(16 * pixels);
  const int id = page.newId();
  page.write(R"(<mask id="{}" maskUnits="userSpaceOnUse" {}{}>)", id,
             attributesOf(toRect(view.visible)),
             masked.kind == Masked::Kind::Luminance ? "" : R"( mask-type="alpha")");
  page.opened("mask");
  write(page, masked.mask, view);
  page.close();
  page.write(R"x(<g mask="url(#{})">)x", id);
  page.opened("g");
  write(page, masked.child, view);
  page.close();
  page.job().hold(-16 * pixels);
}

void write(Page& page, const Cropped& cropped, const View& view) {
  if (!view.toDevice.keepsAxes()) {
    const NodePtr mask = makeNode(Shape{outlineOf(cropped.rect), Paint{kBlack}});
    return write(page, Masked{cropped.child, mask, Masked::Kind::Clip}, view);
  }
  if (page.depth() >= kDeepestPage) return writeApart(page, cropped, view);
  openCrop(page, view.toDevice.boundsOf(cropped.rect).intersected(toRect(view.visible)));
  write(page, cropped.child, view);
  page.close();
}

void write(Page& page, const Layer& layer, const View& view) {
  const bool apart = goesApart(page, view, kLayerPagePixelWork);
  const bool blends = layer.blend != Blend::Normal;
  if (apart && !blends) return writeApart(page, layer, view);
  const double pixels = page.area().area();
  page.job().charge(kLayerPagePixelWork * pixels +
                    (blends ? kBlendPixelWork : kLayerPixelWork) * view.visible.area());
  page.job().hold(4 * pixels);
  openCrop(page, toRect(view.visible));
  page.write(R"(<g opacity="{}" style="isolation:isolate;mix-blend-mode:{}">)", layer.opacity,
             nameOf(layer.blend));
  page.opened("g");
  writeWithinDepth(page, layer.child, view);
  page.close();
  page.close();
  page.job().hold(-4 * pixels);
}

void write(Page& page, const Filtered& filtered, const View& view) {
  write(page, drawnFilter(page.job(), filtered, view), view.visible);
}

}  // namespace

void write(Page& page, const NodePtr& node, const View& view) {
  page.job().charge(kNodeWork);
  const View inner = view.showing(view.pixelsOf(inkOf(node)));
  if (inner.visible.empty() || !isUsable(view.toDevice)) return;
  page.divideIfLong();
  std::visit([&](const auto& content) { write(page, content, inner); }, node->content);
}

void writeWithinDepth(Page& page, const NodePtr& node, const View& view) {
  page.depth() > kDeepestPage ? writeApart(page, node, view) : write(page, node, view);
}

Raster drawnApart(Job& job, const NodePtr& node, View view) {
  view.inTile = false;
  Page page(job, view.visible);
  write(page, node, view);
  return {std::move(page).finish(), view.visible};
}

}  // namespace offstage::renderer::svg
