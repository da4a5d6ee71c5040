#include "renderer/text/placement.hpp"

#include <unicode/ubidi.h>

#include <algorithm>
#include <span>

namespace offstage::renderer {
namespace {

// The share of the spare room that goes before the text.
double shareBefore(protocol::TextAlign align, bool rightToLeft) {
  if (align == protocol::TextAlign::Center) return 0.5;
  if (align == protocol::TextAlign::Start) return rightToLeft ? 1 : 0;
  if (align == protocol::TextAlign::End) return rightToLeft ? 0 : 1;
  return align == protocol::TextAlign::Right ? 1 : 0;
}

double shareBefore(protocol::VerticalAlign align) {
  if (align == protocol::VerticalAlign::Middle) return 0.5;
  return align == protocol::VerticalAlign::Bottom ? 1 : 0;
}

class GlyphPlacer {
 public:
  GlyphPlacer(const ClusteredText& text, const Shaper& shaper, double scale, TextLayout& layout,
              WorkMeter& work)
      : text_(text), shaper_(shaper), scale_(scale), layout_(layout), work_(work) {}

  void placeLine(const TextLine& line, Vec2 start, bool rightToLeft) {
    pen_ = start;
    if (rightToLeft) placeMarker(line.marker);
    const auto clusters = std::span(text_.clusters).subspan(line.begin, line.end - line.begin);
    if (std::ranges::any_of(clusters, &Cluster::bidiLevel)) {
      placeReordered(clusters);
    } else {
      double x = 0;
      for (const Cluster& cluster : clusters) {
        const double advance = advanceAt(cluster, x);
        placeCluster(cluster, advance);
        x += advance;
      }
    }
    if (!rightToLeft) placeMarker(line.marker);
  }

 private:
  void placeReordered(std::span<const Cluster> clusters) {
    std::vector<UBiDiLevel> levels;
    std::vector<double> advances;
    double x = 0;
    for (const Cluster& cluster : clusters) {
      levels.push_back(cluster.bidiLevel);
      x += advances.emplace_back(advanceAt(cluster, x));
    }
    std::vector<int32_t> order(clusters.size());
    ubidi_reorderVisual(levels.data(), levels.size(), order.data());
    for (const int32_t i : order) placeCluster(clusters[i], advances[i]);
  }

  void placeCluster(const Cluster& cluster, double advance) {
    place(std::span(text_.glyphs).subspan(cluster.firstGlyph, cluster.glyphCount), *cluster.face,
          cluster.span, advance);
  }

  void placeMarker(const Marker* marker) {
    if (marker != nullptr) place(marker->glyphs, *marker->face, marker->span, marker->advance);
  }

  void place(std::span<const ShapedGlyph> glyphs, const Face& face, uint32_t span, double advance) {
    const double size = shaper_.fontSize(span) * scale_;
    Vec2 pen = pen_;
    for (const ShapedGlyph& glyph : glyphs) {
      const Vec2 origin = pen + glyph.offset * size;
      pen.x += glyph.advance * size;
      const GlyphInk inEms = chargedInk(face, glyph.index, work_);
      const Rect ink = atFontSize(inEms.bounds, size);
      if (ink.empty()) continue;
      layout_.glyphs.push_back({&face, glyph.index, span, origin, size, inEms.points});
      layout_.inkBounds = layout_.inkBounds.united(ink.moved(origin.x, origin.y));
    }
    pen_.x += advance * scale_;
  }

  const ClusteredText& text_;
  const Shaper& shaper_;
  double scale_;
  TextLayout& layout_;
  WorkMeter& work_;
  Vec2 pen_;
};

}  // namespace

void placeGlyphs(const protocol::Text& text, const ClusteredText& shaped, const Shaper& shaper,
                 const TextBlock& block, TextLayout& layout, WorkMeter& work) {
  double top = (layout.size.height - block.size.height) * shareBefore(text.verticalAlign);
  layout.firstBaseline = top + block.lines.front().ascent * block.scale;
  if (shaped.clusters.empty()) return;
  layout.glyphs.reserve(block.lines.back().next);
  GlyphPlacer placer(shaped, shaper, block.scale, layout, work);
  for (const TextLine& line : block.lines) {
    const bool rightToLeft = shaped.clusters[line.begin].inRightToLeftParagraph;
    const double spare = layout.size.width - line.width * block.scale;
    const Vec2 start{spare * shareBefore(text.align, rightToLeft), top + line.ascent * block.scale};
    placer.placeLine(line, start, rightToLeft);
    top += line.height() * block.scale;
  }
}

}  // namespace offstage::renderer
