#include "renderer/text/lines/ink_crossing.hpp"

#include <algorithm>
#include <limits>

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

  void addCurve(Vec2 from, const Vec2* next) {
    Vec2 last = from;
    for (int i = 1; i <= kChordsPerCurve; ++i) {
      const double t = 1.0 * i / kChordsPerCurve;
      const double s = 1 - t;
      const Vec2 point = from * (s * s * s) + next[0] * (3 * s * s * t) +
                         next[1] * (3 * s * t * t) + next[2] * (t * t * t);
      addEdge(std::exchange(last, point), point);
    }
  }

  void addOutline(const protocol::Path& path) {
    using Verb = protocol::Path::Verb;
    const Vec2* next = path.points.data();
    Vec2 start;
    Vec2 pen;
    for (const Verb verb : path.verbs) {
      if (verb == Verb::Move) start = *next;
      if (verb == Verb::Line) addEdge(pen, *next);
      if (verb == Verb::Cubic) addCurve(pen, next);
      if (verb == Verb::Close) addEdge(pen, start);
      if (verb != Verb::Close) next += verb == Verb::Cubic ? 3 : 1;
      pen = verb == Verb::Close ? start : next[-1];
    }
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
    reach.addOutline(face.outline(glyph));
  } else if (const GlyphPicture picture = face.picture(glyph); !picture.keepsColors()) {
    work.charge(kWorkPerCrossedTexel * picture.size.area(), kCrossingGlyphs);
    reach.addPicture(picture);
  }
  return {reach.left, top, reach.right, bottom};
}

}  // namespace offstage::renderer
