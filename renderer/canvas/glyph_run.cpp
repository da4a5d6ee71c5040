#include "renderer/canvas/glyph_run.hpp"

#include "renderer/canvas/figure_fill.hpp"

namespace offstage {
namespace {

constexpr double kPhasesPerPixel = 4;
// Between larger glyphs, the empty pixels cost more than the quads.
constexpr double kLargestJoinedGlyph = 24;
constexpr int kLongestRun = 512;

// As if the glyph were blended over its neighbours.
void addCoverage(const Mask& glyph, Mask& run, int left, int top) {
  const int width = glyph.width;
  for (int y = 0; y < glyph.height; ++y) {
    const uint8_t* from = glyph.row(y);
    uint8_t* to = run.at(left, top + y);
    for (int x = 0; x < width; ++x) to[x] += from[x] - (to[x] * from[x] + 127) / 255;
  }
}

}  // namespace

void GlyphRun::add(const PlacedGlyph& glyph, const Pen* pen, Affine toDevice, double pixels) {
  const auto takePixel = [](double& position) {
    const double stepped = std::floor(position * kPhasesPerPixel + 0.5) / kPhasesPerPixel;
    position = stepped - std::floor(stepped);
    return static_cast<int>(stepped - position);
  };
  const int x = takePixel(toDevice.e);
  const int y = takePixel(toDevice.f);
  const bool joins = !shapes_.empty() && y == y_ && std::abs(x - x_) < kLongestRun &&
                     std::max(pixels, shapes_.back().pixels) <= kLargestJoinedGlyph &&
                     std::abs(x - x_ - places_.back().x) <= 2 * kLargestJoinedGlyph;
  if (!joins) {
    flush();
    x_ = x;
    y_ = y;
  }
  const Digest key = digestOf(digestOfGlyph(glyph), toDevice, digestOfPen(pen));
  easel_.work.chargeOnce(key, 8000 + 2 * pixels * pixels, "rasterising glyphs");
  shapes_.push_back({&glyph, pen, toDevice, pixels});
  places_.push_back({key, x - x_});
}

void GlyphRun::flush() {
  if (shapes_.empty()) return;
  const double pixels = shapes_.front().pixels;
  const PlacedStamp& placed =
      shapes_.size() == 1
          ? easel_.stock.stamp(places_.front().stamp, 0, [&] { return stampOf(shapes_.front()); })
          : easel_.stock.stamp(digestOfVector(places_), shapes_.size() * pixels * pixels,
                               [&] { return joinedStamp(); });
  fillStamp(easel_, material_, placed, x_, y_, clip_);
  shapes_.clear();
  places_.clear();
}

Stamp GlyphRun::stampOf(const Shape& shape) {
  const Path outline = glyphOutline(*shape.glyph);
  const Figure figure{outline, shape.toPixel, FillRule::NonZero, shape.pen};
  const Rect reach = Rect{}.inflated(kGlyphReach * shape.pixels + 1);
  return makeStamp(figure, roundOut(deviceBounds(figure).intersected(reach)));
}

Stamp GlyphRun::joinedStamp() const {
  std::vector<std::shared_ptr<const Stamp>> glyphs;
  glyphs.reserve(shapes_.size());
  PixelRect bounds;
  Stamp run;
  for (size_t i = 0; i < shapes_.size(); ++i) {
    glyphs.push_back(
        easel_.stock.partOfStamp(places_[i].stamp, [&] { return stampOf(shapes_[i]); }));
    const auto x = static_cast<int>(places_[i].x);
    for (const Stamp::Piece& piece : glyphs[i]->pieces)
      bounds = bounds.united(piece.bounds.moved(x, 0));
    for (const PixelRect& solid : glyphs[i]->solid) run.solid.push_back(solid.moved(x, 0));
  }
  if (bounds.empty()) return run;
  Mask mask(sizeOf(bounds));
  for (size_t i = 0; i < glyphs.size(); ++i) {
    for (const auto& [place, coverage] : glyphs[i]->pieces) {
      addCoverage(coverage, mask, static_cast<int>(places_[i].x) + place.left - bounds.left,
                  place.top - bounds.top);
    }
  }
  run.pieces.push_back({bounds, std::move(mask)});
  return run;
}

}  // namespace offstage
