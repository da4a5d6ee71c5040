#include "renderer/fills/text/glyph_run.hpp"

#include <bit>
#include <cstring>

#include "renderer/fills/shapes/figure_fill.hpp"

namespace offstage::renderer {
namespace {

constexpr double kPhasesPerPixel = 4;
constexpr int kLongestRun = 512;
constexpr int kWidestPile = 2048;
constexpr double kJoiningWork = 100;  // For each glyph.
constexpr double kJoiningWorkPerPixel = 0.1;
// Up to this, the cost of a glyph follows from its size, its pen and its points.
constexpr uint32_t kMostOrdinaryPoints = 1000;

// Blends a piece of a glyph's mask over the run's. Rows are short, so they are processed 8 bytes at
// a time even past their end, where both buffers allow. The extra bytes of the glyph count as zero.
void addCoverage(const Mask& glyph, const CoverageMask::Piece& piece, Mask& run, int left,
                 int top) {
  using Bytes = uint8_t __attribute__((vector_size(8)));
  using Words = uint16_t __attribute__((vector_size(16)));
  constexpr int kLanes = sizeof(Bytes);
  const auto over = [](auto below, auto above) {
    const auto product = below * above + 128;
    return below + above - ((product + (product >> 8)) >> 8);
  };
  const auto [width, height] = sizeOf(piece.bounds);
  OFFSTAGE_ASSERT(run.bounds().contains(PixelRect::fromSize(left, top, width, height)));
  const uint8_t* glyphEnd = glyph.row(glyph.height);
  const uint8_t* runEnd = run.row(run.height);
  for (int x = 0; x < width; x += kLanes) {
    const int lanes = std::min(width - x, kLanes);
    const uint64_t inRow = ~uint64_t{0} >> (64 - 8 * lanes);
    for (int y = 0; y < height; ++y) {
      const uint8_t* from = glyph.at(piece.x + x, piece.y + y);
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

PixelRect windowOfGlyph(const Figure& figure, double pixels) {
  return roundOut(deviceBounds(figure).intersected(Rect{}.inflated(kGlyphReach * pixels + 1)));
}

}  // namespace

int takeWholePixels(double& position) {
  const double stepped = std::floor(position * kPhasesPerPixel + 0.5) / kPhasesPerPixel;
  position = stepped - std::floor(stepped);
  return static_cast<int>(stepped - position);
}

double GlyphRun::workToRasterize(const PlacedGlyph& glyph, const protocol::Pen* pen,
                                 const Affine& toPixel, double pixels) {
  if (glyph.points <= kMostOrdinaryPoints && (pen == nullptr || pen->dash.empty())) {
    const double penPixels = pen == nullptr ? 0 : pixels * pen->width / (glyph.size + pen->width);
    const double perPoint = pen == nullptr ? 40 + pixels : 80 + 35 * penPixels + 2 * pixels;
    return (4000 + 2 * pixels * pixels + perPoint * glyph.points) * (piled_ ? kPileSurcharge : 1);
  }
  const auto [entry, isNew] =
      estimates_.try_emplace(digestOf(digestOfGlyph(glyph), digestOfPen(pen)));
  if (isNew) {
    context_.work.charge(workToReadOutline(glyph), "reading glyphs");
    const protocol::Path outline = glyphOutline(glyph);
    const Figure figure{outline, toPixel, protocol::FillRule::NonZero, pen};
    entry->second = workToReadOutline(glyph) + rasterWork(figure, windowOfGlyph(figure, pixels));
  }
  // rasterWork() is generous enough to need little more.
  return entry->second * (piled_ ? 2 : 1);
}

bool GlyphRun::reaches(int x, int y) const {
  if (places_.empty()) return false;
  if (piled_) return std::max(std::abs(x - x_), std::abs(y - y_)) < kWidestPile;
  return y == y_ && std::abs(x - x_) < kLongestRun &&
         std::abs(x - x_ - places_.back().x) <= 2 * kLargestJoinedGlyph;
}

void GlyphRun::add(const PlacedGlyph& glyph, const protocol::Pen* pen, Affine toDevice,
                   double pixels) {
  const int x = takeWholePixels(toDevice.e);
  const int y = takeWholePixels(toDevice.f);
  const Digest subject = digestOfGlyph(glyph);
  const Digest key = digestOf(subject, toDevice, digestOfPen(pen));
  const double work = workToRasterize(glyph, pen, toDevice, pixels);
  const auto make = [&] {
    const protocol::Path outline = glyphOutline(glyph);
    const Figure figure{outline, toDevice, protocol::FillRule::NonZero, pen};
    return context_.coverage.make(figure, windowOfGlyph(figure, pixels));
  };
  const auto fillAlone = [&] {
    flush();
    const PlacedMask& placed = context_.atlas.mask(key, work, make, [&] { return subject; });
    if (piled_) {
      const Rect shown = toRect(placed.coverage->bounds().moved(x, y));
      context_.work.charge(2 * kPileSurcharge * shown.intersected(clip_.rect).area(),
                           kPilingGlyphs);
    }
    fillMask(context_, material_, placed, x, y, clip_);
  };
  const bool small = pixels <= kLargestJoinedGlyph && toDevice.b == 0;
  // Where translucent glyphs overlap their paint adds up, which one mask cannot show.
  if (!small && !(piled_ && material_.shortcuts.opaque)) return fillAlone();
  const CoverageMask& coverage = context_.atlas.unplacedMask(key, work, make);
  if (piled_) {
    const Rect bounds = toRect(coverage.bounds());
    if (!bounds.moved(x, y).overlaps(clip_.rect)) return;
    if (!Rect{}.inflated(kWidestPile).contains(bounds)) return fillAlone();
    context_.work.charge(kPileSurcharge * kJoiningWorkPerPixel * bounds.area(), kPilingGlyphs);
  }
  if (!reaches(x, y)) {
    flush();
    x_ = x;
    y_ = y;
  }
  glyphs_.push_back(&coverage);
  places_.push_back({key, x - x_, y - y_});
  subject_ = std::rotl(subject_, 1) + subject.low;
}

void GlyphRun::flush() {
  if (places_.empty()) return;
  const PlacedMask& placed = context_.atlas.mask(
      digestOfVector(places_), kJoiningWork * places_.size(), [&] { return joinedMask(); },
      [&] { return Digest{subject_}; });
  fillMask(context_, material_, placed, x_, y_, clip_);
  glyphs_.clear();
  places_.clear();
  subject_ = 0;
}

CoverageMask GlyphRun::joinedMask() const {
  PixelRect bounds;
  for (size_t i = 0; i < glyphs_.size(); ++i) {
    bounds = bounds.united(glyphs_[i]->bounds().moved(places_[i].x, places_[i].y));
  }
  if (bounds.empty()) return {};
  Mask mask(sizeOf(bounds));
  for (size_t i = 0; i < glyphs_.size(); ++i) {
    const int x = places_[i].x - bounds.left;
    const int y = places_[i].y - bounds.top;
    for (const CoverageMask::Piece& piece : glyphs_[i]->pieces) {
      addCoverage(glyphs_[i]->pixels, piece, mask, x + piece.bounds.left, y + piece.bounds.top);
    }
    for (const PixelRect& solid : glyphs_[i]->solid) {
      for (int row = solid.top; row < solid.bottom; ++row) {
        std::memset(mask.at(x + solid.left, y + row), 255, solid.width());
      }
    }
  }
  return CoverageMask::whole(bounds, std::move(mask));
}

}  // namespace offstage::renderer
