#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <array>
#include <memory>

#include "protocol/base/error.hpp"
#include "renderer/image/codecs/png.hpp"
#include "renderer/image/codecs/png_chunks.hpp"
#include "renderer/image/codecs/png_filter.hpp"
#include "renderer/image/codecs/residual_deflater.hpp"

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

// Deflates bands of scanlines, each by itself, into the IDAT chunks of one zlib stream.
class IdatWriter {
 public:
  IdatWriter(std::string& file, size_t largestBand)
      : file_(file),
        capacity_(deflatedSizeBound(largestBand)),
        chunk_(std::make_unique_for_overwrite<uint8_t[]>(capacity_)) {
    appendPngChunk(file_, "IDAT", "\x78\x01");
  }

  void write(std::span<uint8_t> band, bool mostlyPredicted) {
    checksum_ = isal_adler32(checksum_, band.data(), band.size());
    const std::span out(chunk_.get(), capacity_);
    const size_t size =
        mostlyPredicted ? deflateResiduals(band, out) : deflateWithCopies(band, out);
    appendPngChunk(file_, "IDAT", {reinterpret_cast<char*>(chunk_.get()), size});
  }

  void finish() {
    const std::string emptyLastBlock{'\3', '\0'};
    appendPngChunk(file_, "IDAT", emptyLastBlock + bigEndian32(checksum_));
  }

 private:
  std::string& file_;
  size_t capacity_;
  std::unique_ptr<uint8_t[]> chunk_;  // NOLINT(modernize-avoid-c-arrays): left uninitialised.
  uint32_t checksum_ = 1;
};

}  // namespace

std::string encodeFastPng(const StraightImage& image, PngChannels channels) {
  // Rows are deflated while they are still in the processor's cache.
  constexpr size_t kBandSize = 256 << 10;

  std::string file(kPngFileStart);
  const std::string depthAndKind{8, channels == PngChannels::Rgb ? '\2' : '\6', 0, 0, 0};
  appendPngChunk(file, "IHDR", bigEndian32(image.width) + bigEndian32(image.height) + depthAndKind);

  PngRowFilter filter(image, static_cast<int>(channels));
  const size_t lineSize = filter.scanlineSize();
  const int bandRows = std::min(static_cast<int>(kBandSize / lineSize) + 1, image.height);
  std::vector<uint8_t> band(bandRows * lineSize);
  IdatWriter idat(file, band.size());
  for (int rowsLeft = image.height; rowsLeft > 0; rowsLeft -= bandRows) {
    const int rows = std::min(bandRows, rowsLeft);
    int predicted = 0;
    for (int row = 0; row < rows; ++row) {
      filter.writeNext(std::span(band).subspan(row * lineSize));
      predicted += static_cast<PngFilter>(band[row * lineSize]) == PngFilter::Paeth ? 1 : 0;
    }
    // Only prediction leaves the noise and zeros that deflateResiduals() is made for.
    idat.write({band.data(), rows * lineSize}, 8 * predicted >= 7 * rows);
  }
  idat.finish();
  appendPngChunk(file, "IEND", "");
  return file;
}

}  // namespace offstage::renderer
