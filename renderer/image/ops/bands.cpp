#include "renderer/image/ops/bands.hpp"

#include "renderer/image/ops/alpha.hpp"
#include "renderer/image/ops/copy_area.hpp"

namespace offstage::renderer {

Band::Band(StraightImage rows, std::vector<Digest> keys)
    : pixels(std::move(rows)), opaque(isOpaque(pixels)), columnKeys(std::move(keys)) {}

// A low band stays in the processor's cache and is seldom changed. One of few pixels compresses
// badly.
int BandSource::bandRows() const {
  constexpr int kRowStep = 32;
  constexpr int kFewestPixels = 16'384;
  const int pixelsInStep = kRowStep * std::max(size_.width, 1);
  return kRowStep * ((kFewestPixels + pixelsInStep - 1) / pixelsInStep);
}

PixelRect BandSource::boundsOfBand(int index) const {
  OFFSTAGE_ASSERT(index >= 0 && index < bandCount());
  return {0, index * bandRows(), size_.width, std::min((index + 1) * bandRows(), size_.height)};
}

std::shared_ptr<const Band> ImageBands::band(int index) {
  return std::make_shared<Band>(copyOfArea(image_, boundsOfBand(index)));
}

StraightImage joinBands(BandSource& source) {
  StraightImage image({source.size().width, 0});
  image.height = source.size().height;
  image.bytes.reserve(image.stride() * image.height);
  for (int index = 0; index < source.bandCount(); ++index) {
    const std::shared_ptr<const Band> band = source.band(index);
    image.bytes.insert(image.bytes.end(), band->pixels.bytes.begin(), band->pixels.bytes.end());
  }
  OFFSTAGE_ASSERT(image.hasAllRows());
  return image;
}

}  // namespace offstage::renderer
