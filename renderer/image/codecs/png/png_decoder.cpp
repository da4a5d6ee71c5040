#include <png.h>

#include <bit>
#include <cstring>

#include "protocol/base/assert.hpp"
#include "renderer/image/codecs/decoders.hpp"
#include "renderer/image/codecs/png/fast_png_decoder.hpp"
#include "renderer/image/codecs/png/png_feed.hpp"
#include "renderer/image/codecs/png_chunks.hpp"
#include "renderer/image/color/coded_colors.hpp"
#include "renderer/image/color/color_profile.hpp"

namespace offstage::renderer {
namespace {

// What the chunks cICP, cLLI and mDCV say. `head` is the file up to its pixels.
std::optional<ColorCodes> pngColorCodes(std::string_view head) {
  const auto chunk = [&](std::string_view type, size_t size) {
    const std::vector<std::string_view> found = pngChunksOf(head, type);
    const bool sound = !found.empty() && found[0].size() == size && passesPngChecksum(found[0]);
    return sound ? found[0] : std::string_view();
  };
  const auto nits = [](std::string_view data, size_t at) {
    return data.empty() ? 0 : readBigEndian32(data.substr(at)) / 10'000.0;
  };
  std::optional<ColorCodes> codes = readColorCodes(chunk("cICP", 4));
  if (!codes) return std::nullopt;
  codes->peakNits = nits(chunk("cLLI", 8), 0);
  if (codes->peakNits == 0) codes->peakNits = nits(chunk("mDCV", 24), 16);
  return codes;
}

// The pixels that are stored together: all of them, or one of an interlaced file's seven grids.
struct PngPass {
  int left = 0;
  int top = 0;
  int stepX = 1;
  int stepY = 1;
  PixelSize size;
};

class PngReader {
 public:
  explicit PngReader(std::string_view file) : file_(file), feed_(file) {
    png_set_read_fn(png_, &feed_, [](png_structp png, png_bytep to, size_t count) {
      static_cast<PngFeed*>(png_get_io_ptr(png))->read(reinterpret_cast<char*>(to), count);
    });
    // Text and the like are skipped without being inflated.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    const auto* wanted = reinterpret_cast<png_const_bytep>("iCCP\0eXIf");
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_AS_DEFAULT, wanted, 2);
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  ImageHeader readHeader() {
    // Below this, sharp edges are worth the memory.
    constexpr int64_t kMostPixelsUnshrunk = int64_t{8192} * 8192;
    constexpr int kShrinkOfLarger = 4;
    png_read_info(png_, info_);
    size_ = {static_cast<int>(png_get_image_width(png_, info_)),
             static_cast<int>(png_get_image_height(png_, info_))};
    png_uint_32 exifSize = 0;
    png_bytep exif = nullptr;
    const bool hasExif = png_get_eXIf_1(png_, info_, &exifSize, &exif) != 0;
    return {.storedSize = size_,
            .orientation = hasExif ? exifOrientation({reinterpret_cast<char*>(exif), exifSize})
                                   : Orientation{},
            .largestShrink =
                size_.area() > kMostPixelsUnshrunk && !isInterlaced() ? kShrinkOfLarger : 1,
            .hasAlpha = (png_get_color_type(png_, info_) & PNG_COLOR_MASK_ALPHA) != 0 ||
                        png_get_valid(png_, info_, PNG_INFO_tRNS) != 0,
            .largestBox = isInterlaced() ? 1 : RowCollector::kLargestShrink};
  }

  StraightImage readImage(const ImagePart& part) {
    const PixelRect area = part.areaIn(readHeader().storedSizeAt(part.shrink));
    std::optional<ColorCodes> codes = pngColorCodes(feed_.head());
    if (!codes) codes = hdrCodesOfProfile(profile());
    if (!part.keepsValues && codes && !codes->isSrgb() && png_get_bit_depth(png_, info_) == 16) {
      deepColors_.emplace(*codes, 16);
      return readAnyPixels(part.shrink, area);
    }
    std::optional<StraightImage> image = readCommonPixels(part.shrink, area);
    if (!image) image = readAnyPixels(part.shrink, area);
    if (part.keepsValues) return std::move(*image);
    if (codes) {
      convertToSrgb(*image, *codes);
    } else {
      convertToSrgb(*image, profile());
    }
    return std::move(*image);
  }

 private:
  bool isInterlaced() const { return png_get_interlace_type(png_, info_) != PNG_INTERLACE_NONE; }

