#pragma once

#include <optional>
#include <vector>

#include "renderer/text/shaper.hpp"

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
  double ascent = 0;  // From the top of the line box to the baseline.
  double descent = 0;

  double height() const { return ascent + descent; }
};

// How far a cluster moves the pen from `x`, which counts from the start of the line.
double advanceAt(const Cluster& cluster, double x);

// Makes one line at a time, as full as the width allows.
class LineBreaker {
 public:
  LineBreaker(const ClusteredText& text, Shaper& shaper,
              std::optional<protocol::LineHeight> lineHeight)
      : text_(text), shaper_(shaper), lineHeight_(lineHeight) {}

  TextLine lineFrom(size_t begin, double width) const;

  // As much of the paragraph as leaves room for an ellipsis after it.
  TextLine lastLineFrom(size_t begin, double width) const;

  double longestWord() const;

  bool endsText(const TextLine& line) const { return line.next == text_.clusters.size(); }

 private:
  TextLine fill(size_t begin, double width) const;
  TextLine closeParagraph(TextLine line, double width) const;
  TextLine withHeight(TextLine line) const;
  void makeRoom(TextLine& line, const Face& face, uint32_t span) const;

  const ClusteredText& text_;
  Shaper& shaper_;
  std::optional<protocol::LineHeight> lineHeight_;
};

}  // namespace offstage::renderer
