#include <fmt/core.h>
#include <png.h>

#include "protocol/base/assert.hpp"
#include "protocol/base/error.hpp"
#include "renderer/image/codecs/decoders.hpp"
#include "renderer/image/codecs/png.hpp"
#include "renderer/image/ops/color_profile.hpp"

namespace offstage::renderer {
namespace {

class PngReader {
 public:
  explicit PngReader(std::string_view file) : file_(file), unread_(file) {
    png_set_read_fn(png_, &unread_, readBytes);
    // Text and the like are skipped without being inflated.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    const auto* wanted = reinterpret_cast<png_const_bytep>("iCCP\0eXIf");
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_AS_DEFAULT, wanted, 2);
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  ImageHeader readHeader() {
    png_read_info(png_, info_);
    png_uint_32 exifSize = 0;
    png_bytep exif = nullptr;
    const bool hasExif = png_get_eXIf_1(png_, info_, &exifSize, &exif) != 0;
    return {{static_cast<int>(png_get_image_width(png_, info_)),
             static_cast<int>(png_get_image_height(png_, info_))},
            hasExif ? exifOrientation({reinterpret_cast<char*>(exif), exifSize}) : Orientation{}};
  }

  StraightImage readImage() {
    const PixelSize size = readHeader().storedSize;
    std::optional<StraightImage> image = readCommonPixels(size);
    if (!image) image = readAnyPixels(size);
    convertToSrgb(*image, profile());
    return std::move(*image);
  }

 private:
  std::optional<StraightImage> readCommonPixels(PixelSize size) const {
    const int channels = png_get_channels(png_, info_);
    const bool common = channels >= 3 && png_get_bit_depth(png_, info_) == 8 &&
                        png_get_interlace_type(png_, info_) == PNG_INTERLACE_NONE &&
                        png_get_valid(png_, info_, PNG_INFO_tRNS) == 0;
    return common ? decodeFastPng(file_, size, PngChannels{channels}) : std::nullopt;
  }

  StraightImage readAnyPixels(PixelSize size) {
    StraightImage image(size);
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 255, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    OFFSTAGE_ASSERT(png_get_rowbytes(png_, info_) == image.stride());
    for (int pass = 0; pass < passes; ++pass) {
      for (int y = 0; y < image.height; ++y) png_read_row(png_, image.row(y), nullptr);
    }
    return image;
  }

  [[noreturn]] static void fail(png_structp /*png*/, const char* message) {
    throw Error(ErrorCode::InvalidAsset, fmt::format("the PNG is damaged: {}", message));
  }

  static void readBytes(png_structp png, png_bytep to, size_t count) {
    auto& unread = *static_cast<std::string_view*>(png_get_io_ptr(png));
    if (count > unread.size()) fail(png, "the file is cut short");
    unread.remove_prefix(unread.copy(reinterpret_cast<char*>(to), count));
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
  std::string_view unread_;
  png_structp png_ =
      png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, [](png_structp, const char*) {});
  png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

ImageHeader readPngHeader(std::string_view file) { return PngReader(file).readHeader(); }

StraightImage decodePng(std::string_view file, int /*shrink*/) {
  return PngReader(file).readImage();
}

}  // namespace offstage::renderer
