#include <ranges>

#include "renderer/svg/css/syntax.hpp"
#include "renderer/svg/picture/node.hpp"
#include "renderer/svg/text/cells.hpp"

namespace offstage::renderer::svg {
namespace {

// How far a named baseline lies above the alphabetic one, in ems.
double heightOfBaseline(std::string_view name, const Face& face) {
  const FaceMetrics metrics = face.metrics();
  if (isKeyword(name, "central")) return (metrics.ascent - metrics.descent) / 2;
  if (isKeyword(name, "hanging")) return 0.8 * metrics.ascent;
  if (isKeyword(name, "mathematical")) return metrics.ascent / 2;
  if (isAmong(name, "before-edge text-before-edge")) return metrics.ascent;
  if (isAmong(name, "after-edge text-after-edge ideographic")) return -metrics.descent;
  if (!isKeyword(name, "middle")) return 0;
  std::vector<ShapedGlyph> x;
  face.shape({.text = u"x", .end = 1, .script = "Latn"}, x);
  const bool hasX = !x.empty() && x.front().index != kMissingGlyph;
  return (hasX ? -Outline(face.outline(x.front().index)).bounds.top : 0.56 * metrics.ascent) / 2;
}

class CellPlacer {
 public:
  CellPlacer(const TextContent& content, std::span<Cell> cells, Styler& styler)
      : content_(content),
        cells_(cells),
        styler_(styler),
        vertical_(isVertical(content.spans.front().style)) {}

  void place() {
    Vec2 pen;
    for (Cell& cell : cells_) {
      cell.at = pen = pen + toLine(cell.character->shift);
      pen.x += cell.advance;
    }
    for (const TextSpan& span : std::views::reverse(content_.spans)) {
      if (span.length) fitLength(span);
    }
    for (auto begin = cells_.begin(); begin != cells_.end();) {
      const auto end = std::ranges::find_if(begin + 1, cells_.end(), &Cell::anchor);
      placeChunk({begin, end});
      begin = end;
    }
  }

 private:
  // To along and across the line, and back.
  Vec2 toLine(Vec2 v) const { return vertical_ ? Vec2{v.y, -v.x} : v; }
  Affine fromLine() const { return vertical_ ? Affine::rotation(90) : Affine{}; }

  static std::pair<double, double> extentOf(std::span<const Cell> cells) {
    std::pair extent{cells.front().at.x, cells.front().at.x};
    for (const Cell& cell : cells) {
      extent = {std::min(extent.first, cell.at.x),
                std::max(extent.second, cell.at.x + cell.advance)};
    }
    return extent;
  }

  void fitLength(const TextSpan& span) {
    const auto isInside = [&](const Cell& cell) {
      const auto index = static_cast<size_t>(cell.character - content_.characters.data());
      return index >= span.begin && index < span.end;
    };
    const auto begin = std::ranges::find_if(cells_, isInside);
    const std::span<Cell> cells(begin, std::find_if_not(begin, cells_.end(), isInside));
    if (cells.empty()) return;
    const auto [from, to] = extentOf(cells);
    const double gain = *span.length - (to - from);
    const bool stretches = (*span.element)["lengthAdjust"] == "spacingAndGlyphs";
    if (stretches ? to <= from : cells.size() < 2) return;
    for (size_t i = 0; i < cells.size(); ++i) {
      Cell& cell = cells[i];
      const double factor = stretches ? *span.length / (to - from) : 1;
      cell.at.x = from + (cell.at.x - from) * factor;
      if (!stretches)
        cell.at.x += gain * static_cast<double>(i) / static_cast<double>(cells.size() - 1);
      cell.stretch *= factor;
      cell.advance *= factor;
    }
    for (Cell& cell : std::span(cells.end(), cells_.end())) cell.at.x += gain;
  }

  void placeChunk(std::span<Cell> cells) {
    const Character& first = *cells.front().anchor;
    const TextTrack* track = first.span->track.get();
    const Vec2 start = cells.front().at - toLine(cells.front().character->shift);
    if (track != track_) shift_ = (track != nullptr ? Vec2{} : trackEnd_) - start;
    track_ = track;
    const Vec2 given = toLine({first.x.value_or(0), first.y.value_or(0)});
    if (vertical_ ? first.y : first.x) shift_.x = given.x - start.x;
    if ((vertical_ ? first.x : first.y) && track == nullptr) shift_.y = given.y - start.y;

    const Style& style = first.span->style;
    const auto [from, to] = extentOf(cells);
    double anchoring = 0;
    if (style.is(Property::TextAnchor, "middle")) {
      anchoring = cells.front().at.x - (from + to) / 2;
    } else if (style.is(Property::TextAnchor, "end") != style.is(Property::Direction, "rtl")) {
      anchoring = cells.front().at.x - to;
    }
    for (Cell& cell : cells) frame(cell, cell.at + shift_ + Vec2{anchoring, 0});
  }

  void frame(Cell& cell, Vec2 at) {
    Affine place = fromLine() * Affine::translation(at);
    if (track_ != nullptr) {
      const double middle = track_->start + at.x + cell.advance / 2;
      if (middle < 0 || middle > track_->path.length()) return;
      place = track_->path.frameAt(middle) * Affine::translation({-cell.advance / 2, at.y});
      const Affine end = track_->path.frameAt(track_->path.length());
      trackEnd_ = toLine({end.e, end.f});
    }
    const auto [known, isNew] = drops_.try_emplace(cell.character->span);
    if (isNew) known->second = dropOf(*cell.character->span, *cell.primary);
    const double drop = cell.upright ? 0 : known->second;
    cell.frame = place * Affine::rotation(cell.character->rotation) *
                 Affine::translation({0, drop}) * Affine::scaling(cell.stretch, 1);
  }

  // How far a span's alphabetic baseline lies below its position.
  double dropOf(const TextSpan& span, const Face& face) const {
    std::string_view baseline = span.style[Property::DominantBaseline];
    if (vertical_ && isKeyword(baseline, "auto")) baseline = "central";
    double drop = 0;
    bool aligned = false;
    for (const TextSpan* at = &span; at != nullptr; at = at->parent) {
      const Style& style = at->style;
      if (!aligned && !style.is(Property::AlignmentBaseline, "auto baseline")) {
        baseline = style[Property::AlignmentBaseline];
        aligned = true;
      }
      const double half = style.fontSize * (face.metrics().ascent + face.metrics().descent) / 2;
      if (style.is(Property::BaselineShift, "sub")) drop += half;
      if (style.is(Property::BaselineShift, "super")) drop -= half;
      drop -= parseLength(style[Property::BaselineShift], styler_.basisOf(style, style.fontSize))
                  .value_or(0);
    }
    return drop + span.style.fontSize * heightOfBaseline(baseline, face);
  }

  const TextContent& content_;
  std::span<Cell> cells_;
  Styler& styler_;
  bool vertical_;
  Vec2 shift_;  // What the last given position added.
  const TextTrack* track_ = nullptr;
  Vec2 trackEnd_;
  std::map<const TextSpan*, double> drops_;
};

}  // namespace

void placeCells(const TextContent& content, std::span<Cell> cells, Styler& styler) {
  CellPlacer(content, cells, styler).place();
}

}  // namespace offstage::renderer::svg
