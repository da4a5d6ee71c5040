#include "renderer/path/thin_stroke.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "protocol/base/assert.hpp"
#include "renderer/image/ops/vectorized.hpp"
#include "renderer/path/figure.hpp"
#include "renderer/path/segment.hpp"
#include "renderer/path/stroker.hpp"

namespace offstage::renderer {
namespace {

constexpr double kWidestThinRadius = 2;

// A pixel has this many lines of this many samples, one bit each.
constexpr int kSamples = 16;
constexpr int kLanes = 8;
using Lanes = float __attribute__((vector_size(kLanes * sizeof(float))));
using WholeLanes = int32_t __attribute__((vector_size(kLanes * sizeof(int32_t))));
using SampleLanes = uint16_t __attribute__((vector_size(kLanes * sizeof(uint16_t))));
using PixelSamples = std::array<uint16_t, kSamples>;

constexpr std::array<float, kSamples> kLineDepths = [] {
  std::array<float, kSamples> depths{};
  for (int i = 0; i < kSamples; ++i) depths[i] = (static_cast<float>(i) + 0.5F) / kSamples;
  return depths;
}();

// Each line's samples are shifted differently, so that an upright edge has 256 places, not 16.
constexpr std::array<float, kSamples> kLineShifts = [] {
  std::array<float, kSamples> shifts{};
  for (int i = 0; i < kSamples; ++i) shifts[i] = kLineDepths[i * 7 % kSamples];
  return shifts;
}();

// Runs downwards whichever way it was drawn, so that pieces that share it leave no gap.
struct PieceEdge {
  float top;
  float bottom;
  float x;  // At the top.
  float slope;
};

struct ConvexPiece {
  int top;
  int bottom;
  uint32_t firstEdge;
  uint32_t edgeCount;
};

struct Columns {
  int from;
  int to;
};

// Sets the samples that a convex piece covers in row `y`.
OFFSTAGE_VECTORIZED Columns samplePiece(std::span<const PieceEdge> edges, int y,
                                        std::span<PixelSamples> row) {
  const auto width = static_cast<float>(row.size());
  const auto top = static_cast<float>(y);
  std::array<float, kSamples> left;
  std::array<float, kSamples> right;
  for (int line = 0; line < kSamples; line += kLanes) {
    Lanes depth;
    std::memcpy(&depth, &kLineDepths[line], sizeof depth);
    depth += top;
    Lanes least = Lanes{} + width;
    Lanes most{};
    for (const PieceEdge& edge : edges) {
      const Lanes x = edge.x + (depth - edge.top) * edge.slope;
      const auto crosses = (depth >= edge.top) & (depth < edge.bottom);
      least = (crosses & (x < least)) != 0 ? x : least;
      most = (crosses & (x > most)) != 0 ? x : most;
    }
    std::memcpy(&left[line], &least, sizeof least);
    std::memcpy(&right[line], &most, sizeof most);
  }
  std::array<int, kSamples> from;
  std::array<int, kSamples> to;
  int first = INT32_MAX;
  int last = 0;
  for (int i = 0; i < kSamples; ++i) {
    from[i] = static_cast<int>(left[i] * kSamples + kLineShifts[i]);
    to[i] = static_cast<int>(right[i] * kSamples + kLineShifts[i]);
    first = std::min(first, from[i]);
    last = std::max(last, to[i]);
  }
  const Columns columns{std::max(first, 0) / kSamples,
                        std::min((last + kSamples - 1) / kSamples, static_cast<int>(row.size()))};
  for (int x = columns.from; x < columns.to; ++x) {
    for (int line = 0; line < kSamples; line += kLanes) {
      WholeLanes before;
      WholeLanes after;
      SampleLanes samples;
      std::memcpy(&before, &from[line], sizeof before);
      std::memcpy(&after, &to[line], sizeof after);
      std::memcpy(&samples, &row[x][line], sizeof samples);
      // How many of the pixel's samples lie outside the piece, on each side.
      before -= x * kSamples;
      after = (x + 1) * kSamples - after;
      before = before < 0 ? 0 : before;
      after = after < 0 ? 0 : after;
      before = before > kSamples ? kSamples : before;
      after = after > kSamples ? kSamples : after;
      const WholeLanes all = WholeLanes{} + 0xffff;
      samples |= __builtin_convertvector((all >> before << before) & (all >> after), SampleLanes);
      std::memcpy(&row[x][line], &samples, sizeof samples);
    }
  }
  return columns;
}

// Counts the samples into `coverage`, and clears them. A pixel already counted is left as it is.
OFFSTAGE_VECTORIZED void resolveSamples(Columns columns, std::span<PixelSamples> row,
                                        uint8_t* coverage) {
  for (int x = columns.from; x < columns.to; ++x) {
    int count = 0;
    for (const uint64_t bits : std::bit_cast<std::array<uint64_t, 4>>(row[x])) {
      count += std::popcount(bits);
    }
    row[x] = {};
    coverage[x] |= static_cast<uint8_t>((count * 255 + 128) >> 8);
  }
}

class PieceUnion {
 public:
  explicit PieceUnion(const PixelRect& window) : window_(window) {}

