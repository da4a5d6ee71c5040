#include <png.h>
#include <zlib.h>

#include <memory>

#include "renderer/image/codecs/decoders.hpp"
#include "renderer/image/codecs/png/fast_png_decoder.hpp"
#include "renderer/image/codecs/png_chunks.hpp"
#include "tests/fuzz/image_checks.hpp"

namespace offstage {
namespace {

// libpng alone, which must not so much as warn.
class StrictPngReader {
 public:
  explicit StrictPngReader(std::string_view file) : unread_(file) {
    png_set_read_fn(png_, &unread_, [](png_structp png, png_bytep to, size_t count) {
      auto& unread = *static_cast<std::string_view*>(png_get_io_ptr(png));
      if (count > unread.size()) throw Flaw();
      unread.remove_prefix(unread.copy(reinterpret_cast<char*>(to), count));
    });
  }
  StrictPngReader(const StrictPngReader&) = delete;
  StrictPngReader& operator=(const StrictPngReader&) = delete;
  ~StrictPngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  std::optional<StraightImage> read() {
    try {
      png_read_info(png_, info_);
      const PixelSize size{static_cast<int>(png_get_image_width(png_, info_)),
                           static_cast<int>(png_get_image_height(png_, info_))};
      if (size.area() > kMostFuzzedPixels) return std::nullopt;
      StraightImage image(size);
      png_set_expand(png_);
      png_set_scale_16(png_);
      png_set_gray_to_rgb(png_);
      png_set_add_alpha(png_, 255, PNG_FILLER_AFTER);
      for (int passes = png_set_interlace_handling(png_); passes > 0; --passes) {
        for (int y = 0; y < size.height; ++y) png_read_row(png_, image.row(y), nullptr);
      }
      return image;
    } catch (const Flaw&) {
      return std::nullopt;
    }
  }

 private:
  struct Flaw {};
  [[noreturn]] static void fail(png_structp /*png*/, const char* /*message*/) { throw Flaw(); }

  std::string_view unread_;
  png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, fail);
  png_infop info_ = png_create_info_struct(png_);
};

void checkPng(std::string_view file) {
  const bool read = checkImageFile(file).has_value();
  const std::optional<StraightImage> expected = StrictPngReader(file).read();
  if (!expected) return;
  require(read, "what libpng reads is read");
  if (!pngChunksOf(file, "iCCP").empty() || !pngChunksOf(file, "cICP").empty()) return;
  require(decodePng(file) == *expected, "the pixels are libpng's");
}

// Otherwise nearly every mutation would stop at a checksum.
std::string withChecksumsMended(std::string_view file) {
  constexpr size_t kFraming = 12;
  std::string mended(file.substr(0, kPngFileStart.size()));
  file.remove_prefix(mended.size());
  while (file.size() >= kFraming && readBigEndian32(file) <= file.size() - kFraming) {
    const size_t size = readBigEndian32(file);
    appendPngChunk(mended, file.substr(4, 4), file.substr(8, size));
    file.remove_prefix(size + kFraming);
  }
  return mended.append(file);
}

// Takes the input as the scanlines of a sound file, which our own decoder must then read.
void checkAsScanlines(std::string_view input) {
  const auto shape = static_cast<uint8_t>(input.back());
  const int channels = 3 + shape % 2;
  const int width = 1 + shape / 2;
  const size_t lineSize = 1 + static_cast<size_t>(width) * channels;
  const PixelSize size{width, static_cast<int>(std::min<size_t>(input.size() / lineSize, 256))};
  if (size.height == 0) return;
  std::string lines(input.substr(0, size.height * lineSize));
  for (size_t at = 0; at < lines.size(); at += lineSize) {
    lines[at] = static_cast<char>(static_cast<uint8_t>(lines[at]) % PNG_FILTER_VALUE_LAST);
  }
  uLongf packedSize = compressBound(lines.size());
  std::string packed(packedSize, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &packedSize,
           reinterpret_cast<const Bytef*>(lines.data()), lines.size());
  std::string file(kPngFileStart);
  appendPngChunk(file, "IHDR",
                 bigEndian32(size.width) + bigEndian32(size.height) +
                     std::string{8, channels == 3 ? '\2' : '\6', 0, 0, 0});
  appendPngChunk(file, "IDAT", packed.substr(0, packedSize));
  const std::optional<StraightImage> ours = decodeFastPng(file, size, PngChannels{channels});
  require(ours && ours == StrictPngReader(file).read(), "our filters are libpng's");
}

}  // namespace

void fuzzPng(std::string_view input) {
  if (input.empty()) return;
  checkPng(input);
  if (const std::string mended = withChecksumsMended(input); mended != input) checkPng(mended);
  checkAsScanlines(input);
}

}  // namespace offstage
