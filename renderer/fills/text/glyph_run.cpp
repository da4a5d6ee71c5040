#include "renderer/fills/text/glyph_run.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "renderer/fills/shapes/figure_fill.hpp"
#include "renderer/image/ops/vectorized.hpp"
#include "renderer/text/fonts/faces/face.hpp"

namespace offstage::renderer {
namespace {

constexpr int kLog2OfPhases = JoinableGlyphs::kPhaseBits / 2;
constexpr int kPhasesPerPixel = 1 << kLog2OfPhases;
constexpr int kLongestRun = 512;
constexpr int kWidestPile = 2048;
constexpr double kJoiningWork = 100;  // For each glyph.
constexpr double kJoiningWorkPerPixel = 0.1;
// Up to this, the cost of a glyph follows from its size, its pen and its points.
constexpr uint32_t kMostOrdinaryPoints = 1000;

using GlyphRow = uint16_t __attribute__((vector_size(16)));  // Two pixels to a lane.
constexpr int kGlyphRowBytes = sizeof(GlyphRow);

[[gnu::always_inline]] inline GlyphRow loadGlyphRow(const uint8_t* pixels) {
  GlyphRow row;
  std::memcpy(&row, pixels, sizeof(row));
  return row;
}

// Their sum less their product, for each pixel. No result passes 255, so no lane's bytes mix.
[[gnu::always_inline]] inline GlyphRow coveredByEither(GlyphRow below, GlyphRow above) {
  const GlyphRow even = (below & 255) * (above & 255) + 128;
  const GlyphRow odd = (below >> 8) * (above >> 8) + 128;
  return below + above - ((even + (even >> 8)) >> 8) - ((odd + (odd >> 8)) & 0xFF00);
}

// Blends a piece of a glyph's mask over the run's. Rows are short, so whole GlyphRows are processed
// even past their end, where the glyph counts as zero. `run` must have bytes to spare for that.
OFFSTAGE_VECTORIZED void addCoverage(const Mask& glyph, const MaskPiece& piece, Mask& run, int left,
                                     int top) {
  static constexpr auto kOnesThenZeros = [] {
    std::array<uint8_t, 2 * kGlyphRowBytes> bytes{};
    std::fill_n(bytes.begin(), kGlyphRowBytes, 255);
    return bytes;
  }();
  const auto [width, height] = sizeOf(piece.bounds);
  OFFSTAGE_ASSERT(run.bounds().contains(PixelRect::fromSize(left, top, width, height)));
  OFFSTAGE_ASSERT(run.bytes.size() >= run.stride() * run.height + kGlyphRowBytes);
  // The glyph has no bytes to spare, so its last ones are read from a copy that has.
  const uint8_t* end = glyph.row(glyph.height);
  const uint8_t* last = end - std::min<int64_t>(glyph.size().area(), kGlyphRowBytes);
  std::array<uint8_t, 2 * kGlyphRowBytes> copyOfLast{};
  std::copy(last, end, copyOfLast.begin());

  const uint8_t* source = glyph.at(piece.x, piece.y);
  uint8_t* target = run.at(left, top);
  const size_t sourceStride = glyph.stride();
  const size_t targetStride = run.stride();
  for (int x = 0; x < width; x += kGlyphRowBytes) {
    const GlyphRow inRow = loadGlyphRow(&kOnesThenZeros[std::max(0, kGlyphRowBytes - (width - x))]);
    for (int y = 0; y < height; ++y) {
      const uint8_t* from = source + y * sourceStride + x;
      uint8_t* to = target + y * targetStride + x;
      const GlyphRow above = loadGlyphRow(from < last ? from : &copyOfLast[from - last]) & inRow;
      const GlyphRow sum = coveredByEither(loadGlyphRow(to), above);
      std::memcpy(to, &sum, sizeof(sum));
    }
  }
}

bool isOrdinary(const PlacedGlyph& glyph, const protocol::Pen* pen) {
  return glyph.points <= kMostOrdinaryPoints && (pen == nullptr || pen->dash.empty());
}

PixelRect windowOfGlyph(const Figure& figure, double pixels) {
  return roundOut(deviceBounds(figure).intersected(Rect{}.inflated(kGlyphReach * pixels + 1)));
}

}  // namespace

int takeWholePixels(double& position) {
  const double unrounded = position * kPhasesPerPixel + 0.5;
  auto steps = static_cast<int64_t>(unrounded);
  steps -= static_cast<int64_t>(static_cast<double>(steps) > unrounded);
  position = static_cast<double>(steps & (kPhasesPerPixel - 1)) / kPhasesPerPixel;
  return static_cast<int>(steps >> kLog2OfPhases);
}

double GlyphRun::workToRasterize(const PlacedGlyph& glyph, const protocol::Pen* pen,
                                 const Affine& toPixel, double pixels) {
  if (isOrdinary(glyph, pen)) {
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

JoinableGlyph& GlyphRun::entryFor(const PlacedGlyph& glyph, const protocol::Pen* pen,
                                  const Affine& toPixel) {
  if (style_.face != glyph.face || style_.size != glyph.size || style_.pen != pen) {
    const Digest style = digestOf(glyph.face->digest(), glyph.size, toPixel.a, toPixel.b, toPixel.c,
                                  toPixel.d, digestOfPen(pen));
    style_ = {glyph.face, glyph.size, pen, context_.glyphs.numberOf(style)};
  }
  const double phase = (toPixel.f * kPhasesPerPixel + toPixel.e) * kPhasesPerPixel;
  return context_.glyphs.at(style_.number, glyph.index, static_cast<uint32_t>(phase));
}

void GlyphRun::add(const PlacedGlyph& glyph, const protocol::Pen* pen, Affine toDevice,
                   double pixels) {
  const int x = takeWholePixels(toDevice.e);
  const int y = takeWholePixels(toDevice.f);
  const bool small = pixels <= kLargestJoinedGlyph && toDevice.b == 0;
  // The others are charged for each time that they come.
  JoinableGlyph* entry =
      small && !piled_ && isOrdinary(glyph, pen) ? &entryFor(glyph, pen, toDevice) : nullptr;
  if (entry != nullptr && entry->coverage != nullptr) return join(*entry, x, y);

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
      const Rect shown = toRect(placed.bounds().moved(x, y));
      context_.work.charge(2 * kPileSurcharge * shown.intersected(clip_.rect).area(),
                           kPilingGlyphs);
    }
    fillMask(context_, material_, placed, x, y, clip_);
  };
  // Where translucent glyphs overlap their paint adds up, which one mask cannot show.
  if (!small && !(piled_ && material_.shortcuts.opaque)) return fillAlone();
  const CoverageMask& coverage = context_.atlas.unplacedMask(key, work, make);
  const JoinableGlyph joinable{&coverage, coverage.bounds(), key, subject.low};
  if (entry != nullptr) *entry = joinable;
  if (piled_) {
    const Rect bounds = toRect(joinable.bounds);
    if (!bounds.moved(x, y).overlaps(clip_.rect)) return;
    if (!Rect{}.inflated(kWidestPile).contains(bounds)) return fillAlone();
    context_.work.charge(kPileSurcharge * kJoiningWorkPerPixel * bounds.area(), kPilingGlyphs);
  }
  join(joinable, x, y);
}

void GlyphRun::join(const JoinableGlyph& glyph, int x, int y) {
  constexpr size_t kGlyphsOfALine = 40;
  if (!reaches(x, y)) {
    flush();
    x_ = x;
    y_ = y;
    glyphs_.reserve(kGlyphsOfALine);
    places_.reserve(kGlyphsOfALine);
  }
  glyphs_.push_back(glyph.coverage);
  places_.emplace_back() = {glyph.key, x - x_, y - y_};
  bounds_ = bounds_.united(glyph.bounds.moved(x - x_, y - y_));
  subject_ = std::rotl(subject_, 1) + glyph.subject;
}

void GlyphRun::flush() {
  if (places_.empty()) return;
  const PlacedMask& placed = context_.atlas.uncachedMask(
      digestOfVector(places_), kJoiningWork * places_.size(), [&] { return joinedMask(); },
      Digest{subject_});
  fillMask(context_, material_, placed, x_, y_, clip_);
  glyphs_.clear();
  places_.clear();
  bounds_ = {};
  subject_ = 0;
}

CoverageMask GlyphRun::joinedMask() const {
  if (bounds_.empty()) return {};
  Mask mask;
  mask.width = bounds_.width();
  mask.height = bounds_.height();
  mask.bytes.resize(mask.size().area() + kGlyphRowBytes);
  for (size_t i = 0; i < glyphs_.size(); ++i) {
    const int x = places_[i].x - bounds_.left;
    const int y = places_[i].y - bounds_.top;
    for (const MaskPiece& piece : glyphs_[i]->pieces) {
      addCoverage(glyphs_[i]->pixels, piece, mask, x + piece.bounds.left, y + piece.bounds.top);
    }
    for (const PixelRect& solid : glyphs_[i]->solid) {
      for (int row = solid.top; row < solid.bottom; ++row) {
        std::memset(mask.at(x + solid.left, y + row), 255, solid.width());
      }
    }
  }
  mask.bytes.resize(mask.size().area());
  return CoverageMask::whole(bounds_, std::move(mask));
}

}  // namespace offstage::renderer
