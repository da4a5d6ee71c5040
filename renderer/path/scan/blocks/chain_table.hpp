#pragma once

#include <span>
#include <vector>

#include "protocol/base/geometry.hpp"
#include "renderer/path/scan/samples.hpp"

namespace offstage::renderer {

// The sides of polygons within a window, as chains: runs of sides that all go down or all go up.
// A chain crosses each of its lines once, however many short sides it has.
class ChainTable {
 public:
  static constexpr int kFractionBits = 14;

  // It runs downwards whichever way it was drawn, so two sides that coincide cross each line at the
  // same place.
  struct Side {
    int32_t x;     // Where it crosses its first line, in samples.
    int32_t step;  // From one line to the next.
    int32_t lines;
  };
  // Its sides follow those of the chain before it, in the order that they were drawn.
  struct Chain {
    bool goesDown() const { return fromLine < toLine; }
    int top() const { return std::min(fromLine, toLine); }
    int bottom() const { return std::max(fromLine, toLine); }
    // The rows of blocks that it is in.
    int firstRow() const { return top() / kBlockLines; }
    int rows() const { return (bottom() + kBlockLines - 1) / kBlockLines - firstRow(); }

    uint32_t endSide;
    int32_t fromLine;
    int32_t toLine;
  };

  static bool canHold(const PixelRect& window);

  void reset(const PixelRect& window);
  // In device space, however far away.
  void addPolygon(std::span<const Vec2> corners);
  // False if the figure is too large or too dense to be kept in this way.
  bool isComplete() const;

  std::span<const Side> sides() const { return {sides_.data(), sideCount_}; }
  std::span<const Chain> chains() const { return {chains_.data(), chainCount_}; }
  // The rows of all chains, added up.
  size_t partCount() const { return partCount_; }

 private:
  // In samples from the window's corner, where the lines lie at whole values of y.
  struct Corner {
    Vec2 at;
    int line;  // The first that is not above it.
  };

  void placeCorners(std::span<const Vec2> corners);
  // Returns the new number of sides.
  size_t addLongSide(const Corner& upper, const Corner& lower, bool goesDown, size_t count);

  Vec2 origin_;
  double width_ = 0;
  int lines_ = 0;
  // These three only grow.
  std::vector<Corner> corners_;
  std::vector<Side> sides_;
  std::vector<Chain> chains_;
  size_t sideCount_ = 0;
  size_t chainCount_ = 0;
  size_t partCount_ = 0;
  double travel_ = 0;  // From side to side, in samples.
  bool givenUp_ = false;
};

}  // namespace offstage::renderer
