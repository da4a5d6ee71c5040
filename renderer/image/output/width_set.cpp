#include "renderer/image/output/width_set.hpp"

#include <algorithm>
#include <cmath>

#include "renderer/image/ops/alpha.hpp"
#include "renderer/image/ops/resample.hpp"

namespace offstage::renderer {

void forEachWidth(BandSource& frame, std::span<const int> widths, WorkMeter& work,
                  const std::function<void(size_t index, BandSource& resized)>& take) {
  constexpr double kEncodingWorkPerPixel = 3;
  if (widths.size() == 1 && widths[0] >= frame.size().width) return take(0, frame);
  StraightImage drawn = joinBands(frame);
  for (size_t i = 0; i < widths.size(); ++i) {
    if (widths[i] < drawn.width) continue;
    work.charge(kEncodingWorkPerPixel * static_cast<double>(drawn.size().area()), "encoding");
    ImageBands bands(drawn);
    take(i, bands);
  }
  const PremultipliedImage whole = premultiply(std::move(drawn));
  const Rect all = toRect(whole.bounds());
  for (size_t i = 0; i < widths.size(); ++i) {
    if (widths[i] >= whole.width) continue;
    const double height = std::max(1.0, std::round(all.height() * widths[i] / all.width()));
    work.charge(all.area() + kEncodingWorkPerPixel * widths[i] * height, "resizing the output");
    const StraightImage resized =
        unpremultiply(resample(whole, all, {widths[i], static_cast<int>(height)}));
    ImageBands bands(resized);
    take(i, bands);
  }
}

}  // namespace offstage::renderer
