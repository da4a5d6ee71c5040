#include <fmt/core.h>
#include <png.h>

#include "protocol/base/error.hpp"
#include "renderer/image/codecs/png.hpp"

namespace offstage::renderer {
namespace {

class LibpngWriter {
 public:
  LibpngWriter() {
    png_set_write_fn(png_, &file_, appendBytes, [](png_structp) {});
  }
  LibpngWriter(const LibpngWriter&) = delete;
  LibpngWriter& operator=(const LibpngWriter&) = delete;
  ~LibpngWriter() { png_destroy_write_struct(&png_, &info_); }

  std::string write(const StraightImage& image, PngChannels channels, int filters) {
    const bool opaque = channels == PngChannels::Rgb;
    describe(image.size(), 8, opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, filters);
    png_write_info(png_, info_);
    if (opaque) png_set_filler(png_, 0, PNG_FILLER_AFTER);
    return writeRows(image.bytes, image.stride());
  }

  std::string write(const StraightImage& image, const Palette& palette) {
    std::vector<png_color> colors;
    std::vector<png_byte> alphas;
    for (const auto& [red, green, blue, alpha] : palette.colors()) {
      colors.push_back({red, green, blue});
      if (alpha < 255) alphas.push_back(alpha);
    }
    int depth = 1;
    while (colors.size() > 1U << depth) depth *= 2;
    describe(image.size(), depth, PNG_COLOR_TYPE_PALETTE, PNG_FILTER_NONE);
    png_set_PLTE(png_, info_, colors.data(), std::ssize(colors));
    if (!alphas.empty()) png_set_tRNS(png_, info_, alphas.data(), std::ssize(alphas), nullptr);
    png_write_info(png_, info_);
    png_set_packing(png_);
    return writeRows(palette.indicesOf(image), image.width);
  }

 private:
  void describe(PixelSize size, int depth, int colorType, int filters) {
    png_set_IHDR(png_, info_, size.width, size.height, depth, colorType, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png_, PNG_FILTER_TYPE_BASE, filters);
    png_set_compression_buffer_size(png_, 1 << 16);
  }

  std::string writeRows(const std::vector<uint8_t>& rows, size_t stride) {
    for (size_t at = 0; at < rows.size(); at += stride) png_write_row(png_, &rows[at]);
    png_write_end(png_, nullptr);
    return std::move(file_);
  }

  [[noreturn]] static void fail(png_structp /*png*/, const char* message) {
    throw Error(ErrorCode::LimitExceeded, fmt::format("no PNG can be made: {}", message));
  }

  static void appendBytes(png_structp png, png_bytep bytes, size_t count) {
    static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<char*>(bytes), count);
  }

  std::string file_;
  png_structp png_ = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail,
                                             [](png_structp, const char*) {});
  png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

std::string encodeSmallPng(const StraightImage& image, PngChannels channels) {
  // Photos and gradients want filters, and flat artwork is far smaller without them.
  std::string filtered = LibpngWriter().write(image, channels, PNG_ALL_FILTERS);
  std::string plain = LibpngWriter().write(image, channels, PNG_FILTER_NONE);
  return std::move(plain.size() < filtered.size() ? plain : filtered);
}

std::string encodePalettePng(const StraightImage& image, const Palette& palette) {
  return LibpngWriter().write(image, palette);
}

}  // namespace offstage::renderer
