#include "renderer/path/rasterizer.hpp"

#include "protocol/base/assert.hpp"
#include "renderer/path/edge_load.hpp"
#include "renderer/path/polygons.hpp"
#include "renderer/path/segment.hpp"

namespace offstage::renderer {

const BlockCoverage& Rasterizer::cover(const Figure& figure, const PixelRect& window) {
  OFFSTAGE_ASSERT(!window.empty());
  coverage_.reset(sizeOf(window));
  if (!canCover(figure)) return coverage_;
  const protocol::FillRule rule = figure.pen ? protocol::FillRule::NonZero : figure.fillRule;
  const auto fill = [&](auto& table) {
    table.reset(window);
    tracePolygons(figure, toRect(window), buffers_,
                  [&](std::span<const Vec2> corners) { table.addPolygon(corners); });
  };
  if (scanner_.scan != nullptr && ChainTable::canHold(window)) {
    fill(chains_);
    if (chains_.isComplete() && scanner_.scan(chains_, rule, scan_, coverage_)) return coverage_;
  }
  fill(edges_);
  edges_.sort();
  sampler_.sampleAll(edges_, rule, sizeOf(window), coverage_);
  return coverage_;
}

Mask Rasterizer::rasterize(const Figure& figure, const PixelRect& window) {
  if (window.empty()) return {};
  Mask mask;
  cover(figure, window).paint({0, 0, window.width(), window.height()}, mask);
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
