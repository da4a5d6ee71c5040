#include <isa-l/igzip_lib.h>

#include <array>
#include <memory>

#include "protocol/error.hpp"
#include "renderer/image/codecs.hpp"
#include "renderer/image/png_chunks.hpp"
#include "renderer/image/png_filter.hpp"

namespace offstage {
namespace {

// Deflates scanlines into IDAT chunks. ISA-L's bytes depend on the sizes of its buffers, so those
// follow from the image alone; at level 1 they do not depend on the processor.
class IdatWriter {
 public:
  explicit IdatWriter(std::string& file) : file_(file) {
    isal_zstream& stream = memory_->stream;
    isal_deflate_init(&stream);
    stream.level = 1;
    stream.level_buf = memory_->tokens.data();
    stream.level_buf_size = memory_->tokens.size();
    stream.gzip_flag = IGZIP_ZLIB;
    stream.avail_out = memory_->chunk.size();
  }

  void write(uint8_t* scanlines, size_t size, bool last) {
    isal_zstream& stream = memory_->stream;
    auto& chunk = memory_->chunk;
    stream.next_in = scanlines;
    stream.avail_in = size;
    stream.end_of_stream = last;
    const auto ended = [&] { return stream.internal_state.state == ZSTATE_END; };
    while (last ? !ended() : stream.avail_in > 0) {
      stream.next_out = chunk.data() + chunk.size() - stream.avail_out;
      if (isal_deflate(&stream) != COMP_OK) throw Error(ErrorCode::Internal, "deflating failed");
      if (stream.avail_out > 0 && !ended()) continue;
      const size_t filled = chunk.size() - stream.avail_out;
      appendPngChunk(file_, "IDAT", {reinterpret_cast<char*>(chunk.data()), filled});
      stream.avail_out = chunk.size();
    }
  }

 private:
  struct Memory {
    isal_zstream stream;
    std::array<uint8_t, ISAL_DEF_LVL1_SMALL> tokens;
    std::array<uint8_t, 64 << 10> chunk;
  };

  std::string& file_;
  std::unique_ptr<Memory> memory_ = std::make_unique_for_overwrite<Memory>();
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
  const int bandRows = static_cast<int>(kBandSize / lineSize) + 1;
  std::vector<uint8_t> band(std::min(bandRows, image.height) * lineSize);
  IdatWriter idat(file);
  for (int rowsLeft = image.height; rowsLeft > 0; rowsLeft -= bandRows) {
    const size_t size = std::min(bandRows, rowsLeft) * lineSize;
    for (size_t at = 0; at < size; at += lineSize) filter.writeNext(&band[at]);
    idat.write(band.data(), size, rowsLeft <= bandRows);
  }
  appendPngChunk(file, "IEND", "");
  return file;
}

}  // namespace offstage
