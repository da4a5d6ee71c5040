#include "renderer/text/lines/line_breaker.hpp"

#include <unicode/uchar.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace offstage::renderer {
namespace {

constexpr std::u16string_view kSoftHyphen = u"\u00AD";

}  // namespace

double advanceAt(const Cluster& cluster, double x) {
  if (cluster.kind != Cluster::Kind::Tab || cluster.advance == 0) return cluster.advance;
  return (std::floor(x / cluster.advance + kFitTolerance) + 1) * cluster.advance - x;
}

TextLine LineBreaker::lineFrom(size_t begin, double width) const {
  return withHeight(fill(begin, width + kFitTolerance, nullptr));
}

void LineBreaker::listLinesFrom(size_t begin, double width, std::vector<TextLine>& lines) const {
  lines.clear();
  lines.push_back(fill(begin, width + kFitTolerance, &lines));
}

TextLine LineBreaker::fill(size_t begin, double width, std::vector<TextLine>* shorter) const {
  const std::vector<Cluster>& clusters = text_.clusters;
  // Up to the last cluster that is not blank.
  TextLine line{.begin = begin, .end = begin, .next = begin, .wraps = true};
  std::optional<TextLine> lastBreak;
  for (double x = 0; line.next < clusters.size(); ++line.next) {
    const Cluster& cluster = clusters[line.next];
    if (cluster.kind == Cluster::Kind::Newline) break;
    if (cluster.mayStartLine && line.next > begin) {
      const Cluster& last = clusters[line.next - 1];
      if (text_.charactersOf(last) != kSoftHyphen) {
        lastBreak = line;
      } else if (const Marker& hyphen = shaper_.marker(MarkerKind::Hyphen, last.span);
                 line.width + hyphen.advance <= width) {
        lastBreak = line;
        lastBreak->marker = &hyphen;
        lastBreak->width += hyphen.advance;
      }
      if (shorter != nullptr && lastBreak) shorter->push_back(*lastBreak);
    }
    x += paddingAt(line.next, begin);
    x += advanceAt(cluster, x);
    if (cluster.isBlank() || (cluster.advance == 0 && x > width && line.end < line.next)) continue;
    if (x > width && wraps_ && cluster.advance > 0 && line.next > begin) {
      line.splitsWord = true;
      return lastBreak.value_or(line);
    }
    line.end = line.next + 1;
    line.width = x;
  }
  return closeParagraph(line, width);
}

// Spaces that end a paragraph were put there on purpose, so they hang only if they do not fit.
TextLine LineBreaker::closeParagraph(TextLine line, double width) const {
  for (; line.end < line.next; ++line.end) {
    double x = line.width + paddingAt(line.end, line.begin);
    x += advanceAt(text_.clusters[line.end], x);
    if (x > width) break;
    line.width = x;
  }
  if (!endsText(line)) ++line.next;
  line.wraps = false;
  return line;
}

TextLine LineBreaker::lastLineFrom(size_t begin, double width) const {
  const std::vector<Cluster>& clusters = text_.clusters;
  width += kFitTolerance;
  const Marker* ellipsis = &shaper_.marker(MarkerKind::Ellipsis, clusters[begin].span);
  TextLine line{begin, begin, begin + 1, paddingAt(begin, begin) + ellipsis->advance, ellipsis};
  double x = 0;
  for (size_t i = begin; i < clusters.size() && x <= width; ++i) {
    const Cluster& cluster = clusters[i];
    if (cluster.kind == Cluster::Kind::Newline) break;
    x += paddingAt(i, begin);
    x += advanceAt(cluster, x);
    if (cluster.isBlank() || (cluster.advance == 0 && line.end < i)) continue;
    ellipsis = &shaper_.marker(MarkerKind::Ellipsis, cluster.span);
    if (x + ellipsis->advance <= width)
      line = {begin, i + 1, i + 1, x + ellipsis->advance, ellipsis};
  }
  return withHeight(line);
}

double LineBreaker::longestWord() const {
  double longest = 0;
  double x = 0;
  for (size_t i = 0, begin = 0; i < text_.clusters.size(); ++i) {
    const Cluster& cluster = text_.clusters[i];
    if (cluster.mayStartLine || (i > 0 && text_.clusters[i - 1].kind == Cluster::Kind::Newline)) {
      begin = i;
      x = 0;
    }
    x += paddingAt(i, begin);
    x += advanceAt(cluster, x);
    const bool hyphenates = wraps_ && text_.charactersOf(cluster) == kSoftHyphen;
    const double hyphen = hyphenates ? shaper_.marker(MarkerKind::Hyphen, cluster.span).advance : 0;
    if (cluster.kind == Cluster::Kind::Printed || cluster.kind == Cluster::Kind::Image) {
      longest = std::max(longest, x + hyphen);
    }
  }
  return longest;
}

// As in CSS, fallback fonts raise a line only if no line height is given. That holds for
// letters alone: the symbol fonts are two ems tall, and an arrow should not move a label.
TextLine LineBreaker::withHeight(TextLine line) const {
  line.ascent = line.descent = std::numeric_limits<double>::lowest();
  if (text_.clusters.empty()) makeRoom(line, shaper_.primaryFace(0), shaper_.fontSize(0), 0);
  for (size_t i = line.begin; i < line.next; ++i) {
    const Cluster& cluster = text_.clusters[i];
    const Face& primary = shaper_.primaryFace(cluster.span);
    if (i == line.begin || text_.clusters[i - 1].span != cluster.span) {
      makeRoomForSpan(line, cluster.span);
    }
    if (lineHeight_ || cluster.face == &primary) continue;
    if (u_isalpha(baseOf(text_.charactersOf(cluster))) != 0) {
      makeRoom(line, *cluster.face, shaper_.fontSize(cluster.span),
               boxes_.spans[cluster.span].raise);
    }
  }
  return line;
}

// As in CSS, a raised span or an image adds to the room that the text around it would take.
void LineBreaker::makeRoomForSpan(TextLine& line, uint32_t span) const {
  const Face& face = shaper_.primaryFace(span);
  const InlineBox& box = boxes_.spans[span];
  if (box.image.height > 0 || box.raise != 0) makeRoom(line, face, boxes_.textSize, 0);
  if (box.image.height == 0) return makeRoom(line, face, shaper_.fontSize(span), box.raise);
  line.ascent = std::max(line.ascent, box.image.height + box.raise);
  line.descent = std::max(line.descent, -box.raise);
}

void LineBreaker::makeRoom(TextLine& line, const Face& face, double size, double raise) const {
  const FaceMetrics metrics = face.metrics();
  double leading = metrics.lineGap * size;
  if (lineHeight_) {
    const double height = lineHeight_->value * (lineHeight_->relative ? size : 1);
    leading = height - (metrics.ascent + metrics.descent) * size;
  }
  line.ascent = std::max(line.ascent, metrics.ascent * size + leading / 2 + raise);
  line.descent = std::max(line.descent, metrics.descent * size + leading / 2 - raise);
}

}  // namespace offstage::renderer
