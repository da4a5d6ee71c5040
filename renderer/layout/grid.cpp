#include "renderer/layout/grid.hpp"

#include <algorithm>
#include <set>

#include "renderer/layout/axis/grid_cells.hpp"
#include "renderer/layout/axis/shares.hpp"

namespace offstage::renderer {
namespace {

constexpr double kWorkPerCell = 60;
constexpr double kWorkPerTrackCrossed = 10;
// More than a track's time, so that the limit on work also bounds the memory of tracks.
constexpr double kWorkPerTrack = 1000;

}  // namespace

std::vector<double> GridArrangement::fitTracks(const GridAxis& axis, const ItemsAt& itemsAt,
                                               double room, bool stretch) {
  const auto fits = [&](const std::vector<double>& sizes) {
    return lengthOfTracks(sizes, axis.gap) <= room + kLayoutTolerance;
  };
  std::vector<double> tight = sizeTracks(axis, itemsAt(&Floors::tight), room, stretch);
  if (fits(tight)) return tight;
  std::vector<double> least = sizeTracks(axis, itemsAt(&Floors::least), room, stretch);
  return fits(least) ? least : tight;
}

GridArrangement::GridArrangement(const LayoutNode& owner)
    : owner_(owner),
      layout_(owner.layout()),
      columns_{layout_.columns, layout_.columnGap},
      rows_{layout_.rows, layout_.rowGap} {
  const bool byRows = layout_.isRow();
  GridAxis& along = byRows ? columns_ : rows_;
  GridAxis& across = byRows ? rows_ : columns_;
  const auto spansOf = [&](const LayoutNode& child) {
    const size_t columns = child.item().columnSpan;
    const size_t rows = child.item().rowSpan;
    return byRows ? std::pair(columns, rows) : std::pair(rows, columns);
  };
  // As in CSS, "auto" tracks are added for the children that the given ones cannot hold.
  for (const auto& child : owner.children()) {
    along.tracks.resize(std::max(along.tracks.size(), spansOf(*child).first));
  }
  owner.work().charge(
      static_cast<double>(along.tracks.size() + across.tracks.size()) * kWorkPerTrack,
      "laying out");
  CellFinder finder(along.tracks.size());
  std::set<size_t> spans;
  for (const auto& child : owner.children()) {
    const auto [cells, lines] = spansOf(*child);
    const GridArea area = finder.take(cells, lines);
    const size_t added = std::max(area.across.end(), across.tracks.size()) - across.tracks.size();
    owner.work().charge(static_cast<double>(added) * kWorkPerTrack, "laying out");
    across.tracks.resize(across.tracks.size() + added);
    cells_.push_back(
        {child.get(), byRows ? area.along : area.across, byRows ? area.across : area.along});
    workPerPass_ += kWorkPerCell + kWorkPerTrackCrossed * static_cast<double>(cells + lines);
    spans.insert({cells, lines});
  }
  const size_t tracks = along.tracks.size() + across.tracks.size();
  workPerPass_ += kWorkPerTrackCrossed * static_cast<double>(tracks * (spans.size() + 1));
}

void GridArrangement::chargeForPass() const { owner_.work().charge(workPerPass_, "laying out"); }

// A box with a ratio keeps it, unless it is told to stretch.
protocol::LayoutAlign GridArrangement::alignOf(const LayoutNode& child) const {
  using enum protocol::LayoutAlign;
  const bool hasWidth = child.isImage() || child.node().drawable.width.size ||
                        child.item().width.size || child.marginsAcross().autoCount() == 0;
  const bool followsWidth = child.hasRatio() && hasWidth;
  return child.item().alignSelf.value_or(layout_.align.value_or(followsWidth ? Start : Stretch));
}

void GridArrangement::surround(const Cell& cell, std::optional<double> width,
                               std::optional<double> height) const {
  const bool stretched = alignOf(*cell.child) == protocol::LayoutAlign::Stretch;
  cell.child->surround({width, height, stretched ? height : std::nullopt});
}

void GridArrangement::surroundWithoutWidths(std::optional<double> height) const {
  for (const Cell& cell : cells_) surround(cell, {}, rows_.fixedLength(cell.rows, height));
}

std::vector<TrackItem> GridArrangement::columnItems(double Floors::* floor) const {
  chargeForPass();
  std::vector<TrackItem> items;
  for (const Cell& cell : cells_) {
    if (columns_.fixedLength(cell.columns, {})) continue;
    LayoutNode& child = *cell.child;
    const double margins = child.marginsAcross().total();
    const double narrowest = child.widthFloors().*floor;
    const bool holds =
        child.width().size || (!child.node().hasMinWidth && columns_.holdsContent(cell.columns));
    items.push_back({cell.columns, (holds ? narrowest : child.width().min) + margins,
                     narrowest + margins, child.wantedWidth() + margins});
  }
  return items;
}

std::vector<TrackItem> GridArrangement::rowItems(double Floors::* floor) const {
  chargeForPass();
  std::vector<TrackItem> items;
  for (const Cell& cell : cells_) {
    const LayoutNode& child = *cell.child;
    const double around = child.marginsDown().total() + cell.drop;
    const double lowest = child.heightFloors().*floor;
    const bool holds =
        child.height().size || (!child.node().hasMinHeight && rows_.holdsContent(cell.rows));
    items.push_back({cell.rows,
                     holds ? lowest + around : child.height().min + child.marginsDown().total(),
                     lowest + around, child.wantedHeight() + around});
  }
  return items;
}

double GridArrangement::contentWidth(std::optional<double> height) {
  surroundWithoutWidths(height);
  return lengthOfTracks(sizeTracks(columns_, columnItems(&Floors::tight), {}, false), columns_.gap);
}

Floors GridArrangement::contentFloors(std::optional<double> height) {
  surroundWithoutWidths(height);
  const auto widthAt = [&](double Floors::* floor) {
    return lengthOfTracks(smallestTracks(columns_, columnItems(floor)), columns_.gap);
  };
  return {widthAt(&Floors::tight), widthAt(&Floors::least)};
}

void GridArrangement::setWidthOf(const Cell& cell, std::optional<double> height) const {
  LayoutNode& child = *cell.child;
  const double room = placedColumns_.lengthOf(cell.columns);
  surround(cell, room, height);
  const bool stretchedDown =
      height && alignOf(child) == protocol::LayoutAlign::Stretch && child.canStretchDown();
  const bool followsHeight = child.hasRatio() && (child.height().size || stretchedDown);
  const Margins margins = child.marginsAcross();
  const bool fillsCell = !child.isImage() && !followsHeight && margins.autoCount() == 0;
  child.setWidth(fillsCell
                     ? child.width().resolve(child.widthForHeightLimits(room - margins.total()))
                     : child.widthIn(room, false));
}

Demand GridArrangement::setWidth(const InnerRoom& room) {
  const double width = std::max(0.0, room.width);
  surroundWithoutWidths(room.height);
  const auto itemsAt = [&](double Floors::* floor) { return columnItems(floor); };
  placedColumns_ = {fitTracks(columns_, itemsAt, width, !layout_.justify), columns_.gap,
                    layout_.justify.value_or(protocol::LayoutJustify::Start), width};
  for (const Cell& cell : cells_) setWidthOf(cell, rows_.fixedLength(cell.rows, room.height));
  alignBaselines();
  // A ratio gives the rows their room, and the box grows only if they overflow that.
  const std::optional<double> byRatio = owner_.hasRatio() ? room.height : std::nullopt;
  const auto heightAt = [&](double Floors::* floor) {
    std::vector<TrackItem> items = rowItems(floor);
    for (TrackItem& item : items) item.widest = item.narrowest;
    return lengthOfTracks(sizeTracks(rows_, std::move(items), byRatio, false), rows_.gap);
  };
  const std::vector<double> wanted = sizeTracks(rows_, rowItems(&Floors::tight), byRatio, false);
  return {lengthOfTracks(wanted, rows_.gap), {heightAt(&Floors::tight), heightAt(&Floors::least)}};
}

}  // namespace offstage::renderer
