#include "renderer/image/codecs/gif/gif_writer.hpp"

#include <fmt/core.h>
#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <bit>

#include "protocol/base/error.hpp"
#include "protocol/model/output.hpp"
#include "renderer/image/palette/ditherer.hpp"
#include "renderer/image/palette/quantizer.hpp"

namespace offstage::renderer {
namespace {

int appendGifBytes(GifFileType* gif, const GifByteType* bytes, int count) {
  static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(bytes), count);
  return count;
}

// Writing to memory can fail only for lack of it.
void checkGifWrite(bool succeeded) {
  if (!succeeded) throw std::bad_alloc();
}

void writeGifRepeats(GifFileType* gif, int repeats) {
  constexpr std::string_view kApplication = "NETSCAPE2.0";
  const std::array<uint8_t, 3> block{1, static_cast<uint8_t>(repeats),
                                     static_cast<uint8_t>(repeats >> 8)};
  checkGifWrite(EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
                EGifPutExtensionBlock(gif, kApplication.size(), kApplication.data()) &&
                EGifPutExtensionBlock(gif, block.size(), block.data()) &&
                EGifPutExtensionTrailer(gif));
}

Palette gifPaletteOf(const StraightImage& pixels, int colors, bool needsTransparent) {
  Quantizer quantizer;
  quantizer.add(pixels);
  if (needsTransparent) quantizer.add(StraightImage({1, 1}));
  return quantizer.palette(colors);
}

}  // namespace

GifWriter::GifWriter(PixelSize size, int plays)
    : gif_(EGifOpen(&file_, appendGifBytes, nullptr),
           [](GifFileType* gif) { EGifCloseFile(gif, nullptr); }) {
  if (std::max(size.width, size.height) > UINT16_MAX) {
    throw Error(
        ErrorCode::LimitExceeded,
        fmt::format("the output is {}x{}, but GIF holds at most {} pixels on a side; use png",
                    size.width, size.height, UINT16_MAX),
        size.width > UINT16_MAX ? "/width" : "/height");
  }
  checkGifWrite(gif_ != nullptr);
  EGifSetGifVersion(gif_.get(), /*gif89=*/true);
  checkGifWrite(EGifPutScreenDesc(gif_.get(), size.width, size.height, 8, 0, nullptr));
  // The file counts the plays after the first, and without the block there are none.
  if (plays != 1) writeGifRepeats(gif_.get(), std::clamp(plays - 1, 0, UINT16_MAX));
}

void GifWriter::add(const StraightImage& pixels, int colors, const Placement& placement) {
  // Some players clear a frame to an opaque colour unless it has a transparent one.
  const Palette palette = gifPaletteOf(pixels, colors, placement.clearsAfterwards);
  const std::vector<Rgba8>& entries = palette.colors();
  const GraphicsControlBlock control{
      .DisposalMode = placement.clearsAfterwards ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT,
      .DelayTime = std::min(placement.hundredths, UINT16_MAX),
      .TransparentColor = entries[0][3] == 0 ? 0 : NO_TRANSPARENT_COLOR};
  std::array<GifByteType, 4> block{};
  EGifGCBToExtension(&control, block.data());
  checkGifWrite(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()));

  std::array<GifColorType, protocol::kMostColors> table{};
  std::ranges::transform(entries, table.begin(),
                         [](Rgba8 color) { return GifColorType{color[0], color[1], color[2]}; });
  const int bits = std::max<int>(std::bit_width(entries.size() - 1), 1);
  const ColorMapObject map{.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = table.data()};
  checkGifWrite(EGifPutImageDesc(gif_.get(), placement.left, placement.top, pixels.width,
                                 pixels.height, /*GifInterlace=*/false, &map));
  Ditherer ditherer(palette, pixels);
  std::vector<GifPixelType> line(pixels.width);
  for (int y = 0; y < pixels.height; ++y) {
    std::copy_n(ditherer.nextRow(), pixels.width, line.begin());
    checkGifWrite(EGifPutLine(gif_.get(), line.data(), pixels.width));
  }
}

std::string GifWriter::finish() {
  gif_.reset();
  return std::move(file_);
}

}  // namespace offstage::renderer
