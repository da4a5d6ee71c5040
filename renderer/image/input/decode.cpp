#include "renderer/image/input/decode.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "protocol/base/assert.hpp"
#include "protocol/base/error.hpp"
#include "renderer/image/input/formats.hpp"
#include "renderer/image/input/frame_count.hpp"

namespace offstage::renderer {

ImageHeader readImageHeader(std::string_view file, const Limits& limits) {
  const ImageHeader header = inputFormatOf(file).readHeader(file);
  const PixelSize size = header.largestSize();
  if (size.area() > limits.maxSourcePixels) {
    throw limitError(
        Limit::SourcePixels,
        fmt::format("the image is {}x{}, which is {} pixels; the limit is {} (<limit>)", size.width,
                    size.height, size.area(), limits.maxSourcePixels));
  }
  return header;
}

ImageFacts readImageFacts(std::string_view file) {
  const InputFormat& format = inputFormatOf(file);
  const ImageHeader header = format.readHeader(file);
  return {format.name, header.size(), static_cast<int>(countImageFrames(file)), header.hasAlpha};
}

PixelSize imageSize(std::string_view file, const Limits& limits) {
  return readImageHeader(file, limits).size();
}

bool lacksLastBytes(std::string_view file, const Limits& limits) {
  const auto check = inputFormatOf(file).lacksLastBytes;
  if (check == nullptr) return false;
  readImageHeader(file, limits);
  return check(file);
}

Warning lastBytesWarning() {
  return {WarningCode::ImageCutShort,
          "the image's file is cut short, so its last pixels are made up"};
}

StraightImage decodeImage(std::string_view file, const Limits& limits, const ImagePart& part) {
  const ImageHeader header = readImageHeader(file, limits);
  OFFSTAGE_ASSERT(std::has_single_bit<unsigned>(part.shrink) &&
                  part.shrink <= std::max(header.largestShrink, header.largestBox));
  const PixelSize size = header.sizeAt(part.shrink);
  const PixelRect upright = part.areaIn(size);
  OFFSTAGE_ASSERT(toRect(size).contains(toRect(upright)) && !upright.empty());
  const PixelRect stored = storedArea(upright, size, header.orientation);
  StraightImage image =
      inputFormatOf(file).decode(file, {part.shrink, stored, part.makesUpEnd, part.keepsValues});
  // Callers work out which pixels to read from the header alone.
  OFFSTAGE_ASSERT(image.size() == sizeOf(stored) && image.hasAllRows());
  return turnUpright(std::move(image), header.orientation);
}

PixelRect decodableArea(std::string_view file, const Limits& limits, int shrink) {
  const ImageHeader header = readImageHeader(file, limits);
  const PixelSize size = header.storedSizeAt(shrink);
  const auto decodes = [&](int row) {
    try {
      inputFormatOf(file).decode(file, {shrink, PixelRect{0, row, 1, row + 1}});
      return true;
    } catch (const Error&) {
      return false;
    }
  };
  int rows = 0;
  for (int failing = size.height; rows < failing;) {
    const int row = (rows + failing) / 2;
    if (decodes(row)) {
      rows = row + 1;
    } else {
      failing = row;
    }
  }
  return uprightArea({0, 0, size.width, rows}, size, header.orientation);
}

}  // namespace offstage::renderer
