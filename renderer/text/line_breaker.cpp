#include "renderer/text/line_breaker.hpp"

#include <unicode/uchar.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace offstage::renderer {

double advanceAt(const Cluster& cluster, double x) {
  if (cluster.kind != Cluster::Kind::Tab || cluster.advance == 0) return cluster.advance;
  return (std::floor(x / cluster.advance + kFitTolerance) + 1) * cluster.advance - x;
}

TextLine LineBreaker::lineFrom(size_t begin, double width) const {
  return withHeight(fill(begin, width + kFitTolerance));
}

TextLine LineBreaker::fill(size_t begin, double width) const {
  const std::vector<Cluster>& clusters = text_.clusters;
  TextLine line{begin, begin, begin};  // Up to the last cluster that is not blank.
  std::optional<TextLine> lastBreak;
  for (double x = 0; line.next < clusters.size(); ++line.next) {
    const Cluster& cluster = clusters[line.next];
    if (cluster.kind == Cluster::Kind::Newline) break;
    if (cluster.mayStartLine && line.next > begin) {
      const Cluster& last = clusters[line.next - 1];
      if (text_.charactersOf(last) != u"\u00AD") {
        lastBreak = line;
      } else if (const Marker& hyphen = shaper_.marker(MarkerKind::Hyphen, last.span);
                 line.width + hyphen.advance <= width) {
        lastBreak = line;
        lastBreak->marker = &hyphen;
        lastBreak->width += hyphen.advance;
      }
    }
    x += advanceAt(cluster, x);
    if (cluster.isBlank() || (cluster.advance == 0 && x > width && line.end < line.next)) continue;
    if (x > width && cluster.advance > 0 && line.next > begin) {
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
    const double x = line.width + advanceAt(text_.clusters[line.end], line.width);
    if (x > width) break;
    line.width = x;
  }
  if (!endsText(line)) ++line.next;
  return line;
}

TextLine LineBreaker::lastLineFrom(size_t begin, double width) const {
  const std::vector<Cluster>& clusters = text_.clusters;
  width += kFitTolerance;
  const Marker* ellipsis = &shaper_.marker(MarkerKind::Ellipsis, clusters[begin].span);
  TextLine line{begin, begin, begin + 1, ellipsis->advance, ellipsis};
  double x = 0;
  for (size_t i = begin; i < clusters.size() && x <= width; ++i) {
    const Cluster& cluster = clusters[i];
    if (cluster.kind == Cluster::Kind::Newline) break;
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
  for (const Cluster& cluster : text_.clusters) {
    if (cluster.mayStartLine) x = 0;
    x += advanceAt(cluster, x);
    const bool hyphenates = text_.charactersOf(cluster) == u"\u00AD";
    const double hyphen = hyphenates ? shaper_.marker(MarkerKind::Hyphen, cluster.span).advance : 0;
    if (cluster.kind == Cluster::Kind::Printed) longest = std::max(longest, x + hyphen);
  }
  return longest;
}

// As in CSS, fallback fonts raise a line only if no line height is given. That holds for
// letters alone: the symbol fonts are two ems tall, and an arrow should not move a label.
TextLine LineBreaker::withHeight(TextLine line) const {
  line.ascent = line.descent = std::numeric_limits<double>::lowest();
  if (text_.clusters.empty()) makeRoom(line, shaper_.primaryFace(0), 0);
  for (size_t i = line.begin; i < line.next; ++i) {
    const Cluster& cluster = text_.clusters[i];
    const Face& primary = shaper_.primaryFace(cluster.span);
    if (i == line.begin || text_.clusters[i - 1].span != cluster.span) {
      makeRoom(line, primary, cluster.span);
    }
    if (lineHeight_ || cluster.face == &primary) continue;
    std::u16string_view characters = text_.charactersOf(cluster);
    if (u_isalpha(takeCodePoint(characters)) != 0) makeRoom(line, *cluster.face, cluster.span);
  }
  return line;
}

void LineBreaker::makeRoom(TextLine& line, const Face& face, uint32_t span) const {
  const FaceMetrics metrics = face.metrics();
  const double size = shaper_.fontSize(span);
  double leading = metrics.lineGap * size;
  if (lineHeight_) {
    const double height = lineHeight_->value * (lineHeight_->relative ? size : 1);
    leading = height - (metrics.ascent + metrics.descent) * size;
  }
  line.ascent = std::max(line.ascent, metrics.ascent * size + leading / 2);
  line.descent = std::max(line.descent, metrics.descent * size + leading / 2);
}

}  // namespace offstage::renderer
