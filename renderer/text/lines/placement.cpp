#include "renderer/text/lines/placement.hpp"

#include <algorithm>
#include <span>

#include "renderer/text/lines/decorator.hpp"
#include "renderer/text/lines/line_items.hpp"

namespace offstage::renderer {
namespace {

// The share of the spare room that goes before the text.
double shareBefore(protocol::TextAlign align, bool rightToLeft) {
  if (align == protocol::TextAlign::Left) return 0;
  if (align == protocol::TextAlign::Center) return 0.5;
  if (align == protocol::TextAlign::Right) return 1;
  return rightToLeft == (align == protocol::TextAlign::End) ? 0 : 1;
}

double shareBefore(protocol::VerticalAlign align) {
  if (align == protocol::VerticalAlign::Middle) return 0.5;
  return align == protocol::VerticalAlign::Bottom ? 1 : 0;
}

// Which ends of a background a run has. Mixed directions can split a span within a line.
struct RunEnds {
  bool left = true;
  bool right = true;
};

class LinePlacer {
 public:
  LinePlacer(const protocol::Text& text, const LineBreaker& breaker, double scale,
             TextLayout& layout, WorkMeter& work)
      : text_(text),
        breaker_(breaker),
        shaper_(breaker.shaper()),
        scale_(scale),
        layout_(layout),
        work_(work),
        decorator_(text, shaper_, breaker.boxes(), scale, work) {}

  void placeLine(const TextLine& line, double baseline) {
    listLineItems(breaker_, line, items_);
    if (items_.empty()) return;
    marker_ = line.marker;
    baseline_ = baseline;
    x_ = align(line);
    const double left = x_;
    if (text_.background) x_ += text_.background->padding.left * scale_;
    findEndsOfBackgrounds();
    for (size_t begin = 0, end = 0; begin < items_.size(); begin = end) {
      const uint32_t span = items_[begin].span;
      while (end < items_.size() && items_[end].span == span) ++end;
      placeRun(begin, end);
    }
    if (!text_.background) return;
    x_ += text_.background->padding.right * scale_;
    const Rect content = contentArea(items_.front().span, breaker_.boxes().textSize, baseline);
    layout_.backgrounds.push_back(
        backgroundOf(*text_.background, {left, content.top, x_, content.bottom}, {}));
  }

  void finish() {
    layout_.backgrounds.insert(layout_.backgrounds.end(), ofSpans_.begin(), ofSpans_.end());
  }

 private:
  // Returns the line's left end.
  double align(const TextLine& line) {
    const bool rightToLeft = breaker_.text().clusters[line.begin].inRightToLeftParagraph;
    const double spare = layout_.size.width - line.width * scale_;
    if (text_.align == protocol::TextAlign::Justify && line.wraps && spare > 0 &&
        justify(breaker_.text(), items_, spare / scale_)) {
      return 0;
    }
    // As in CSS, a line that may not wrap runs out at its end.
    const bool runsOut = spare < 0 && text_.wrap == protocol::TextWrap::Off;
    return spare * shareBefore(runsOut ? protocol::TextAlign::Start : text_.align, rightToLeft);
  }

  void findEndsOfBackgrounds() {
    endsOfSpan_.clear();
    for (size_t i = 0; i < items_.size(); ++i) {
      if (!text_.spans[items_[i].span].background) continue;
      endsOfSpan_.try_emplace(items_[i].span, i, i).first->second.second = i + 1;
    }
  }

  void placeRun(size_t begin, size_t end) {
    const uint32_t index = items_[begin].span;
    const protocol::Span& span = text_.spans[index];
    const double baseline = baseline_ - breaker_.boxes().spans[index].raise * scale_;
    const double outerLeft = x_;
    RunEnds ends;
    if (span.background) {
      const auto [first, last] = endsOfSpan_.at(index);
      ends = {begin == first, end == last};
      if (ends.left) x_ += span.background->padding.left * scale_;
    }
    const double left = x_;
    const size_t firstImage = layout_.images.size();
    skipped_.clear();
    for (size_t i = begin; i < end; ++i) placeItem(items_[i], span.image ? baseline_ : baseline);
    if (span.decoration && !span.image) {
      decorator_.decorate({index, left, x_, baseline, baseline_, skipped_}, layout_.decorations);
    }
    endRun(index);
    if (!span.background) return;
    if (ends.right) x_ += span.background->padding.right * scale_;
    const Rect content = layout_.images.size() > firstImage
                             ? layout_.images.back().rect
                             : contentArea(index, shaper_.fontSize(index), baseline);
    ofSpans_.push_back(
        backgroundOf(*span.background, {outerLeft, content.top, x_, content.bottom}, ends));
  }

