#include "renderer/image/codecs/jpeg/jpeg_coarse_scans.hpp"

#include <algorithm>
#include <span>

#include "renderer/image/codecs/jpeg/jpeg_markers.hpp"
#include "renderer/image/codecs/jpeg/jpeg_source.hpp"

namespace offstage::renderer {
namespace {

// Whether the last bit of a block's lowest frequencies is worth only a few levels.
bool hasFineSteps(const jpeg_decompress_struct& jpeg, const jpeg_component_info& component) {
  constexpr int kCoarsestStep = 7;  // libjpeg's quality 75 has 6.
  const auto number = static_cast<size_t>(component.quant_tbl_no);
  const JQUANT_TBL* steps = number < NUM_QUANT_TBLS ? jpeg.quant_tbl_ptrs[number] : nullptr;
  return steps != nullptr &&
         std::max(steps->quantval[1], steps->quantval[DCTSIZE]) <= kCoarsestStep;
}

// `scan` is the segment that starts it.
bool isFineScan(std::string_view scan, const jpeg_decompress_struct& jpeg, int shrink) {
  constexpr double kLargeImage = 4e6;
  constexpr char kAddsLastBit = 0x10;
  // Only a scan of one component can hold more than the means of blocks.
  if (scan.size() != 6 || scan[3] == 0) return false;
  const std::span components(jpeg.comp_info, jpeg.num_components);
  const auto part = std::ranges::find(components, static_cast<uint8_t>(scan[1]),
                                      &jpeg_component_info::component_id);
  // A block of colour at a lower resolution becomes more pixels.
  if (part == components.end() || (part->h_samp_factor < jpeg.max_h_samp_factor &&
                                   part->v_samp_factor < jpeg.max_v_samp_factor)) {
    return false;
  }
  if (shrink == DCTSIZE) return true;  // A block is then its mean.
  return scan[5] == kAddsLastBit && 1.0 * jpeg.image_width * jpeg.image_height > kLargeImage &&
         hasFineSteps(jpeg, *part);
}

}  // namespace

std::optional<std::string> withoutFineScans(std::string_view file, int shrink) {
  constexpr int kScan = 0xda;
  if (shrink < DCTSIZE / 2) return std::nullopt;
  JpegSource source(file);
  const jpeg_decompress_struct& jpeg = source.readHeader();
  if (!jpeg.progressive_mode) return std::nullopt;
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
    if (byte(1) == kScan && ++scans > kMostJpegScans) break;
    const size_t next = findJpegMarker(file, at + 2 + length);
    if (byte(1) == kScan && isFineScan(segment, jpeg, shrink)) {
      kept += file.substr(copied, at - copied);
      copied = next;
    }
    at = next;
  }
  return std::nullopt;
}

}  // namespace offstage::renderer
