#include "renderer/text/lines/ink_crossing.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "renderer/path/segment.hpp"

namespace offstage::renderer {
namespace {

constexpr int kChordsPerCurve = 8;
constexpr double kWorkPerCrossedGlyph = 1000;
constexpr double kWorkPerCrossedPoint = 50;
constexpr double kWorkPerCrossedTexel = 4;
constexpr std::string_view kCrossingGlyphs = "finding where a decoration crosses glyphs";

// How far left and right some edges reach between two heights.
struct BandReach {
  void addEdge(Vec2 from, Vec2 to) {
    if (from.y > to.y) std::swap(from, to);
    if (to.y < top || from.y > bottom) return;
    const auto xAt = [&](double y) {
      return std::lerp(from.x, to.x, (y - from.y) / (to.y - from.y));
    };
    for (const double x : {from.y < top ? xAt(top) : from.x, to.y > bottom ? xAt(bottom) : to.x}) {
      left = std::min(left, x);
      right = std::max(right, x);
    }
  }

  void addSegment(const Segment& segment) {
    Vec2 last = segment.from();
    for (int i = 1; segment.curved && i < kChordsPerCurve; ++i) {
      const Vec2 point = segment.at(1.0 * i / kChordsPerCurve);
      addEdge(std::exchange(last, point), point);
    }
    addEdge(last, segment.to());
  }

  void addPicture(const GlyphPicture& picture) {
    constexpr int kFaintestInk = 64;
    const PremultipliedImage image = picture.read();
    const Affine toEms = Affine::between(toRect(image.bounds()), picture.bounds);
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) {
        if (image.at(x, y)[3] < kFaintestInk) continue;
        const Rect texel = toEms.boundsOf(Rect::fromSize(x, y, 1, 1));
        if (texel.bottom <= top || texel.top >= bottom) break;
        left = std::min(left, texel.left);
        right = std::max(right, texel.right);
      }
    }
  }

  double top = 0;
  double bottom = 0;
  double left = std::numeric_limits<double>::infinity();
  double right = -std::numeric_limits<double>::infinity();
};

}  // namespace

Rect inkBetween(const Face& face, uint32_t glyph, double top, double bottom, WorkMeter& work) {
  work.charge(kWorkPerCrossedGlyph + kWorkPerCrossedPoint * face.ink(glyph).points,
              kCrossingGlyphs);
  BandReach reach{top, bottom};
  if (!face.isPicture(glyph)) {
    walkPath(
        face.outline(glyph), [&](const Segment& segment) { reach.addSegment(segment); },
        [](bool) {});
  } else if (const GlyphPicture picture = face.picture(glyph, kBlack); !picture.keepsColors()) {
    work.charge(kWorkPerCrossedTexel * picture.size.area(), kCrossingGlyphs);
    reach.addPicture(picture);
  }
  return {reach.left, top, reach.right, bottom};
}

}  // namespace offstage::renderer
