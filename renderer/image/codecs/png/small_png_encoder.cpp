#include <fmt/core.h>
#include <png.h>

#include "protocol/base/error.hpp"
#include "renderer/image/codecs/png.hpp"
#include "renderer/image/palette/ditherer.hpp"

namespace offstage::renderer {
namespace {

class LibpngWriter {
 public:
  // It gives no file of more than `mostBytes`.
  explicit LibpngWriter(size_t mostBytes) : mostBytes_(mostBytes) {
    png_set_write_fn(png_, &file_, appendBytes, [](png_structp) {});
  }
  LibpngWriter(const LibpngWriter&) = delete;
  LibpngWriter& operator=(const LibpngWriter&) = delete;
  ~LibpngWriter() { png_destroy_write_struct(&png_, &info_); }

  std::optional<std::string> write(const StraightImage& image, PngChannels channels, int filters) {
    const bool opaque = channels == PngChannels::Rgb;
    describe(image.size(), 8, opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, filters);
    png_write_info(png_, info_);
    if (opaque) png_set_filler(png_, 0, PNG_FILLER_AFTER);
    return writeRows(image.height, [&](int y) { return image.row(y); });
  }

  std::optional<std::string> write(const StraightImage& image, const Palette& palette,
                                   protocol::Compression compression) {
    if (compression == protocol::Compression::Small) png_set_compression_level(png_, 9);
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
    Ditherer ditherer(palette, image);
    return writeRows(image.height, [&](int) { return ditherer.nextRow(); });
  }

 private:
  void describe(PixelSize size, int depth, int colorType, int filters) {
    png_set_IHDR(png_, info_, size.width, size.height, depth, colorType, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png_, PNG_FILTER_TYPE_BASE, filters);
    // Bytes come a whole buffer at a time. A file that fits has the same chunks with either size.
    png_set_compression_buffer_size(png_, std::min<size_t>(1 << 16, mostBytes_ + 64));
  }

  template <typename RowAt>
  std::optional<std::string> writeRows(int rows, const RowAt& rowAt) {
    constexpr size_t kBestRatioOfDeflate = 1032;
    if (png_get_rowbytes(png_, info_) * rows / kBestRatioOfDeflate > mostBytes_)
      return std::nullopt;
    for (int y = 0; y < rows; ++y) {
      png_write_row(png_, rowAt(y));
      if (file_.size() > mostBytes_) return std::nullopt;
    }
    png_write_end(png_, nullptr);
    if (file_.size() > mostBytes_) return std::nullopt;
    return std::move(file_);
  }

  [[noreturn]] static void fail(png_structp /*png*/, const char* message) {
    throw Error(ErrorCode::LimitExceeded, fmt::format("no PNG can be made: {}", message));
  }

  static void appendBytes(png_structp png, png_bytep bytes, size_t count) {
    static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<char*>(bytes), count);
  }

  size_t mostBytes_;
  std::string file_;
  png_structp png_ = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail,
                                             [](png_structp, const char*) {});
  png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

std::optional<std::string> encodeSmallPng(const StraightImage& image, PngChannels channels,
                                          size_t mostBytes) {
  // Photos and gradients want filters, and flat artwork is far smaller without them.
  std::optional<std::string> filtered =
      LibpngWriter(mostBytes).write(image, channels, PNG_ALL_FILTERS);
  std::optional<std::string> plain = LibpngWriter(filtered ? filtered->size() - 1 : mostBytes)
                                         .write(image, channels, PNG_FILTER_NONE);
  return std::move(plain ? plain : filtered);
}

std::optional<std::string> encodePalettePng(const StraightImage& image, const Palette& palette,
                                            size_t mostBytes, protocol::Compression compression) {
  return LibpngWriter(mostBytes).write(image, palette, compression);
}

}  // namespace offstage::renderer
