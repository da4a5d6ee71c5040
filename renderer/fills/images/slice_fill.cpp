#include "renderer/fills/images/slice_fill.hpp"

#include <cstring>
#include <vector>

#include "renderer/fills/images/sprite_fill.hpp"
#include "renderer/fills/shapes/hard_edges.hpp"
#include "renderer/image/ops/resample.hpp"
#include "renderer/record/polygon.hpp"

namespace offstage::renderer {
namespace {

struct SliceSpan {
  double length() const { return to - from; }

  double from = 0;
  double to = 0;
};

// A column or a row of pieces.
struct Strip {
  SliceSpan source;  // In the image's pixels.
  SliceSpan place;   // Where that goes, or its first copy.
  SliceSpan cell;    // What it paints. At the ends of the box, this includes the anti-aliased rim.
  bool tiled = false;
};

struct SliceAxis {
  SliceSpan source;
  double before;  // The borders, in the image's pixels.
  double after;
  double length;  // Of the box.
  double rim;
};

// `unit` is the local size of one of the image's pixels.
std::vector<Strip> stripsAlong(const SliceAxis& axis, double unit, bool repeat) {
  const double cuts[] = {axis.source.from, axis.source.from + axis.before,
                         axis.source.to - axis.after, axis.source.to};
  const double start = axis.before * unit;
  const double lines[] = {0, start, std::max(start, axis.length - axis.after * unit), axis.length};
  std::vector<Strip> strips;
  for (int i = 0; i < 3; ++i) {
    SliceSpan source{cuts[i], cuts[i + 1]};
    if (i == 1 && source.length() < 1e-6) {
      // The borders meet, so the middle takes the colour of their seam.
      source = {std::max(cuts[0], cuts[1] - 0.5), std::min(cuts[3], cuts[2] + 0.5)};
    }
    const SliceSpan cell{lines[i], lines[i + 1]};
    const bool shows = source.length() > 0 && cell.length() > 1e-9 * axis.length;
    if (!shows) continue;
    const bool tiled = repeat && i == 1;
    const SliceSpan place = tiled ? SliceSpan{cell.from, cell.from + source.length() * unit} : cell;
    strips.push_back({source, place, cell, tiled});
  }
  if (strips.empty()) return strips;
  for (size_t i = 1; i < strips.size(); ++i) strips[i].cell.from = strips[i - 1].cell.to;
  strips.front().cell.from -= axis.rim;
  strips.back().cell.to += axis.rim;
  return strips;
}

Rect rectOfSpans(SliceSpan x, SliceSpan y) { return {x.from, y.from, x.to, y.to}; }

struct TiledAxes {
  bool x = false;
  bool y = false;
};

// The image with a margin on every side, in which it repeats along tiled axes and its edge extends
// along the others.
PremultipliedImage withMargin(const PremultipliedImage& image, PixelSize margin, TiledAxes tiled) {
  OFFSTAGE_ASSERT(image.width > 0 && image.height > 0);
  const auto inside = [](int at, int length, bool wraps) {
    if (at >= 0 && at < length) return at;
    return wraps ? (at % length + length) % length : std::clamp(at, 0, length - 1);
  };
  PremultipliedImage result({image.width + 2 * margin.width, image.height + 2 * margin.height});
  for (int y = 0; y < result.height; ++y) {
    const int row = inside(y - margin.height, image.height, tiled.y);
    for (int x = 0; x < result.width; ++x) {
      std::memcpy(result.at(x, y), image.at(inside(x - margin.width, image.width, tiled.x), row),
                  4);
    }
  }
  return result;
}

// Shrinks a tile with the filter reading round its edges, so that copies still meet smoothly.
PremultipliedImage resampleTile(const SourceImage& image, const Rect& source, PixelSize size,
                                TiledAxes tiled) {
  constexpr int kLargestFactor = 3;
  constexpr int kReach = 3 * kLargestFactor + 1;
  const auto between = [](double full, int wanted) {
    return static_cast<int>(
        std::clamp(std::ceil(full), 1.0 * wanted, 1.0 * kLargestFactor * wanted));
  };
  const PixelSize larger{between(source.width(), size.width),
                         between(source.height(), size.height)};
  if (larger == size) return image.resample(source, size);
  const PremultipliedImage wide =
      withMargin(image.resample(source, larger), {kReach, kReach}, tiled);
  return resample(wide, Rect::fromSize(kReach, kReach, larger.width, larger.height), size,
                  {0, 0, wide.width, wide.height});
}

// The shader repeats both axes or none. On one that must not, the bitmap is extended this far.
constexpr int kUntiledMargin = 3;

PixelSize sizeOfPiece(const Rect& source, const Affine& toDevice, protocol::Sampling sampling,
                      const Limits& limits) {
  const Vec2 scales = sampling == protocol::Sampling::Smooth ? toDevice.axisScales() : Vec2{1, 1};
  const auto side = [&](double length, double scale) {
    const double pixels = length * scale;
    const bool exact = scale < 1 && pixels > 0.5 && std::abs(pixels - std::round(pixels)) < 1e-6;
    const double wanted = exact ? std::round(pixels) : shrunkSide(length, scale, limits);
    return static_cast<int>(std::max(
        1.0, std::min(wanted, static_cast<double>(limits.maxSide - 2 - 2 * kUntiledMargin))));
  };
  return {side(source.width(), scales.x), side(source.height(), scales.y)};
}

// Nothing if the piece is transparent.
std::optional<Material> materialOfPiece(PaintContext& context, const SlicedImage& sliced,
                                        const Strip& column, const Strip& row, Material material,
                                        const View& view) {
  const Rect source = rectOfSpans(column.source, row.source);
  const Affine toDevice = view.transform * sliced.mirror *
                          Affine::between(source, rectOfSpans(column.place, row.place));
  if (!toDevice.invertible()) return std::nullopt;
  const PixelSize size = sizeOfPiece(source, toDevice, sliced.sampling, context.limits);
  const TiledAxes tiled{column.tiled, row.tiled};
  const bool repeats = tiled.x || tiled.y;
  const PixelSize margin{repeats && !tiled.x ? kUntiledMargin : 0,
                         repeats && !tiled.y ? kUntiledMargin : 0};
  checkTextureBytes(4 * size.area(), context.limits);
  const auto make = [&] {
    if (!repeats) return Sprite(sliced.image.resample(source, size), Sprite::Border::Transparent);
    return Sprite(withMargin(resampleTile(sliced.image, source, size, tiled), margin, tiled),
                  Sprite::Border::Wrapped);
  };
  const auto& [sprite, slot] =
      context.atlas.sprite(digestOf(sliced.image.digest, source, size, tiled),
                           2 * sliced.image.workToResample(source, size) + 4.0 * size.area(), make,
                           [&] { return digestOf(sliced.image.subject(), source, tiled); });
  if (sprite->ink.empty()) return std::nullopt;

  const Rect texels = Rect::fromSize(margin.width, margin.height, size.width, size.height);
  Affine toTexels = Affine::between(source, texels) * toDevice.inverse();
  if (sliced.sampling == protocol::Sampling::Nearest && !wholePixels(toDevice.boundsOf(source))) {
    toTexels = withTiesBroken(toTexels);
  }
  // Whole tiles are taken off here, where numbers are more precise than in the shader.
  if (tiled.x) toTexels.e = std::fmod(toTexels.e, size.width);
  if (tiled.y) toTexels.f = std::fmod(toTexels.f, size.height);
  const Rect period = toRect(sprite->size());
  material.addImage(
      slot, toTexels, repeats ? period : texelCenters(size),
      sliced.sampling == protocol::Sampling::Smooth ? Filter::Bilinear : Filter::Nearest);
  material.state.program.repeat = repeats;
  material.shortcuts.opaque &= sprite->opaque;
  return material;
}

// Paints the part of the box whose pixels have their centres in `cell`.
void fillCell(PaintContext& context, const Material& material, const Box& box, const Rect& cell,
              View view) {
  if (view.transform.keepsAxes()) {
    const Rect edges = view.transform.boundsOf(cell);
    const auto nearest = [](double edge) { return std::floor(edge + 0.5); };
    view.clip.rect = view.clip.rect.intersected(
        {nearest(edges.left), nearest(edges.top), nearest(edges.right), nearest(edges.bottom)});
    if (!view.clip.rect.empty()) fillBox(context, material, box, view);
    return;
  }
  const std::optional<Material> boxed = withBoxCoverage(material, box, view.transform);
  context.recorder.fill(boxed.value_or(material), cornersOf(cell, view.transform), view.clip);
}

}  // namespace

bool slicesNeedClip(protocol::Sampling sampling, const Box& box, const View& view) {
  return !view.silhouette && !hasHardEdges(sampling, box) && !box.rect.empty() &&
         view.transform.invertible() && !view.transform.keepsAxes() &&
         !withBoxCoverage(Material(kWhite), box, view.transform);
}

// As in CSS, borders that do not fit all shrink by one factor.
double sliceUnit(const SlicedImage& sliced, const Rect& area) {
  const protocol::Insets& borders = sliced.borders;
  return std::min({1 / sliced.image.density, area.width() / (borders.left + borders.right),
                   area.height() / (borders.top + borders.bottom)});
}

void fillSlices(PaintContext& context, const SlicedImage& sliced, const Box& box,
                const Material& base, const View& view) {
  const bool hard = hasHardEdges(sliced.sampling, box);
  if (view.silhouette && hard) return fillHardRect(context, {kWhite, view}, box.rect, view);
  if (view.silhouette) return fillBox(context, {kWhite, view}, box, view);
  if (box.rect.empty() || !view.transform.invertible()) return;
  const Rect& source = sliced.source;
  const protocol::Insets& borders = sliced.borders;
  const double unit = sliceUnit(sliced, box.rect);
  const Affine inverse = view.transform.inverse();
  const std::vector<Strip> columns = stripsAlong({{source.left, source.right},
                                                  borders.left,
                                                  borders.right,
                                                  box.rect.width(),
                                                  hard ? 0 : std::hypot(inverse.a, inverse.c)},
                                                 unit, sliced.repeat);
  const std::vector<Strip> rows = stripsAlong({{source.top, source.bottom},
                                               borders.top,
                                               borders.bottom,
                                               box.rect.height(),
                                               hard ? 0 : std::hypot(inverse.b, inverse.d)},
                                              unit, sliced.repeat);
  for (const Strip& row : rows) {
    for (const Strip& column : columns) {
      const Rect cell = sliced.mirror.boundsOf(rectOfSpans(column.cell, row.cell));
      if (!view.transform.boundsOf(cell).inflated(1).overlaps(view.clip.rect)) continue;
      const auto material = materialOfPiece(context, sliced, column, row, base, view);
      if (!material) continue;
      if (hard) {
        fillHardRect(context, *material, cell, view);
      } else {
        fillCell(context, *material, box, cell, view);
      }
    }
  }
}

}  // namespace offstage::renderer
