#include "server/fetch/content_coding.hpp"

#define ZLIB_CONST
#include <brotli/decode.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <climits>
#include <memory>
#include <new>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include "protocol/base/scanner.hpp"
#include "renderer/support/shared_library.hpp"

namespace offstage::server {
namespace {

using DecodeOutcome = DecodedContent::Outcome;

// What one call of a library did.
struct DecodeStep {
  enum class State { More, Ended, Failed };

  State state;
  size_t read;
  size_t written;
};

// Calls `step(input, output)` until the stream ends. As in browsers, what follows is ignored.
template <typename Step>
DecodedContent decodeInSteps(std::string_view packed, int64_t maxBytes, Step step) {
  DecodedContent decoded;
  std::array<uint8_t, 64 << 10> chunk;
  for (std::span unread(reinterpret_cast<const uint8_t*>(packed.data()), packed.size());;) {
    const DecodeStep done = step(unread, std::span<uint8_t>(chunk));
    if (std::cmp_greater(decoded.bytes.size() + done.written, maxBytes)) {
      return {DecodeOutcome::TooLarge};
    }
    decoded.bytes.append(reinterpret_cast<const char*>(chunk.data()), done.written);
    unread = unread.subspan(done.read);
    if (done.state == DecodeStep::State::Ended) return decoded;
    if (done.state == DecodeStep::State::Failed || done.read + done.written == 0) {
      return {DecodeOutcome::Damaged};
    }
  }
}

DecodeStep::State stateOfStep(bool ended, bool failed) {
  if (failed) return DecodeStep::State::Failed;
  return ended ? DecodeStep::State::Ended : DecodeStep::State::More;
}

DecodedContent inflateAs(int windowBits, std::string_view packed, int64_t maxBytes) {
  z_stream stream{};
  if (inflateInit2(&stream, windowBits) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> end(&stream, inflateEnd);
  return decodeInSteps(packed, maxBytes, [&](auto input, auto output) {
    stream.next_in = input.data();
    stream.avail_in = std::min<size_t>(input.size(), UINT_MAX);
    stream.next_out = output.data();
    stream.avail_out = output.size();
    int status = inflate(&stream, Z_NO_FLUSH);
    const size_t read = stream.next_in - input.data();
    const bool anotherMember = status == Z_STREAM_END && input.size() - read >= 2 &&
                               input[read] == 0x1f && input[read + 1] == 0x8b;
    if (anotherMember) status = inflateReset(&stream);
    return DecodeStep{stateOfStep(status == Z_STREAM_END, status != Z_OK && status != Z_STREAM_END),
                      read, output.size() - stream.avail_out};
  });
}

DecodedContent decodeGzip(std::string_view packed, int64_t maxBytes) {
  constexpr int kEitherHeader = 32;
  return inflateAs(MAX_WBITS + kEitherHeader, packed, maxBytes);
}

// It should have zlib's header, which some origins leave out.
DecodedContent decodeDeflate(std::string_view packed, int64_t maxBytes) {
  DecodedContent decoded = decodeGzip(packed, maxBytes);
  if (decoded.outcome != DecodeOutcome::Damaged) return decoded;
  return inflateAs(-MAX_WBITS, packed, maxBytes);
}

DecodedContent decodeBrotli(std::string_view packed, int64_t maxBytes) {
  const std::unique_ptr<BrotliDecoderState, void (*)(BrotliDecoderState*)> state(
      BrotliDecoderCreateInstance(nullptr, nullptr, nullptr), BrotliDecoderDestroyInstance);
  if (!state) throw std::bad_alloc();
  return decodeInSteps(packed, maxBytes, [&](auto input, auto output) {
    const uint8_t* from = input.data();
    uint8_t* to = output.data();
    size_t unread = input.size();
    size_t room = output.size();
    const BrotliDecoderResult result =
        BrotliDecoderDecompressStream(state.get(), &unread, &from, &room, &to, nullptr);
    return DecodeStep{
        stateOfStep(result == BROTLI_DECODER_RESULT_SUCCESS, result == BROTLI_DECODER_RESULT_ERROR),
        input.size() - unread, output.size() - room};
  });
}

// Opened at first use, as libcurl is, which has loaded it by then.
struct Libzstd {
  Libzstd() {
    const renderer::SharedLibrary library("libzstd.so.1", "libzstd1");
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

DecodedContent decodeZstd(std::string_view packed, int64_t maxBytes) {
  static const Libzstd kZstd;
  const std::unique_ptr<ZSTD_DStream, size_t (*)(ZSTD_DStream*)> stream(kZstd.create(),
                                                                        kZstd.destroy);
  if (!stream) throw std::bad_alloc();
  return decodeInSteps(packed, maxBytes, [&](auto input, auto output) {
    ZSTD_inBuffer from{input.data(), input.size(), 0};
    ZSTD_outBuffer to{output.data(), output.size(), 0};
    const size_t result = kZstd.decompress(stream.get(), &to, &from);
    // Zero is the end of a frame, and another may follow.
    return DecodeStep{stateOfStep(result == 0 && from.pos == from.size, kZstd.isError(result) != 0),
                      from.pos, to.pos};
  });
}

using ContentDecoder = DecodedContent (*)(std::string_view packed, int64_t maxBytes);

std::vector<ContentDecoder> decodersFor(std::string_view codings) {
  std::vector<ContentDecoder> decoders;
  for (Scanner list(codings); !list.atEnd(); list.skip(1)) {
    std::string name(withoutOuterSpaces(list.takeUntil(",")));
    std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
    if (name == "gzip" || name == "x-gzip") decoders.push_back(decodeGzip);
    if (name == "deflate") decoders.push_back(decodeDeflate);
    if (name == "br") decoders.push_back(decodeBrotli);
    if (name == "zstd") decoders.push_back(decodeZstd);
  }
  return decoders;
}

}  // namespace

DecodedContent decodeContent(std::string body, std::string_view codings, int64_t maxBytes) {
  constexpr size_t kMostCodings = 5;  // Each may write `maxBytes`.
  const std::vector<ContentDecoder> decoders = decodersFor(codings);
  if (decoders.size() > kMostCodings) return {DecodeOutcome::Damaged};
  DecodedContent content{.bytes = std::move(body)};
  for (const ContentDecoder decode : std::views::reverse(decoders)) {
    if (content.bytes.empty()) break;  // As after a failure.
    content = decode(content.bytes, maxBytes);
  }
  return content;
}

}  // namespace offstage::server
