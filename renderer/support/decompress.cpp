#include "renderer/support/decompress.hpp"

#define ZLIB_CONST
#include <brotli/decode.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <memory>
#include <new>
#include <span>
#include <utility>

#include "renderer/support/shared_library.hpp"

namespace offstage::renderer {
namespace {

using TakePiece = std::function<bool(std::string_view)>;

// What one call of a library did.
struct DecompressStep {
  bool ended;
  bool failed;
  size_t read;
  size_t written;
};

// Calls `step(input, output)` until the data ends.
template <typename Step>
bool runSteps(std::string_view bytes, const TakePiece& take, Step step) {
  std::array<uint8_t, 64 << 10> piece;
  for (std::span unread(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());;) {
    const DecompressStep done = step(unread, std::span<uint8_t>(piece));
    if (done.failed || (!done.ended && done.read + done.written == 0)) return false;
    if (!take({reinterpret_cast<const char*>(piece.data()), done.written})) return true;
    if (done.ended) return true;
    unread = unread.subspan(done.read);
  }
}

bool runZlib(const Compressed& data, const TakePiece& take) {
  constexpr int kEitherHeader = 32;
  const bool isRaw = data.format == Compressed::Format::RawDeflate;
  z_stream stream{};
  if (inflateInit2(&stream, isRaw ? -MAX_WBITS : MAX_WBITS + kEitherHeader) != Z_OK) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> ender(&stream, inflateEnd);
  return runSteps(data.bytes, take, [&](auto input, auto output) {
    stream.next_in = input.data();
    stream.avail_in = std::min<size_t>(input.size(), UINT_MAX);
    stream.next_out = output.data();
    stream.avail_out = output.size();
    int status = inflate(&stream, Z_NO_FLUSH);
    const size_t read = stream.next_in - input.data();
    const bool memberFollows = status == Z_STREAM_END && input.size() - read >= 2 &&
                               input[read] == 0x1f && input[read + 1] == 0x8b;
    if (memberFollows && data.joinsStreams) status = inflateReset(&stream);
    return DecompressStep{status == Z_STREAM_END, status != Z_OK && status != Z_STREAM_END, read,
                          output.size() - stream.avail_out};
  });
}

bool runBrotli(const Compressed& data, const TakePiece& take) {
  const std::unique_ptr<BrotliDecoderState, decltype(&BrotliDecoderDestroyInstance)> state(
      BrotliDecoderCreateInstance(nullptr, nullptr, nullptr), BrotliDecoderDestroyInstance);
  if (!state) throw std::bad_alloc();
  return runSteps(data.bytes, take, [&](auto input, auto output) {
    const uint8_t* from = input.data();
    uint8_t* to = output.data();
    size_t unread = input.size();
    size_t room = output.size();
    const BrotliDecoderResult result =
        BrotliDecoderDecompressStream(state.get(), &unread, &from, &room, &to, nullptr);
    return DecompressStep{result == BROTLI_DECODER_RESULT_SUCCESS,
                          result == BROTLI_DECODER_RESULT_ERROR, input.size() - unread,
                          output.size() - room};
  });
}

struct Libzstd {
  Libzstd() {
    const SharedLibrary library("libzstd.so.1", "libzstd1");
    library.find(create, "ZSTD_createDStream");
    library.find(destroy, "ZSTD_freeDStream");
    library.find(decompress, "ZSTD_decompressStream");
    library.find(isError, "ZSTD_isError");
  }

  decltype(&ZSTD_createDStream) create{};
  decltype(&ZSTD_freeDStream) destroy{};
  decltype(&ZSTD_decompressStream) decompress{};
  decltype(&ZSTD_isError) isError{};
};

bool runZstd(const Compressed& data, const TakePiece& take) {
  static const Libzstd kZstd;
  const std::unique_ptr<ZSTD_DStream, decltype(kZstd.destroy)> stream(kZstd.create(),
                                                                      kZstd.destroy);
  if (!stream) throw std::bad_alloc();
  return runSteps(data.bytes, take, [&](auto input, auto output) {
    ZSTD_inBuffer from{input.data(), input.size(), 0};
    ZSTD_outBuffer to{output.data(), output.size(), 0};
    const size_t result = kZstd.decompress(stream.get(), &to, &from);
    const bool frameEnded = result == 0;
    return DecompressStep{frameEnded && (!data.joinsStreams || from.pos == from.size),
                          kZstd.isError(result) != 0, from.pos, to.pos};
  });
}

}  // namespace

bool decompressInPieces(const Compressed& data, const TakePiece& take) {
  if (data.format == Compressed::Format::Brotli) return runBrotli(data, take);
  return data.format == Compressed::Format::Zstd ? runZstd(data, take) : runZlib(data, take);
}

Decompressed decompress(const Compressed& data, int64_t maxBytes) {
  std::string bytes;
  bool fits = true;
  const bool isSound = decompressInPieces(data, [&](std::string_view piece) {
    fits = std::cmp_less_equal(bytes.size() + piece.size(), maxBytes);
    if (fits) bytes += piece;
    return fits;
  });
  if (!isSound) return {Decompressed::Outcome::Damaged};
  if (!fits) return {Decompressed::Outcome::TooLarge};
  return {.bytes = std::move(bytes)};
}

}  // namespace offstage::renderer
