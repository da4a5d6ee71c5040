#pragma once

#include <span>
#include <vector>

#include "renderer/path/scan/bands/edge.hpp"

namespace offstage::renderer {

// Tall edges that are all but upright, of which a chart of noisy data has a hundred in each column
// of pixels. Their sum is kept from band to band, so one costs only where it starts, moves or ends.
class UprightEdges {
 public:
  // For each sample across a column, then each line of a row, the change in the winding number.
  using ColumnChanges = std::array<uint32_t, size_t{kSamplesAcross} * kSamplesAcross>;

  static bool suits(const WholeEdge& edge);

  void reset(int width, int bands);
  // Takes the bands that the edge crosses whole, as stairs that are each within 1/256 px of it.
  void add(const WholeEdge& edge);
  // Call it for each band in turn, after the last add().
  void enterBand(int band);

  // These are of the current band. The sum changes no winding number by more than reach().
  bool empty() const { return reach() == 0; }
  int64_t reach() const { return std::max(counts_[0], counts_[1]); }
  // Null if no edge is in the column.
  const ColumnChanges* changesIn(int column) const {
    return countsInColumn_[column] > 0 ? &changes_[column] : nullptr;
  }

 private:
  // The top or the bottom of a stair.
  struct Event {
    int32_t x;  // In the units of a line's shift.
    int8_t direction;
    int8_t count;  // 1 at the top, and -1 at the bottom.
  };

  int width_ = 0;
  int bands_ = 0;
  std::vector<std::vector<Event>> events_;  // By band. Empty until an edge is added.
  std::vector<ColumnChanges> changes_;
  std::vector<int32_t> countsInColumn_;
  std::array<int64_t, 2> counts_{};  // Of those that run up, and down.
};

}  // namespace offstage::renderer
