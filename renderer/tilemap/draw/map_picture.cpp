#include "renderer/tilemap/draw/map_picture.hpp"

namespace offstage::renderer {
namespace {

// In WorkMeter units.
constexpr double kWorkToLookAtCell = 2;
constexpr double kWorkToStartStamp = 8;
constexpr double kWorkToCopySample = 1;
constexpr double kWorkToFilterSample = 5;

// The digest of any number of stamps, in order.
class StampDigest {
 public:
  explicit StampDigest(const Digest& start) { entries_[0] = {start}; }

  void add(const Stamp& stamp, int x, int y) {
    if (count_ == entries_.size()) {
      entries_[0] = {value()};
      count_ = 1;
    }
    entries_[count_++] = {stamp.digest, x, y};
  }

  Digest value() const { return digestOfSpan(std::span(entries_.data(), count_)); }

 private:
  struct Entry {
    Digest stamp;
    int x = 0;
    int y = 0;
  };

  std::array<Entry, 256> entries_;
  size_t count_ = 1;
};

}  // namespace

void MapPicture::add(StampedLayer layer) {
  for (Stamp& stamp : layer.stamps) {
    stamp.computeDigest();
    layer.reach = layer.reach.united(stamp.bounds);
  }
  if (layer.reach.empty()) return;
  PixelRect covered = layer.reach;
  if (layer.cells != nullptr) {
    // A staggered grid rounds an odd cell down, so its tiles may reach a pixel further.
    const MapGrid& grid = map_->grid;
    const int slack = grid.kind == MapGrid::Kind::Orthogonal ? 0 : 1;
    const PixelRect cells = roundOut(grid.boundsOf(layer.cells->bounds())).inflated(slack);
    covered = {cells.left + covered.left, cells.top + grid.cell.height + covered.top,
               cells.right - grid.cell.width + covered.right, cells.bottom + covered.bottom};
  }
  bounds_ = bounds_.united(covered.intersected(PixelRect{}.inflated(kFarthestMapPixel)));
  layers_.push_back(std::move(layer));
}

template <typename Charge, typename Visit>
void MapPicture::forEachStamp(const PixelRect& area, const Charge& charge,
                              const Visit& visit) const {
  for (const StampedLayer& layer : layers_) {
    charge(1);
    if (layer.cells == nullptr) {
      if (!layer.reach.overlaps(area)) continue;
      charge(layer.stamps.size());
      for (const Stamp& stamp : layer.stamps) {
        if (stamp.bounds.overlaps(area)) visit(stamp, 0, 0);
      }
      continue;
    }
    const PixelRect& reach = layer.reach;
    const PixelRect corners{area.left - reach.right, area.top - reach.bottom,
                            area.right - reach.left, area.bottom - reach.top};
    TileCells::Reader cells(*layer.cells);
    map_->grid.forEachRun(layer.cells->bounds(), toRect(corners), [&](const CellRun& run) {
      charge(std::max(run.count, 0) + 4);
      for (int i = 0; i < run.count; ++i) {
        const Stamp& stamp = layer.stamps[cells.at(run.x + i * run.stepX, run.y + i * run.stepY)];
        const int left = run.left + i * run.stepLeft;
        if (stamp.bounds.moved(left, run.bottom).overlaps(area)) visit(stamp, left, run.bottom);
      }
    });
  }
}

MapPicture::Survey MapPicture::survey(const MapSamples& samples, WorkMeter& work) const {
  const PixelRect& area = samples.area;
  const PixelRect filled = background_.a > 0 ? area.intersected(box()) : PixelRect{};
  StampDigest digest(digestOf(area, samples.stride, samples.smooth, background_, filled));
  const double share = 1 / static_cast<double>(samples.stride.area());
  double drawing = kWorkToCopySample * filled.area() * share;
  forEachStamp(
      area,
      [&](size_t count) {
        work.charge(2 * kWorkToLookAtCell * static_cast<double>(count), "looking through a map");
      },
      [&](const Stamp& stamp, int x, int y) {
        digest.add(stamp, x, y);
        const double pixels = stamp.bounds.moved(x, y).intersected(area).area();
        drawing += kWorkToStartStamp +
                   pixels * share * (stamp.copies ? kWorkToCopySample : kWorkToFilterSample);
      });
  return {digest.value(), drawing};
}

PremultipliedImage MapPicture::draw(const MapSamples& samples) const {
  SampleCanvas canvas(samples);
  if (background_.a > 0) canvas.fill(box(), background_);
  forEachStamp(
      samples.area, [](size_t /*count*/) {},
      [&](const Stamp& stamp, int x, int y) { canvas.draw(stamp, x, y); });
  return canvas.take();
}

}  // namespace offstage::renderer
