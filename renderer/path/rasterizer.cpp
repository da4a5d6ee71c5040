#include "renderer/path/rasterizer.hpp"

#include "protocol/base/assert.hpp"
#include "renderer/path/edge_load.hpp"
#include "renderer/path/polygons.hpp"
#include "renderer/path/segment.hpp"

namespace offstage::renderer {

void Rasterizer::start(const Figure& figure, const PixelRect& window) {
  OFFSTAGE_ASSERT(!window.empty());
  rule_ = figure.pen ? protocol::FillRule::NonZero : figure.fillRule;
  size_ = sizeOf(window);
  nextRow_ = 0;
  table_.reset(window);
  if (canCover(figure)) {
    tracePolygons(figure, toRect(window),
                  [this](std::span<const Vec2> corners) { table_.addPolygon(corners); });
  }
  table_.sort();
}

Columns Rasterizer::takeRows(Mask& rows, int count) {
  OFFSTAGE_ASSERT(nextRow_ % kBandRows == 0 && nextRow_ + count <= size_.height);
  OFFSTAGE_ASSERT(rows.hasAllRows() && rows.width >= size_.width && rows.height >= count);
  Columns covered;
  for (int y = 0; y < count; y += kBandRows) {
    const BandRows band{rows.row(y), rows.row(std::min(y + 1, count - 1)), size_.width};
    covered = covered.united(sampler_.sample(table_.nextBand(), rule_, band));
  }
  nextRow_ += count;
  return covered;
}

Mask Rasterizer::rasterize(const Figure& figure, const PixelRect& window) {
  if (window.empty()) return {};
  Mask mask(sizeOf(window));
  start(figure, window);
  takeRows(mask, mask.height);
  return mask;
}

double rasterWork(const Figure& figure, const PixelRect& window) {
  constexpr double kCallWork = 600;
  constexpr double kPixelWork = 0.25;
  constexpr double kEdgeWork = 20;
  constexpr double kEdgeRowWork = 12;
  constexpr double kEdgeColumnWork = 1;
  // For each pixel that is touched, by however many edges.
  constexpr double kTouchedWork = 3;

  const double mask = kCallWork + window.area() * kPixelWork;
  if (window.empty() || !canCover(figure)) return mask;
  const EdgeLoad load = edgeLoadOf(figure, window, Followed::WhereSeen);
  const double edges = load.memoryWork() + load.edges * kEdgeWork + load.rows * kEdgeRowWork +
                       load.columns * kEdgeColumnWork +
                       std::min(load.columns, window.area()) * kTouchedWork;
  return std::isnan(edges) ? Envelope::kInfinity : mask + edges * dashSurcharge(figure);
}

}  // namespace offstage::renderer
