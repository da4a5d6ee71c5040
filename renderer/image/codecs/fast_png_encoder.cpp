#include <isa-l/igzip_lib.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>

#include "protocol/base/error.hpp"
#include "renderer/image/codecs/deflate/residual_deflater.hpp"
#include "renderer/image/codecs/deflate/text_deflater.hpp"
#include "renderer/image/codecs/png.hpp"
#include "renderer/image/codecs/png_chunks.hpp"
#include "renderer/image/codecs/png_filter.hpp"

namespace offstage::renderer {
namespace {

// Writes whole bytes that do not end the stream. At level 1, ISA-L's output does not depend on the
// processor.
size_t deflateWithCopies(std::span<uint8_t> bytes, std::span<uint8_t> out) {
  struct Memory {
    isal_zstream stream;
    std::array<uint8_t, ISAL_DEF_LVL1_MEDIUM> tokens;
  };
  const auto memory = std::make_unique_for_overwrite<Memory>();
  isal_zstream& stream = memory->stream;
  isal_deflate_init(&stream);
  stream.level = 1;
  stream.level_buf = memory->tokens.data();
  stream.level_buf_size = memory->tokens.size();
  stream.flush = SYNC_FLUSH;
  stream.next_in = bytes.data();
  stream.next_out = out.data();
  stream.avail_out = out.size();
  // When ISA-L's main loop starts a stream, it hashes the stream's address in place of the third
  // position, so the output varies from run to run. A short first call keeps it from that.
  const size_t start = std::min<size_t>(bytes.size(), 16);
  for (const size_t count : {start, bytes.size() - start}) {
    stream.avail_in = count;
    if (isal_deflate(&stream) != COMP_OK || stream.avail_in != 0)
      throw Error(ErrorCode::Internal, "deflating failed");
  }
  return stream.total_out;
}

// Makes an IDAT chunk of each band, which needs nothing of the others but the row above it.
class BandDeflater {
 public:
  BandDeflater(const BandSource& source, PngChannels channels)
      : channels_(channels),
        filter_(source.size().width, static_cast<int>(channels)),
        linesSize_(filter_.scanlineSize() * source.boundsOfBand(0).height()),
        memory_(std::make_unique_for_overwrite<uint8_t[]>(linesSize_ + kZerosAfterLines +
                                                          deflatedSizeBound(linesSize_))) {}

  size_t sizeOfLines(const Band& band) const { return filter_.scanlineSize() * band.pixels.height; }

  CompressedBand deflate(const Band& band, std::span<const uint8_t> rowAbove) {
    OFFSTAGE_ASSERT(sizeOfLines(band) <= linesSize_);
    const std::span lines(memory_.get(), sizeOfLines(band));
    const std::span out(memory_.get() + linesSize_ + kZerosAfterLines,
                        deflatedSizeBound(linesSize_));
    if (!rowAbove.empty()) filter_.setRowAbove(rowAbove.data());
    int predicted = 0;
    for (int y = 0; y < band.pixels.height; ++y) {
      const std::span line = lines.subspan(y * filter_.scanlineSize());
      filter_.writeNext(band.pixels.row(y), line);
      predicted += static_cast<PngFilter>(line[0]) == PngFilter::Paeth ? 1 : 0;
    }
    CompressedBand compressed{.checksum = isal_adler32(1, lines.data(), lines.size())};
    size_t size = 0;
    if (8 * predicted >= 7 * band.pixels.height) {
      // Only prediction leaves the noise and zeros that this is made for.
      size = deflateResiduals(lines, out);
    } else if (channels_ == PngChannels::Rgb && isDenseText(band.pixels)) {
      std::fill_n(lines.data() + lines.size(), kZerosAfterLines, 0);
      size = deflateText(lines, filter_.scanlineSize(), out);
    } else {
      size = deflateWithCopies(lines, out);
    }
    compressed.bytes.reserve(size + kPngChunkFraming);
    appendPngChunk(compressed.bytes, "IDAT", {reinterpret_cast<char*>(out.data()), size});
    return compressed;
  }

 private:
  PngChannels channels_;
  PngRowFilter filter_;
  size_t linesSize_;
  std::unique_ptr<uint8_t[]> memory_;  // NOLINT(modernize-avoid-c-arrays): left uninitialised.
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
      const Digest row =
          digestOfBytes({reinterpret_cast<const char*>(rowAbove.data()), rowAbove.size()});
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
