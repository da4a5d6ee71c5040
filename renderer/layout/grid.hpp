#pragma once

#include <functional>
#include <vector>

#include "renderer/layout/axis/grid_tracks.hpp"
#include "renderer/layout/layout_node.hpp"

namespace offstage::renderer {

class GridArrangement final : public Arrangement {
 public:
  explicit GridArrangement(const LayoutNode& owner);

  double contentWidth(std::optional<double> height) override;
  Floors contentFloors(std::optional<double> height) override;
  Demand setWidth(const InnerRoom& room) override;
  double baselineAt(double height) override;
  void place(Vec2 corner, Size room, bool definite) override;

 private:
  struct Cell {
    LayoutNode* child;
    TrackRange columns;
    TrackRange rows;
    double drop = 0;  // How far it moves down to sit on its row's baseline.
  };

  using ItemsAt = std::function<std::vector<TrackItem>(double Floors::* floor)>;

  // Where CSS would overflow, text gives way further, if that is enough to make room.
  static std::vector<double> fitTracks(const GridAxis& axis, const ItemsAt& itemsAt, double room,
                                       bool stretch);
  void chargeForPass() const;
  protocol::LayoutAlign alignOf(const LayoutNode& child) const;
  bool sitsOnBaseline(const Cell& cell) const;
  void surround(const Cell& cell, std::optional<double> width, std::optional<double> height) const;
  void surroundWithoutWidths(std::optional<double> height) const;
  void setWidthOf(const Cell& cell, std::optional<double> height) const;
  void alignBaselines();

  // `floor` says how far text may give way.
  std::vector<TrackItem> columnItems(double Floors::* floor) const;
  std::vector<TrackItem> rowItems(double Floors::* floor) const;
  PlacedTracks placeRows(double height, bool definite) const;
  double topOf(const Cell& cell, double height, const PlacedTracks& rows) const;

  const LayoutNode& owner_;
  const protocol::Layout& layout_;
  GridAxis columns_;
  GridAxis rows_;
  std::vector<Cell> cells_;
  double workPerPass_ = 0;
  PlacedTracks placedColumns_;
};

}  // namespace offstage::renderer
