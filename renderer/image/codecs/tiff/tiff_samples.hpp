#pragma once

#include <optional>

#include "renderer/image/bitmap.hpp"
#include "renderer/image/codecs/tiff/tiff_file.hpp"

namespace offstage::renderer {

enum class TiffAlpha { None, Straight, Premultiplied };

// `colors` is how many samples of a pixel come before its extra ones.
TiffAlpha alphaOfTiff(const TiffFile& tiff, int colors);

// Reads grey, RGB and CMYK of whole bytes. libtiff's own reader of RGBA would lose the inks that a
// profile needs, and the alpha of some greys.
class TiffSamples {
 public:
  // Absent for another kind of file. `block` is the size of a strip or a tile.
  static std::optional<TiffSamples> of(const TiffFile& tiff, PixelSize block);

  bool isCmyk() const { return colors_ == 4; }
  // How many rows a band has.
  int bandRows() const { return block_.height; }

  // Fills the columns from `left` to `right`, with inks if it is CMYK. Bands come in order, from
  // the top of a strip on.
  void readBand(int top, int left, int right, StraightImage& band);

 private:
  TiffSamples(const TiffFile& tiff, PixelSize block, int colors);

  void readBlock(int x, int y, int plane, size_t bytes);
  // Puts one sample of each of `count` pixels into a channel.
  void copyChannel(const uint8_t* from, int count, uint8_t* to) const;
  void completeRow(uint8_t* pixels, int count) const;

  const TiffFile& tiff_;
  PixelSize block_;
  int colors_;
  TiffAlpha alpha_;
  size_t sampleBytes_;
  bool hasPlanes_;
  size_t pixelBytes_;  // In a block.
  bool isTiled_;
  bool isInverted_;
  std::vector<uint8_t> bytes_;
};

}  // namespace offstage::renderer
