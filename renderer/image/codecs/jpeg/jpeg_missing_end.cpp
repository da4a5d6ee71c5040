#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "protocol/base/error.hpp"
#include "renderer/image/codecs/decoders.hpp"
#include "renderer/image/codecs/jpeg/jpeg_markers.hpp"
#include "renderer/image/codecs/jpeg/jpeg_source.hpp"

namespace offstage::renderer {
namespace {

// Reads a JPEG that has no end marker, to estimate how many more bytes its picture would take.
class MissingJpegEnd {
 public:
  static constexpr double kTooMany = HUGE_VAL;

  explicit MissingJpegEnd(std::string_view file) : source_(file), jpeg_(source_.readHeader()) {}

  // Absent if the picture is whole.
  std::optional<double> estimateBytes() {
    readScans();
    std::optional<double> bytes;
    if (const std::optional<int> row = source_.rowWhereDataRanOut())
      bytes = missingOfLastScan(*row);
    for (const jpeg_component_info& component : std::span(jpeg_.comp_info, jpeg_.num_components)) {
      if (source_.lacksScansOf(component)) bytes = bytes.value_or(0) + missingScansOf(component);
    }
    return bytes;
  }

 private:
  void readScans() {
    source_.openScans(/*mayRunOut=*/true);
    source_.keepOnly([](const jpeg_component_info&) { return PixelRect{}; });
    jpeg_.buffered_image = TRUE;
    jpeg_start_decompress(&jpeg_);
    size_t start = source_.bytesRead();
    for (int step = 0; step != JPEG_REACHED_EOI;) {
      jpeg_.progress->progress_monitor(reinterpret_cast<j_common_ptr>(&jpeg_));
      step = jpeg_consume_input(&jpeg_);
      if (step == JPEG_REACHED_SOS) start = source_.bytesRead();
      if (step != JPEG_SCAN_COMPLETED) continue;
      lastScanBytes_ = static_cast<double>(source_.bytesRead() - start);
      if (jpeg_.Ss > 0) detailBytes_.at(lastComponent().component_index) += lastScanBytes_;
      if (!jpeg_has_multiple_scans(&jpeg_)) break;
    }
  }

  const jpeg_component_info& lastComponent() const { return *jpeg_.cur_comp_info[0]; }

  double missingOfLastScan(int row) {
    double rowsRead = row + 1;
    if (!jpeg_.progressive_mode) rowsRead -= emptyShareOf(row);
    const double missing = 1 - rowsRead / jpeg_.total_iMCU_rows;
    if (missing > 0.5 && !jpeg_.progressive_mode) return kTooMany;
    // A scan that was cut near its start says little about its size.
    return missing * std::max(lastScanBytes_ / (1 - missing),
                              detailBytes_.at(lastComponent().component_index));
  }

  // libjpeg leaves the blocks after the end of the data empty.
  double emptyShareOf(int row) {
    const jpeg_component_info& component = lastComponent();
    const JBLOCK* blocks =
        *source_.coefficientsOf(component).lend(jpeg_, row * component.v_samp_factor, 1, false);
    size_t filled = component.width_in_blocks;
    while (filled > 0 && blocks[filled - 1][0] == 0) --filled;
    return 1 - static_cast<double>(filled) / component.width_in_blocks;
  }

  // The last bit of the coefficients takes about as many bytes as the others together.
  double missingScansOf(const jpeg_component_info& component) const {
    const auto atMostLastBit = [](int missingBits) { return missingBits == 0 || missingBits == 1; };
    const int index = component.component_index;
    return jpeg_.progressive_mode && std::ranges::all_of(jpeg_.coef_bits[index], atMostLastBit)
               ? detailBytes_.at(index)
               : kTooMany;
  }

  JpegSource source_;
  jpeg_decompress_struct& jpeg_;
  double lastScanBytes_ = 0;
  std::array<double, MAX_COMPONENTS> detailBytes_{};  // In scans of all but the means.
};

}  // namespace

bool jpegLacksLastBytes(std::string_view file) {
  constexpr double kFewBytes = 128;
  constexpr double kSmallShare = 1.0 / 32;
  if (!unendedJpeg(file)) return false;
  try {
    const std::optional<double> missing = MissingJpegEnd(file).estimateBytes();
    return missing &&
           *missing <= std::max(kFewBytes, kSmallShare * static_cast<double>(file.size()));
  } catch (const Error&) {
    return false;  // Decoding reports the damage, if it reads that far.
  }
}

}  // namespace offstage::renderer
