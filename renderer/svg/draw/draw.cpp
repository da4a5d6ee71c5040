#include "renderer/svg/draw/draw.hpp"

#include "renderer/svg/draw/writers.hpp"

namespace offstage::renderer::svg {
namespace {

PremultipliedImage drawnPicture(Job& job, const NodePtr& picture, const Rect& area,
                                PixelSize size) {
  const PixelRect pixels{0, 0, size.width, size.height};
  const Affine toDevice = Affine::between(area, toRect(pixels));
  return drawnApart(job, picture, {toDevice, pixels, toDevice.axisScales()}).pixels;
}

}  // namespace

DrawingCost costOfDrawing(const NodePtr& picture, const Rect& area, PixelSize size,
                          double mostWork) {
  Job job(mostWork);
  try {
    drawnPicture(job, picture, area, size);
  } catch (const Job::TooMuch&) {
    // The cost so far shows it.
  }
  return job.cost();
}

PremultipliedImage draw(const NodePtr& picture, const Rect& area, PixelSize size,
                        DrawMarkup drawMarkup) {
  Job job(std::move(drawMarkup));
  return drawnPicture(job, picture, area, size);
}

}  // namespace offstage::renderer::svg
