#pragma once

#include <optional>
#include <vector>

#include "renderer/text/lines/inline_boxes.hpp"

namespace offstage::renderer {

// Lets text fit a box that was computed from its own size, whatever was rounded on the way.
inline constexpr double kFitTolerance = 1e-6;

// Lengths are pixels before any shrinking.
struct TextLine {
  size_t begin = 0;  // Clusters from here to `end` are shown.
  size_t end = 0;
  size_t next = 0;  // Where the next line begins, after hanging spaces or a newline.
  double width = 0;
  const Marker* marker = nullptr;
  bool splitsWord = false;
  bool wraps = false;  // Its paragraph goes on in the next line.
  double ascent = 0;   // From the top of the line box to the baseline.
  double descent = 0;

  double height() const { return ascent + descent; }
};

// How far a cluster moves the pen from `x`, which counts from the start of the line.
double advanceAt(const Cluster& cluster, double x);

// Makes one line at a time, as full as the width allows.
class LineBreaker {
 public:
  LineBreaker(const protocol::Text& fields, const ClusteredText& text, Shaper& shaper,
              const InlineBoxes& boxes)
      : text_(text),
        shaper_(shaper),
        boxes_(boxes),
        lineHeight_(fields.lineHeight),
        wraps_(fields.wrap != protocol::TextWrap::Off) {}

  const ClusteredText& text() const { return text_; }
  const Shaper& shaper() const { return shaper_; }
  const InlineBoxes& boxes() const { return boxes_; }

  TextLine lineFrom(size_t begin, double width) const;

  // Replaces `lines` with all that may start at `begin`, the fullest last. They have no heights.
  void listLinesFrom(size_t begin, double width, std::vector<TextLine>& lines) const;
  TextLine withHeight(TextLine line) const;

  // As much of the paragraph as leaves room for an ellipsis after it.
  TextLine lastLineFrom(size_t begin, double width) const;

  // Where lines do not wrap, this is the widest line.
  double longestWord() const;

  // The room that backgrounds need once a line that starts at `begin` reaches this cluster.
  double paddingAt(size_t cluster, size_t begin) const {
    if (!boxes_.padded) return 0;
    const uint32_t span = text_.clusters[cluster].span;
    if (cluster == begin) return boxes_.linePadding + boxes_.spans[span].padding;
    return text_.clusters[cluster - 1].span == span ? 0 : boxes_.spans[span].padding;
  }

  bool endsText(const TextLine& line) const { return line.next == text_.clusters.size(); }

 private:
  // Also adds to `shorter`, if it is given, a line for each earlier place to break.
  TextLine fill(size_t begin, double width, std::vector<TextLine>* shorter) const;
  TextLine closeParagraph(TextLine line, double width) const;
  void makeRoomForSpan(TextLine& line, uint32_t span) const;
  void makeRoom(TextLine& line, const Face& face, double size, double raise) const;

  const ClusteredText& text_;
  Shaper& shaper_;
  const InlineBoxes& boxes_;
  std::optional<protocol::LineHeight> lineHeight_;
  bool wraps_;
};

}  // namespace offstage::renderer
