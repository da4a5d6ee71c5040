#include "renderer/tilemap/file/gid_decoding.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <array>
#include <memory>

#include "protocol/base/scanner.hpp"
#include "renderer/support/base64.hpp"
#include "renderer/support/shared_library.hpp"
#include "renderer/tilemap/file/tiled_xml.hpp"

namespace offstage::renderer {
namespace {

using ByteBatch = std::array<uint8_t, 16 << 10>;

class GidBatches {
 public:
  explicit GidBatches(const TakeGids& take) : take_(take) {}

  void add(uint32_t gid) {
    gids_[count_++] = gid;
    if (count_ == gids_.size()) flush();
  }

  // The least significant comes first.
  void addBytes(std::span<const uint8_t> bytes) {
    for (const uint8_t byte : bytes) {
      partial_ = partial_ >> 8 | uint32_t{byte} << 24;
      if (++bytesSeen_ % 4 == 0) add(partial_);
    }
  }

  void finish() {
    if (bytesSeen_ % 4 != 0) refuseMap("its data ends in the middle of a cell");
    flush();
  }

 private:
  void flush() {
    take_({gids_.data(), count_});
    count_ = 0;
  }

  const TakeGids& take_;
  std::array<uint32_t, 1024> gids_;
  size_t count_ = 0;
  uint32_t partial_ = 0;
  size_t bytesSeen_ = 0;
};

void decodeCsvGids(std::string_view text, GidBatches& gids) {
  const char* end = text.data() + text.size();
  for (const char* next = text.data(); next != end;) {
    if (*next == ',' || static_cast<unsigned char>(*next) <= ' ') {
      ++next;
      continue;
    }
    uint32_t gid = 0;
    const auto [after, error] = std::from_chars(next, end, gid);
    if (error != std::errc{}) {
      refuseMap("its data has " + quote(Scanner({next, end}).takeUntil(", \r\n")) +
                ", which is not the number of a tile");
    }
    gids.add(gid);
    next = after;
  }
}

void inflateGids(std::string_view packed, GidBatches& gids) {
  constexpr int kZlibOrGzip = MAX_WBITS + 32;
  z_stream stream{};
  if (inflateInit2(&stream, kZlibOrGzip) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = packed.size();
  ByteBatch bytes;
  for (int status = Z_OK; status != Z_STREAM_END;) {
    stream.next_out = bytes.data();
    stream.avail_out = bytes.size();
    status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) refuseMap("its compressed data is damaged");
    gids.addBytes({bytes.data(), stream.next_out});
  }
}

struct ZstdStreams {
  ZstdStreams() {
    const SharedLibrary library("libzstd.so.1", "libzstd1");
    library.find(create, "ZSTD_createDStream");
    library.find(destroy, "ZSTD_freeDStream");
    library.find(read, "ZSTD_decompressStream");
    library.find(isError, "ZSTD_isError");
  }

  decltype(ZSTD_createDStream)* create = nullptr;
  decltype(ZSTD_freeDStream)* destroy = nullptr;
  decltype(ZSTD_decompressStream)* read = nullptr;
  decltype(ZSTD_isError)* isError = nullptr;
};

void unpackZstdGids(std::string_view packed, GidBatches& gids) {
  static const ZstdStreams kZstd;
  const std::unique_ptr<ZSTD_DStream, decltype(kZstd.destroy)> stream(kZstd.create(),
                                                                      kZstd.destroy);
  if (!stream) throw std::bad_alloc();
  ZSTD_inBuffer input{packed.data(), packed.size(), 0};
  ByteBatch bytes;
  for (size_t wanted = 1; wanted != 0;) {
    ZSTD_outBuffer output{bytes.data(), bytes.size(), 0};
    wanted = kZstd.read(stream.get(), &output, &input);
    const bool cutShort = wanted != 0 && input.pos == input.size && output.pos < output.size;
    if (kZstd.isError(wanted) != 0 || cutShort) refuseMap("its compressed data is damaged");
    gids.addBytes({bytes.data(), output.pos});
  }
}

void decodeBase64Gids(pugi::xml_node data, std::string_view text, GidBatches& gids) {
  enum Compression { None, Zlib, Gzip, Zstd };
  const size_t compression = choiceIn(data, "compression", {"none", "zlib", "gzip", "zstd"});
  const std::optional<std::string> bytes = decodeBase64(text);
  if (!bytes) refuseMap("its data is not base64");
  if (compression == None || bytes->empty()) {
    return gids.addBytes({reinterpret_cast<const uint8_t*>(bytes->data()), bytes->size()});
  }
  if (compression == Zstd) return unpackZstdGids(*bytes, gids);
  inflateGids(*bytes, gids);
}

}  // namespace

void decodeGids(pugi::xml_node data, pugi::xml_node holder, const TakeGids& take) {
  enum Encoding { Elements, Csv, Base64 };
  const size_t encoding = choiceIn(data, "encoding", {"xml", "csv", "base64"});
  GidBatches gids(take);
  if (encoding == Elements) {
    for (const pugi::xml_node tile : holder.children("tile")) {
      gids.add(gidIn(tile, "gid").value_or(0));
    }
    if (!holder.text().empty()) refuseMap("its data is text, but has no \"encoding\"");
  }
  if (encoding == Csv) decodeCsvGids(holder.text().get(), gids);
  if (encoding == Base64) decodeBase64Gids(data, holder.text().get(), gids);
  gids.finish();
}

}  // namespace offstage::renderer
