#include <algorithm>
#include <cmath>

#include "renderer/layout/flex.hpp"

// Where the children of a row or a column go, once its height is known.
namespace offstage::renderer {

std::vector<double> FlexArrangement::thicknessesOfLines(std::vector<double> wanted,
                                                        double room) const {
  if (!layout_.wrap) return {room};
  double spare = room - gapsBetween(wanted.size(), crossGap_);
  for (const double thickness : wanted) spare -= thickness;
  for (double& thickness : wanted) {
    thickness += std::max(0.0, spare) / static_cast<double>(wanted.size());
  }
  return wanted;
}

std::vector<FlexArrangement::VerticalPlace> FlexArrangement::placesInRows(double height) const {
  std::vector<double> thicknesses;
  thicknesses.reserve(rowLines_.size());
  for (const RowLine& line : rowLines_) thicknesses.push_back(line.height);
  thicknesses = thicknessesOfLines(std::move(thicknesses), height);
  std::vector<VerticalPlace> places;
  places.reserve(count());
  double top = 0;
  for (size_t line = 0; line < lines_.size(); ++line) {
    const double room = thicknesses[line];
    for (size_t i = lines_[line].begin; i < lines_[line].end; ++i) {
      const LayoutNode& box = child(i);
      if (sitsOnBaseline(box)) {
        const double down = *rowLines_[line].baseline - baselines_[i];
        places.push_back(
            {top + down, box.heightIn(room - down + *box.marginsDown().before, false)});
      } else {
        const double own = box.heightIn(room, stretches(box));
        places.push_back({top + alignItem(alignOf(box), box.marginsDown(), own, room), own});
      }
    }
    top += room + crossGap_;
  }
  return places;
}

std::vector<FlexArrangement::VerticalPlace> FlexArrangement::placesInColumns(double height) {
  // At the height that it asked for, the lines stay as they are. With a negative margin, breaking
  // them again could give other lines.
  const bool asAsked = std::abs(height - wantedHeight_) <= kLayoutTolerance;
  breakLines(room_.height, asAsked ? std::max(height, tallestColumn()) : height);
  flexLines(height);
  std::vector<VerticalPlace> places;
  places.reserve(count());
  for (const FlexLine& line : lines_) {
    for (const double top : placeAlongLine(line.of(items_), layout_, mainGap_, height)) {
      places.push_back({top, items_[places.size()].size});
    }
  }
  return places;
}

// The baseline is that of the child at the top left, unless the children of the first line are
// aligned on theirs.
double FlexArrangement::baselineAt(double height) {
  if (isRow_ && rowLines_.front().baseline) return *rowLines_.front().baseline;
  const std::vector<VerticalPlace> places = isRow_ ? placesInRows(height) : placesInColumns(height);
  const size_t first = layout_.isReversed() ? lines_.front().end - 1 : 0;
  return places[first].top + child(first).baselineAt(places[first].height);
}

void FlexArrangement::place(Vec2 corner, Size room, bool definite) {
  isRow_ ? placeRows(corner, room) : placeColumns(corner, room, definite);
}

void FlexArrangement::placeRows(Vec2 corner, Size room) {
  const std::vector<VerticalPlace> places = placesInRows(room.height);
  for (const FlexLine& line : lines_) {
    size_t i = line.begin;
    for (const double left : placeAlongLine(line.of(items_), layout_, mainGap_, room.width)) {
      child(i).place(corner + Vec2{left, places[i].top}, places[i].height,
                     stretches(child(i)) && child(i).canStretchDown());
      ++i;
    }
  }
}

void FlexArrangement::placeColumns(Vec2 corner, Size room, bool definite) {
  const std::vector<VerticalPlace> places = placesInColumns(room.height);
  std::vector<double> thicknesses;
  for (const FlexLine& line : lines_) {
    double& widest = thicknesses.emplace_back(0);
    for (size_t i = line.begin; i < line.end; ++i) {
      if (!stretches(child(i))) child(i).followHeight(places[i].height, room.width);
      widest = std::max(widest, child(i).size().width + child(i).marginsAcross().total());
    }
  }
  thicknesses = thicknessesOfLines(std::move(thicknesses), room.width);
  double left = 0;
  for (size_t line = 0; line < lines_.size(); ++line) {
    const double across = thicknesses[line];
    for (size_t i = lines_[line].begin; i < lines_[line].end; ++i) {
      LayoutNode& box = child(i);
      if (stretches(box) && layout_.wrap) box.setWidth(box.widthIn(across, true), true);
      const double x =
          left + alignItem(alignOf(box), box.marginsAcross(), box.size().width, across);
      box.place(corner + Vec2{x, places[i].top}, places[i].height,
                definite || box.item().basis.in(room_.height));
    }
    left += across + crossGap_;
  }
}

}  // namespace offstage::renderer
