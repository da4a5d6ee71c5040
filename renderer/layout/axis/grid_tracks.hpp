#pragma once

#include <optional>
#include <span>
#include <vector>

#include "protocol/model/layout.hpp"

namespace offstage::renderer {

// Neighbouring columns, or neighbouring rows.
struct TrackRange {
  size_t end() const { return first + count; }

  size_t first = 0;
  size_t count = 1;
};

// What a grid's child asks of the tracks that it lies in, margins included.
struct TrackItem {
  TrackRange range;
  double minimum = 0;  // Its tracks do not get smaller, if they may depend on their content.
  double narrowest = 0;
  double widest = 0;
};

// A grid's columns, or its rows.
struct GridAxis {
  // Whether a child with no size of its own keeps these tracks from being smaller than its content.
  bool holdsContent(TrackRange range) const;
  // Absent if it depends on the content.
  std::optional<double> fixedLength(TrackRange range, std::optional<double> room) const;

  std::vector<protocol::LayoutLength> tracks;
  double gap = 0;
};

// CSS Grid's track sizing algorithm. With no `room`, the tracks take all that their items want.
// If `stretch`, the "auto" tracks then share what is left.
std::vector<double> sizeTracks(const GridAxis& axis, std::vector<TrackItem> items,
                               std::optional<double> room, bool stretch);
// The sizes below which they do not go, however little room there is.
std::vector<double> smallestTracks(const GridAxis& axis, std::vector<TrackItem> items);

// Tracks that have their sizes and places.
class PlacedTracks {
 public:
  PlacedTracks() = default;
  PlacedTracks(std::vector<double> sizes, double gap, protocol::LayoutJustify justify, double room);

  double startOf(TrackRange range) const { return starts_[range.first]; }
  double lengthOf(TrackRange range) const {
    return starts_[range.end() - 1] - starts_[range.first] + sizes_[range.end() - 1];
  }

 private:
  std::vector<double> sizes_;
  std::vector<double> starts_;
};

// With the gaps.
double lengthOfTracks(std::span<const double> sizes, double gap);

}  // namespace offstage::renderer