  std::optional<StraightImage> readCommonPixels(int shrink, const PixelRect& area) const {
    const int channels = png_get_channels(png_, info_);
    const bool common = channels >= 3 && png_get_bit_depth(png_, info_) == 8 && !isInterlaced() &&
                        png_get_valid(png_, info_, PNG_INFO_tRNS) == 0;
    if (!common) return std::nullopt;
    if (sizeOf(area) == size_) return decodeFastPng(file_, size_, PngChannels{channels});
    return decodeFastPng(file_, size_, PngChannels{channels}, {size_, shrink, area});
  }

  StraightImage readAnyPixels(int shrink, const PixelRect& area) {
    startRows();
    if (isInterlaced()) return readInterlaced(area);
    RowCollector part(size_, shrink, area);
    const PixelRect needed = part.sourceArea();
    for (int y = 0; y < needed.bottom; ++y) part.add(y, readRow(y < needed.top ? 0 : needed.right));
    return part.take();
  }

  StraightImage readInterlaced(const PixelRect& area) {
    StraightImage image(sizeOf(area));
    for (const PngPass& pass : passes()) {
      for (int y = pass.top; y < size_.height; y += pass.stepY) {
        const bool wanted = y >= area.top && y < area.bottom;
        const uint8_t* pixel = readRow(wanted ? pass.size.width : 0);
        for (int x = pass.left; wanted && x < area.right; x += pass.stepX, pixel += 4) {
          if (x >= area.left) std::memcpy(image.at(x - area.left, y - area.top), pixel, 4);
        }
      }
    }
    return image;
  }

  std::vector<PngPass> passes() const {
    if (!isInterlaced()) return {{.size = size_}};
    std::vector<PngPass> found;
    for (int i = 0; i < PNG_INTERLACE_ADAM7_PASSES; ++i) {
      const PngPass pass{PNG_PASS_START_COL(i),
                         PNG_PASS_START_ROW(i),
                         PNG_PASS_COL_OFFSET(i),
                         PNG_PASS_ROW_OFFSET(i),
                         {PNG_PASS_COLS(size_.width, i), PNG_PASS_ROWS(size_.height, i)}};
      if (pass.size.area() > 0) found.push_back(pass);
    }
    return found;
  }

  void startRows() {
    const size_t bits = size_t{png_get_channels(png_, info_)} * png_get_bit_depth(png_, info_);
    size_t bytes = 0;
    for (const PngPass& pass : passes()) {
      bytes += (1 + (pass.size.width * bits + 7) / 8) * pass.size.height;
    }
    feed_.expect(bytes);
    png_set_expand(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
    if (!deepColors_) {
      png_set_scale_16(png_);
    } else if (std::endian::native == std::endian::little) {
      png_set_swap(png_);
    }
    png_read_update_info(png_, info_);
    row_.resize(size_t{4} * size_.width);
    if (deepColors_) deepRow_.resize(row_.size());
    OFFSTAGE_ASSERT(png_get_rowbytes(png_, info_) == row_.size() + deepRow_.size());
  }

  // Of the next row, the first `pixels` are of use.
  const uint8_t* readRow(int pixels) {
    png_read_row(png_, deepColors_ ? reinterpret_cast<png_bytep>(deepRow_.data()) : row_.data(),
                 nullptr);
    if (deepColors_)
      deepColors_->convert(std::span(deepRow_).first(size_t{4} * pixels), row_.data());
    return row_.data();
  }

  std::string_view profile() const {
    png_charp name = nullptr;
    int compression = 0;
    png_bytep bytes = nullptr;
    png_uint_32 size = 0;
    png_get_iCCP(png_, info_, &name, &compression, &bytes, &size);
    return {reinterpret_cast<char*>(bytes), size};
  }

  std::string_view file_;
  PngFeed feed_;
  png_structp png_ = png_create_read_struct(
      PNG_LIBPNG_VER_STRING, nullptr,
      [](png_structp, const char* message) { refuseDamagedPng(message); },
      [](png_structp, const char*) {});
  png_infop info_ = png_create_info_struct(png_);
  PixelSize size_;
  std::vector<uint8_t> row_;
  // For 16-bit colours that are converted before they are rounded.
  std::optional<CodedColorConverter> deepColors_;
  std::vector<uint16_t> deepRow_;
};

}  // namespace

ImageHeader readPngHeader(std::string_view file) { return PngReader(file).readHeader(); }

StraightImage decodePng(std::string_view file, const ImagePart& part) {
  return PngReader(file).readImage(part);
}

}  // namespace offstage::renderer
