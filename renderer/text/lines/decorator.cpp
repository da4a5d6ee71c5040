#include "renderer/text/lines/decorator.hpp"

#include <algorithm>

#include "renderer/text/lines/ink_crossing.hpp"
#include "renderer/text/lines/line_items.hpp"

namespace offstage::renderer {
namespace {

// As in Chromium, a gap is wider than the ink by the line's thickness on each side, up to this.
constexpr double kWidestClearance = 13;
// Ink that only grazes a line, such as the overshoot of an "o", leaves no gap.
constexpr double kGrazingDepth = 0.5;

}  // namespace

bool isSkippedByUnderline(char32_t character) {
  if (character == U'/' || character == U'\\' || character == U'_') return false;
  return !isIdeographic(character) && uscript_hasScript(character, USCRIPT_HANGUL) == 0;
}

void Decorator::decorate(const DecoratedRun& run, std::vector<PlacedDecoration>& pieces) {
  const protocol::TextDecoration::Lines lines = text_.spans[run.span].decoration->lines;
  const Face& face = shaper_.primaryFace(run.span);
  const DecorationMetrics metrics = face.decorationMetrics();
  const double size = shaper_.fontSize(run.span) * scale_;
  if (lines.under) addAroundGlyphs(run, underlineOf(run), pieces);
  if (lines.over) {
    const double thickness = thicknessOf(run, metrics.underlineThickness * size);
    const double top = -face.metrics().ascent * size - thickness;
    addAroundGlyphs(run, lineOf(run, run.baseline, top, thickness), pieces);
  }
  if (lines.through) {
    const double thickness = thicknessOf(run, metrics.strikeThickness * size);
    const double middle = (metrics.strikeOffset + metrics.strikeThickness / 2) * size;
    PlacedDecoration line = lineOf(run, run.baseline, middle - thickness / 2, thickness);
    line.overGlyphs = true;
    if (!line.rect.empty()) pieces.push_back(line);
  }
}

// As in CSS, the text's own underline is one straight line, whatever its spans' sizes and
// baselines.
PlacedDecoration Decorator::underlineOf(const DecoratedRun& run) {
  const auto& decoration = text_.spans[run.span].decoration;
  const bool ofText = decoration == text_.decoration;
  const Face& ownFace = shaper_.primaryFace(run.span);
  if (ofText && textFace_ == nullptr) textFace_ = &ownFace;
  const DecorationMetrics metrics = (ofText ? *textFace_ : ownFace).decorationMetrics();
  const double size = (ofText ? boxes_.textSize : shaper_.fontSize(run.span)) * scale_;
  return lineOf(run, ofText ? run.lineBaseline : run.baseline,
                decoration->offset ? *decoration->offset * scale_ : metrics.underlineOffset * size,
                thicknessOf(run, metrics.underlineThickness * size));
}

PlacedDecoration Decorator::lineOf(const DecoratedRun& run, double baseline, double offset,
                                   double thickness) const {
  return {.span = run.span,
          .rect = {run.left, baseline + offset, run.right, baseline + offset + thickness},
          .baseline = baseline,
          .defaultFill = shaper_.primaryFace(run.span).defaultFill()};
}

double Decorator::thicknessOf(const DecoratedRun& run, double ofFont) const {
  const std::optional<double>& given = text_.spans[run.span].decoration->thickness;
  return given ? *given * scale_ : ofFont;
}

void Decorator::addAroundGlyphs(const DecoratedRun& run, PlacedDecoration line,
                                std::vector<PlacedDecoration>& pieces) {
  const Rect whole = line.rect;
  if (whole.empty()) return;
  const protocol::Style& style = text_.spans[run.span].style;
  const double clearance =
      std::clamp(whole.height(), 1.0, kWidestClearance) + (style.stroke ? style.pen.width / 2 : 0);
  const double inset = std::min(kGrazingDepth, whole.height() / 4);
  std::vector<std::pair<double, double>> gaps;
  for (const PlacedGlyph& glyph : run.skipped) {
    const Rect ink = inkIn(glyph, whole.top + inset, whole.bottom - inset);
    if (!ink.empty()) gaps.emplace_back(ink.left - clearance, ink.right + clearance);
  }
  std::ranges::sort(gaps);
  gaps.emplace_back(whole.right, whole.right);
  for (const auto& [left, right] : gaps) {
    line.rect.right = std::min(left, whole.right);
    if (!line.rect.empty()) pieces.push_back(line);
    line.rect.left = std::max(line.rect.left, right);
  }
}

Rect Decorator::inkIn(const PlacedGlyph& glyph, double top, double bottom) {
  // Rounded, so that the same glyph on another line is not read again.
  const auto toEms = [&](double y) {
    constexpr double kStepsPerEm = 1 << 14;
    return std::round((y - glyph.origin.y) / glyph.size * kStepsPerEm) / kStepsPerEm;
  };
  const double from = toEms(top);
  const double to = std::max(toEms(bottom), std::nextafter(from, from + 1));
  const Rect bounds = glyph.face->ink(glyph.index).bounds;
  if (bounds.bottom <= from || bounds.top >= to) return {};
  const auto [entry, added] =
      crossings_.try_emplace(digestOf(glyph.face->digest(), glyph.index, from, to));
  if (added) entry->second = inkBetween(*glyph.face, glyph.index, from, to, work_);
  if (entry->second.empty()) return {};
  return {glyph.origin.x + entry->second.left * glyph.size, top,
          glyph.origin.x + entry->second.right * glyph.size, bottom};
}

}  // namespace offstage::renderer
