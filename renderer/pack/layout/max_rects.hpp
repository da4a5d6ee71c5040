#pragma once

#include <optional>
#include <vector>

#include "protocol/base/geometry.hpp"

namespace offstage::renderer {

// Which free rectangle a box goes into.
enum class PlacingRule {
  LowestEnd,    // Where its far edge is nearest the top of the page.
  LowestStart,  // Where its near edge is, standing on its short side if it can.
  ShortSide,    // Where the smaller of the two leftovers is least.
  Area,         // The smallest that holds it.
};

// Jylänki's MaxRects: a page's free space, kept as all its largest rectangles, which overlap.
class MaxRects {
 public:
  explicit MaxRects(PixelSize page) : free_{{0, 0, page.width, page.height}} {}

  // The result has the box's sides swapped if it was turned. Absent if there is no room.
  std::optional<PixelRect> insert(PixelSize box, bool mayTurn, PlacingRule rule);

  // Promises that no later box has a side under this, so that slivers need not be kept.
  void expectNoSideUnder(int side) { thinnest_ = side; }

  // Rectangles looked at so far: a measure of time that is the same on every machine.
  int64_t steps() const { return steps_; }

 private:
  template <PlacingRule Rule>
  std::optional<PixelRect> bestPlace(PixelSize box, bool mayTurn) const;
  std::optional<PixelRect> bestPlace(PixelSize box, bool mayTurn, PlacingRule rule) const;
  void occupy(const PixelRect& used);
  bool mayHold(PixelSize box) const;
  void measureRoom();

  std::vector<PixelRect> free_;
  std::vector<PixelRect> pieces_;  // Scratch space for occupy(), as is the next.
  std::vector<PixelRect> touching_;
  // The tallest box of each width that had room when one last did not fit. Room only shrinks.
  std::vector<int> tallestByWidth_;
  int thinnest_ = 1;
  int64_t steps_ = 0;
};

}  // namespace offstage::renderer
