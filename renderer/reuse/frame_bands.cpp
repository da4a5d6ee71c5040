#include "renderer/reuse/frame_bands.hpp"

#include "renderer/image/ops/alpha.hpp"
#include "renderer/support/stopwatch.hpp"

namespace offstage::renderer {
namespace {

class WholeFrame final : public BandSource {
 public:
  explicit WholeFrame(const PlannedFrame& planned)
      : BandSource(sizeOf(planned.bounds())), planned_(planned) {
    Stopwatch stopwatch;
    planned.device.draw(planned.frame, planned.plan, nullptr);
    planned.stats.ms.draw += stopwatch.lap();
  }

  std::shared_ptr<const Band> band(int index) override {
    return std::make_shared<Band>(readDrawn(planned_, boundsOfBand(index)));
  }

 private:
  PlannedFrame planned_;
};

}  // namespace

StraightImage readDrawn(const PlannedFrame& planned, const PixelRect& area) {
  Stopwatch stopwatch;
  planned.device.finish(area);
  planned.stats.ms.draw += stopwatch.lap();
  StraightImage pixels = unpremultiply(planned.device.read(area));
  planned.stats.ms.readback += stopwatch.lap();
  return pixels;
}

std::unique_ptr<BandSource> drawBands(const PlannedFrame& planned, ReuseCaches* caches) {
  if (planned.bounds().area() > BandCache::kMostPixels) {
    if (auto sections = drawInSections(planned)) return sections;
  } else if (caches != nullptr) {
    return drawUnseenTiles(planned, *caches);
  }
  return std::make_unique<WholeFrame>(planned);
}

}  // namespace offstage::renderer
