#pragma once

#include <span>
#include <vector>

#include "protocol/base/geometry.hpp"
#include "renderer/path/scan/bands/upright_edges.hpp"

namespace offstage::renderer {

// The edges that cross one band.
struct BandEdges {
  int index = 0;
  // Those of each slab, in no order. Whoever scans them moves them on, and drops those that end.
  std::span<std::span<Edge>> slabs;
  const UprightEdges& upright;
  // Each line's winding number at the window's left side. Empty if all are zero.
  std::span<const int32_t> windingsAtLeft;
};

// Cuts polygons to a window, and hands out their edges band by band.
class EdgeTable {
 public:
  void reset(const PixelRect& window);
  // In device space, however far away.
  void addPolygon(std::span<const Vec2> corners);
  void sort();
  // After sort(), and from the top.
  BandEdges nextBand();

 private:
  // These take samples from the window's corner, where the lines lie at whole values of y.
  void addSide(Vec2 from, Vec2 to);
  void addCutSide(Vec2 from, Vec2 to, int line, int end, int direction);
  void addEdge(double x, double step, int line, int end, int direction);
  void addAtLeft(int line, int end, int direction);
  void addToSlabs(const WholeEdge& edge, int line, int end);

  Vec2 origin_;
  double width_ = 0;
  int lines_ = 0;
  int bands_ = 0;
  int nextBand_ = 0;
  std::vector<WholeEdge> steep_;  // They may go to `upright_`, if they are many.
  UprightEdges upright_;
  // A bucket holds the edges of one slab that start in one band.
  struct Bucketed {
    Edge edge;
    uint32_t bucket;
  };
  std::vector<Bucketed> unsorted_;
  std::vector<Edge> sorted_;
  std::vector<uint32_t> bucketEnds_;
  std::vector<std::span<Edge>> slabs_;
  std::vector<int32_t> windingsAtLeft_;
};

}  // namespace offstage::renderer
