#include "renderer/image/codecs/jpeg/jpeg_coarse_scans.hpp"

#include <algorithm>
#include <bitset>

#include "renderer/image/codecs/jpeg/jpeg_source.hpp"

namespace offstage::renderer {
namespace {

// Decides from the frame's header which scans to drop.
class ScanChoice {
 public:
  ScanChoice(std::string_view frame, int shrink) : shrink_(shrink) {
    constexpr size_t kBeforeComponents = 6;
    if (frame.size() < kBeforeComponents) return;
    const auto byte = [&](size_t at) { return static_cast<uint8_t>(frame[at]); };
    pixels_ = int64_t{byte(1) << 8 | byte(2)} * (byte(3) << 8 | byte(4));
    int across = 0;
    int down = 0;
    for (size_t at = kBeforeComponents; at + 2 < frame.size(); at += 3) {
      across = std::max(across, byte(at + 1) >> 4);
      down = std::max(down, byte(at + 1) & 15);
    }
    for (size_t at = kBeforeComponents; at + 2 < frame.size(); at += 3) {
      shrinksFully_[byte(at)] = byte(at + 1) >> 4 == across || (byte(at + 1) & 15) == down;
    }
  }

  bool drops(std::string_view scan) const {
    constexpr int64_t kLargeImage = 4'000'000;
    constexpr char kAddsLastBit = 0x10;
    // Only a scan of one component can hold more than the means of blocks.
    if (scan.size() != 6 || scan[3] == 0 || !shrinksFully_[static_cast<uint8_t>(scan[1])])
      return false;
    // At an eighth, a block is its mean. At a quarter, the last bit of the rest is about a level.
    return shrink_ == DCTSIZE || (pixels_ > kLargeImage && scan[5] == kAddsLastBit);
  }

 private:
  int shrink_;
  int64_t pixels_ = 0;
  // By id. A block of colour at a lower resolution becomes more pixels.
  std::bitset<256> shrinksFully_;
};

// The next marker that is no stuffing, padding or restart, or else the size.
size_t findJpegMarker(std::string_view file, size_t at) {
  for (at = file.find('\xff', at); at < file.size() - 1; at = file.find('\xff', at + 1)) {
    const int marker = static_cast<uint8_t>(file[at + 1]);
    if (marker > 1 && marker != 0xff && (marker < JPEG_RST0 || marker >= JPEG_EOI)) return at;
  }
  return file.size();
}

}  // namespace

std::optional<std::string> withoutFineScans(std::string_view file, int shrink) {
  constexpr int kProgressiveFrame = 0xc2;
  constexpr int kScan = 0xda;
  if (shrink < DCTSIZE / 2) return std::nullopt;
  std::optional<ScanChoice> choice;
  std::string kept;
  size_t copied = 0;
  int scans = 0;
  for (size_t at = findJpegMarker(file, 0); at < file.size();) {
    const auto byte = [&](size_t offset) { return static_cast<uint8_t>(file[at + offset]); };
    if (byte(1) == JPEG_EOI) {
      return copied > 0 ? std::optional(kept += file.substr(copied, at + 2 - copied))
                        : std::nullopt;
    }
    if (at + 4 > file.size()) break;
    const size_t length = std::max(byte(2) << 8 | byte(3), 2);
    const std::string_view segment = file.substr(at + 4, length - 2);
    if (byte(1) == kProgressiveFrame) choice.emplace(segment, shrink);
    if (byte(1) == kScan && (!choice || ++scans > kMostJpegScans)) break;
    const size_t next = findJpegMarker(file, at + 2 + length);
    if (byte(1) == kScan && choice && choice->drops(segment)) {
      kept += file.substr(copied, at - copied);
      copied = next;
    }
    at = next;
  }
  return std::nullopt;
}

}  // namespace offstage::renderer
