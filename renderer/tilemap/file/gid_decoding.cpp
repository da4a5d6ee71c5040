#include "renderer/tilemap/file/gid_decoding.hpp"

#include <array>

#include "protocol/base/scanner.hpp"
#include "renderer/support/base64.hpp"
#include "renderer/support/decompress.hpp"
#include "renderer/tilemap/file/attributes.hpp"

namespace offstage::renderer {
namespace {

class GidBatches {
 public:
  explicit GidBatches(const TakeGids& take) : take_(take) {}

  void add(uint32_t gid) {
    gids_[count_++] = gid;
    if (count_ == gids_.size()) flush();
  }

  // The least significant comes first.
  void addBytes(std::string_view bytes) {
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

void decodeBase64Gids(pugi::xml_node data, std::string_view text, GidBatches& gids) {
  enum Compression { None, Zlib, Gzip, Zstd };
  const size_t compression = choiceIn(data, "compression", {"none", "zlib", "gzip", "zstd"});
  const std::optional<std::string> bytes = decodeBase64(text);
  if (!bytes) refuseMap("its data is not base64");
  if (compression == None || bytes->empty()) return gids.addBytes(*bytes);
  const auto format =
      compression == Zstd ? Compressed::Format::Zstd : Compressed::Format::ZlibOrGzip;
  const bool isSound = decompressInPieces({*bytes, format}, [&](std::string_view piece) {
    gids.addBytes(piece);
    return true;
  });
  if (!isSound) refuseMap("its compressed data is damaged");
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
