#include <zlib.h>

#include <memory>
#include <utility>

#include "renderer/image/codecs/kernels/encoder_kernels.hpp"
#include "renderer/image/codecs/png.hpp"
#include "renderer/image/codecs/png_chunks.hpp"

namespace offstage::renderer {
namespace {

// Makes an IDAT chunk of each band, which needs nothing of the others but the row above it.
class BandDeflater {
 public:
  BandDeflater(const BandSource& source, PngChannels channels)
      : tokens_(sizeOf(source.boundsOfBand(0)), static_cast<int>(channels)),
        // NOLINTNEXTLINE(modernize-avoid-c-arrays)
        block_(std::make_unique_for_overwrite<uint8_t[]>(tokens_.mostBytes())) {}

  size_t sizeOfLines(const Band& band) const {
    return tokens_.channels() * band.pixels.size().area() + band.pixels.height;
  }

  CompressedBand deflate(const Band& band, std::span<const uint8_t> rowAbove) {
    CompressedBand compressed;
    compressed.checksum = fastestEncoderKernels().tokenizeRows(band.pixels, rowAbove, tokens_);
    const size_t size = tokens_.deflate({block_.get(), tokens_.mostBytes()});
    compressed.bytes.reserve(size + kPngChunkFraming);
    appendPngChunk(compressed.bytes, "IDAT", {reinterpret_cast<char*>(block_.get()), size});
    return compressed;
  }

 private:
  PixelTokens tokens_;
  std::unique_ptr<uint8_t[]> block_;  // NOLINT(modernize-avoid-c-arrays): left uninitialised.
};

// Absent if a band needs an alpha channel that `channels` lacks.
std::optional<std::string> writeBands(BandSource& source, PngChannels channels) {
  std::string file(kPngFileStart);
  const auto [width, height] = source.size();
  const std::string depthAndKind{8, channels == PngChannels::Rgb ? '\2' : '\6', 0, 0, 0};
  appendPngChunk(file, "IHDR", bigEndian32(width) + bigEndian32(height) + depthAndKind);
  appendPngChunk(file, "IDAT", "\x78\x01");

  BandDeflater deflater(source, channels);
  LastingCache<CompressedBand>* cache = source.compressedBands();
  std::vector<std::shared_ptr<const CompressedBand>> chunks;
  std::shared_ptr<const Band> above;
  uint32_t checksum = 1;
  size_t size = file.size();
  for (int index = 0; index < source.bandCount(); ++index) {
    std::shared_ptr<const Band> band = source.band(index);
    if (channels == PngChannels::Rgb && !band->opaque) return std::nullopt;
    std::span<const uint8_t> rowAbove;
    if (above) rowAbove = std::span(above->pixels.bytes).last(above->pixels.stride());
    const auto deflate = [&] { return deflater.deflate(*band, rowAbove); };
    if (cache != nullptr && !band->columnKeys.empty()) {
      const Digest row = digestOfSpan(rowAbove);
      chunks.push_back(
          cache->get(digestOf("png", digestOfVector(band->columnKeys), row, channels), deflate));
    } else {
      chunks.push_back(std::make_shared<CompressedBand>(deflate()));
    }
    checksum = adler32_combine(checksum, chunks.back()->checksum,
                               static_cast<z_off_t>(deflater.sizeOfLines(*band)));
    size += chunks.back()->bytes.size();
    above = std::move(band);
  }
  const std::string end = std::string{'\3', '\0'} + bigEndian32(checksum);  // An empty last block.
  file.reserve(size + end.size() + 2 * kPngChunkFraming);
  for (auto& chunk : chunks) file += std::exchange(chunk, {})->bytes;
  appendPngChunk(file, "IDAT", end);
  appendPngChunk(file, "IEND", "");
  return file;
}

}  // namespace

std::string encodeFastPng(const StraightImage& image, PngChannels channels) {
  ImageBands bands(image);
  return writeBands(bands, channels).value();
}

// Nearly every picture with alpha has some in its first band, so little is done twice.
std::string encodeFastPng(BandSource& bands) {
  std::optional<std::string> file = writeBands(bands, PngChannels::Rgb);
  return file ? std::move(*file) : writeBands(bands, PngChannels::Rgba).value();
}

}  // namespace offstage::renderer
