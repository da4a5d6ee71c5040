#include "renderer/fills/glyph_run.hpp"

#include <bit>
#include <cstring>

#include "renderer/fills/figure_fill.hpp"

namespace offstage::renderer {
namespace {

constexpr double kPhasesPerPixel = 4;
// Between larger glyphs, the empty pixels cost more than the quads.
constexpr double kLargestJoinedGlyph = 24;
constexpr int kLongestRun = 512;
constexpr double kJoiningWork = 100;  // For each glyph.

// Blends the glyph's mask over the run's. Rows are short, so they are processed 8 bytes at a time
// even past their end, where both buffers allow. The extra bytes of the glyph count as zero.
void addCoverage(const Mask& glyph, Mask& run, int left, int top) {
  using Bytes = uint8_t __attribute__((vector_size(8)));
  using Words = uint16_t __attribute__((vector_size(16)));
  constexpr int kLanes = sizeof(Bytes);
  const auto over = [](auto below, auto above) {
    const auto product = below * above + 128;
    return below + above - ((product + (product >> 8)) >> 8);
  };
  OFFSTAGE_ASSERT(left >= 0 && left + glyph.width <= run.width);
  OFFSTAGE_ASSERT(top >= 0 && top + glyph.height <= run.height);
  const int width = glyph.width;
  const uint8_t* glyphEnd = glyph.row(glyph.height);
  const uint8_t* runEnd = run.row(run.height);
  for (int x = 0; x < width; x += kLanes) {
    const int lanes = std::min(width - x, kLanes);
    const uint64_t inRow = ~uint64_t{0} >> (64 - 8 * lanes);
    for (int y = 0; y < glyph.height; ++y) {
      const uint8_t* from = glyph.at(x, y);
      uint8_t* to = run.at(left + x, top + y);
      if (glyphEnd - from < kLanes || runEnd - to < kLanes) {
        for (int i = 0; i < lanes; ++i) to[i] = over(int{to[i]}, int{from[i]});
        continue;
      }
      uint64_t above = 0;
      Bytes below;
      std::memcpy(&above, from, kLanes);
      std::memcpy(&below, to, kLanes);
      const Words sum = over(__builtin_convertvector(below, Words),
                             __builtin_convertvector(std::bit_cast<Bytes>(above & inRow), Words));
      below = __builtin_convertvector(sum, Bytes);
      std::memcpy(to, &below, kLanes);
    }
  }
}

CoverageMask maskOfGlyph(const PlacedGlyph& glyph, const protocol::Pen* pen, const Affine& toPixel,
                         double pixels) {
  const protocol::Path outline = glyphOutline(glyph);
  const Figure figure{outline, toPixel, protocol::FillRule::NonZero, pen};
  const Rect reach = Rect{}.inflated(kGlyphReach * pixels + 1);
  return makeCoverageMask(figure, roundOut(deviceBounds(figure).intersected(reach)));
}

}  // namespace

void GlyphRun::add(const PlacedGlyph& glyph, const protocol::Pen* pen, Affine toDevice,
                   double pixels) {
  const auto takePixel = [](double& position) {
    const double stepped = std::floor(position * kPhasesPerPixel + 0.5) / kPhasesPerPixel;
    position = stepped - std::floor(stepped);
    return static_cast<int>(stepped - position);
  };
  const int x = takePixel(toDevice.e);
  const int y = takePixel(toDevice.f);
  const Digest key = digestOf(digestOfGlyph(glyph), toDevice, digestOfPen(pen));
  const double work = 8000 + 2 * pixels * pixels;
  const auto make = [&] { return maskOfGlyph(glyph, pen, toDevice, pixels); };
  if (pixels > kLargestJoinedGlyph || toDevice.b != 0) {
    flush();
    return fillMask(context_, material_, context_.atlas.mask(key, work, make), x, y, clip_);
  }
  if (places_.empty() || y != y_ || std::abs(x - x_) >= kLongestRun ||
      std::abs(x - x_ - places_.back().x) > 2 * kLargestJoinedGlyph) {
    flush();
    x_ = x;
    y_ = y;
  }
  glyphs_.push_back(&context_.atlas.unplacedMask(key, work, make));
  places_.push_back({key, x - x_});
}

void GlyphRun::flush() {
  if (places_.empty()) return;
  const PlacedMask& placed = context_.atlas.mask(
      digestOfVector(places_), kJoiningWork * places_.size(), [&] { return joinedMask(); });
  fillMask(context_, material_, placed, x_, y_, clip_);
  glyphs_.clear();
  places_.clear();
}

CoverageMask GlyphRun::joinedMask() const {
  PixelRect bounds;
  CoverageMask run;
  for (size_t i = 0; i < glyphs_.size(); ++i) {
    const auto x = static_cast<int>(places_[i].x);
    for (const CoverageMask::Piece& piece : glyphs_[i]->pieces)
      bounds = bounds.united(piece.bounds.moved(x, 0));
    for (const PixelRect& solid : glyphs_[i]->solid) run.solid.push_back(solid.moved(x, 0));
  }
  if (bounds.empty()) return run;
  Mask mask(sizeOf(bounds));
  for (size_t i = 0; i < glyphs_.size(); ++i) {
    for (const auto& [place, coverage] : glyphs_[i]->pieces) {
      addCoverage(coverage, mask, static_cast<int>(places_[i].x) + place.left - bounds.left,
                  place.top - bounds.top);
    }
  }
  run.pieces.push_back({bounds, std::move(mask)});
  return run;
}

}  // namespace offstage::renderer