  void placeItem(const LineItem& item, double baseline) {
    const ClusteredText& text = breaker_.text();
    const Cluster* cluster = item.cluster;
    const size_t firstGlyph = layout_.glyphs.size();
    if (cluster == nullptr) {
      placeGlyphs(marker_->glyphs, *marker_->face, item.span, baseline);
    } else if (cluster->kind == Cluster::Kind::Image) {
      placeImage(item.span);
    } else {
      placeGlyphs(text.glyphsOf(*cluster), *cluster->face, item.span, baseline);
    }
    x_ += item.advance * scale_;
    if (text_.spans[item.span].decoration &&
        (cluster == nullptr || isSkippedByUnderline(baseOf(text.charactersOf(*cluster))))) {
      skipped_.insert(skipped_.end(), layout_.glyphs.begin() + firstGlyph, layout_.glyphs.end());
    }
  }

  void placeGlyphs(std::span<const ShapedGlyph> glyphs, const Face& face, uint32_t span,
                   double baseline) {
    const double size = shaper_.fontSize(span) * scale_;
    Vec2 pen{x_, baseline};
    for (const ShapedGlyph& glyph : glyphs) {
      const Vec2 origin = pen + glyph.offset * size;
      pen.x += glyph.advance * size;
      const GlyphInk inEms = chargedInk(face, glyph.index, work_);
      const Rect ink = atFontSize(inEms.bounds, size);
      if (ink.empty()) continue;
      layout_.glyphs.emplace_back() = {&face, glyph.index, span, origin, size, inEms.points};
      layout_.inkBounds = layout_.inkBounds.united(ink.moved(origin.x, origin.y));
    }
  }

  void placeImage(uint32_t span) {
    const InlineBox& box = breaker_.boxes().spans[span];
    const double bottom = baseline_ - box.raise * scale_;
    const Rect rect{x_, bottom - box.image.height * scale_, x_ + box.image.width * scale_, bottom};
    if (rect.empty()) return;
    layout_.images.push_back({span, rect});
    layout_.inkBounds = layout_.inkBounds.united(rect);
  }

  void endRun(uint32_t span) {
    const PlacedRun before = layout_.runs.empty() ? PlacedRun{} : layout_.runs.back();
    const PlacedRun run{span, static_cast<uint32_t>(layout_.glyphs.size()),
                        static_cast<uint32_t>(layout_.decorations.size()),
                        static_cast<uint32_t>(layout_.images.size())};
    if (run.glyphsEnd > before.glyphsEnd || run.decorationsEnd > before.decorationsEnd ||
        run.imagesEnd > before.imagesEnd) {
      layout_.runs.push_back(run);
    }
  }

  // From the ascent to the descent of the span's font. It has no width.
  Rect contentArea(uint32_t span, double fontSize, double baseline) const {
    const FaceMetrics metrics = shaper_.primaryFace(span).metrics();
    const double size = fontSize * scale_;
    return {0, baseline - metrics.ascent * size, 0, baseline + metrics.descent * size};
  }

  // `rect` has its padding on the left and right already.
  PlacedBackground backgroundOf(const protocol::TextBackground& background, Rect rect,
                                RunEnds ends) const {
    rect.top -= background.padding.top * scale_;
    rect.bottom += background.padding.bottom * scale_;
    const double left = ends.left ? scale_ : 0;
    const double right = ends.right ? scale_ : 0;
    const auto& radii = background.radii;
    return {&background.fill,
            rect,
            {radii[0] * left, radii[1] * right, radii[2] * right, radii[3] * left}};
  }

  const protocol::Text& text_;
  const LineBreaker& breaker_;
  const Shaper& shaper_;
  double scale_;
  TextLayout& layout_;
  WorkMeter& work_;
  Decorator decorator_;
  std::vector<PlacedBackground> ofSpans_;  // They go over all of the text's own.

  // Of the current line.
  std::vector<LineItem> items_;
  std::unordered_map<uint32_t, std::pair<size_t, size_t>> endsOfSpan_;
  std::vector<PlacedGlyph> skipped_;
  const Marker* marker_ = nullptr;
  double baseline_ = 0;
  double x_ = 0;
};

}  // namespace

void placeLines(const protocol::Text& text, const LineBreaker& breaker, const TextBlock& block,
                TextLayout& layout, WorkMeter& work) {
  double top = (layout.size.height - block.size.height) * shareBefore(text.verticalAlign);
  layout.firstBaseline = top + block.lines.front().ascent * block.scale;
  layout.glyphs.reserve(block.lines.back().next);
  LinePlacer placer(text, breaker, block.scale, layout, work);
  for (const TextLine& line : block.lines) {
    placer.placeLine(line, top + line.ascent * block.scale);
    top += line.height() * block.scale;
  }
  placer.finish();
}

}  // namespace offstage::renderer