  void add(std::span<const Vec2> polygon) {
    Envelope envelope;
    for (const Vec2 point : polygon) envelope.add(point);
    const PixelRect bounds = roundOut(envelope.rect).intersected(window_);
    if (bounds.empty()) return;
    const auto firstEdge = static_cast<uint32_t>(edges_.size());
    Vec2 previous = polygon.back();
    for (const Vec2 point : polygon) addEdge(std::exchange(previous, point), point);
    pieces_.push_back({bounds.top - window_.top, bounds.bottom - window_.top, firstEdge,
                       static_cast<uint32_t>(edges_.size()) - firstEdge});
  }

  Mask rasterize() {
    Mask mask(sizeOf(window_));
    std::ranges::sort(pieces_, {}, &ConvexPiece::top);
    std::vector<PixelSamples> row(mask.width);
    std::vector<ConvexPiece> active;
    std::vector<Columns> touched;
    auto next = pieces_.begin();
    for (int y = 0; y < mask.height; ++y) {
      std::erase_if(active, [y](const ConvexPiece& piece) { return piece.bottom <= y; });
      for (; next != pieces_.end() && next->top == y; ++next) active.push_back(*next);
      touched.clear();
      for (const ConvexPiece& piece : active) {
        touched.push_back(samplePiece({edges_.data() + piece.firstEdge, piece.edgeCount}, y, row));
      }
      for (const Columns columns : touched) {
        OFFSTAGE_ASSERT(columns.from >= 0 && columns.to <= mask.width);
        resolveSamples(columns, row, mask.row(y));
      }
    }
    return mask;
  }

 private:
  void addEdge(Vec2 from, Vec2 to) {
    if (to.y < from.y) std::swap(from, to);
    const auto top = static_cast<float>(from.y - window_.top);
    const auto bottom = static_cast<float>(to.y - window_.top);
    if (top == bottom) return;
    // From the rounded ends, so that a nearly level edge cannot overshoot them.
    const double slope = (to.x - from.x) / (static_cast<double>(bottom) - top);
    edges_.push_back({top, bottom, static_cast<float>(from.x - window_.left),
                      static_cast<float>(std::clamp(slope, -1e30, 1e30))});
  }

  PixelRect window_;
  std::vector<PieceEdge> edges_;
  std::vector<ConvexPiece> pieces_;
};

}  // namespace

bool isThinStroke(const Figure& figure) {
  return figure.pen != nullptr && penRadius(figure) <= kWidestThinRadius;
}

Mask rasterizeThinStroke(const Figure& figure, const PixelRect& window) {
  PieceUnion pieces(window);
  strokeInPieces(figure, toRect(window), [&](std::span<const Vec2> piece) { pieces.add(piece); });
  return pieces.rasterize();
}

}  // namespace offstage::renderer
