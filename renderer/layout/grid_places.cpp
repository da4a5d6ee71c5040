#include <algorithm>
#include <map>

#include "renderer/layout/grid.hpp"

// Where the children of a grid go, once its columns are known.
namespace offstage::renderer {

// An empty box whose height is a part of its row's has no baseline until that row's is known.
bool GridArrangement::sitsOnBaseline(const Cell& cell) const {
  const LayoutNode& child = *cell.child;
  if (alignOf(child) != protocol::LayoutAlign::Baseline) return false;
  const bool waitsForRow = child.item().height.any() && !child.wraps() &&
                           child.children().empty() && !rows_.fixedLength(cell.rows, 0);
  return child.marginsDown().autoCount() == 0 && !waitsForRow;
}

void GridArrangement::alignBaselines() {
  std::map<size_t, double> lowestInRow;
  for (Cell& cell : cells_) {
    if (!sitsOnBaseline(cell)) continue;
    const double baseline =
        *cell.child->marginsDown().before + cell.child->baselineAt(cell.child->wantedHeight());
    double& lowest = lowestInRow.try_emplace(cell.rows.first, baseline).first->second;
    lowest = std::max(lowest, baseline);
    cell.drop = -baseline;
  }
  for (Cell& cell : cells_) {
    if (sitsOnBaseline(cell)) cell.drop += lowestInRow[cell.rows.first];
  }
}

PlacedTracks GridArrangement::placeRows(double height, bool definite) const {
  using enum protocol::LayoutLength::Unit;
  // A maxHeight alone does not press rows that are sized by their content.
  const bool pressed = definite || std::ranges::any_of(rows_.tracks, [](const auto& track) {
                         return track.unit != Auto && track.unit != Pixels;
                       });
  const auto itemsAt = [&](double Floors::* floor) {
    std::vector<TrackItem> items = rowItems(floor);
    for (TrackItem& item : items) item.minimum = pressed ? item.minimum : item.narrowest;
    return items;
  };
  return {fitTracks(rows_, itemsAt, std::max(0.0, height), true), rows_.gap,
          protocol::LayoutJustify::Start, height};
}

double GridArrangement::topOf(const Cell& cell, double height, const PlacedTracks& rows) const {
  return rows.startOf(cell.rows) + cell.drop +
         alignItem(alignOf(*cell.child), cell.child->marginsDown(), height,
                   rows.lengthOf(cell.rows));
}

double GridArrangement::baselineAt(double height) {
  const PlacedTracks rows = placeRows(height, owner_.knowsHeight());
  const auto onBaseline = std::ranges::find_if(
      cells_, [&](const Cell& cell) { return cell.rows.first == 0 && sitsOnBaseline(cell); });
  const Cell& first = onBaseline != cells_.end() ? *onBaseline : cells_.front();
  const bool stretched = alignOf(*first.child) == protocol::LayoutAlign::Stretch;
  const double room = rows.lengthOf(first.rows);
  const std::optional<double> percent = first.child->item().height.size;
  const double own = percent ? first.child->height().bound(room * *percent / 100)
                             : first.child->heightIn(room - first.drop, stretched);
  return topOf(first, own, rows) + first.child->baselineAt(own);
}

void GridArrangement::place(Vec2 corner, Size room, bool definite) {
  const PlacedTracks rows = placeRows(room.height, definite);
  for (const Cell& cell : cells_) setWidthOf(cell, rows.lengthOf(cell.rows));
  alignBaselines();
  for (const Cell& cell : cells_) {
    LayoutNode& child = *cell.child;
    const bool stretched =
        alignOf(child) == protocol::LayoutAlign::Stretch && child.canStretchDown();
    const double height = child.heightIn(rows.lengthOf(cell.rows) - cell.drop, stretched);
    const double left = placedColumns_.startOf(cell.columns) +
                        alignItem(protocol::LayoutAlign::Start, child.marginsAcross(),
                                  child.size().width, placedColumns_.lengthOf(cell.columns));
    child.place(corner + Vec2{left, topOf(cell, height, rows)}, height, stretched);
  }
}

}  // namespace offstage::renderer
