#include "renderer/image/codecs/jpeg/jpeg_source.hpp"

#include <fmt/core.h>
#include <jerror.h>

#include <algorithm>
#include <array>

#include "protocol/base/assert.hpp"
#include "protocol/base/error.hpp"
#include "renderer/image/codecs/jpeg/jpeg_markers.hpp"

namespace offstage::renderer {
namespace {

[[noreturn]] void failOnJpegError(j_common_ptr jpeg) {
  std::array<char, JMSG_LENGTH_MAX> text{};
  jpeg->err->format_message(jpeg, text.data());
  const int code = jpeg->err->msg_code;
  if (code == JERR_BAD_PRECISION || code == JERR_SOF_UNSUPPORTED) {
    throw Error(ErrorCode::UnsupportedFormat,
                fmt::format("only 8-bit lossy JPEG is read: {}", text.data()));
  }
  throw Error(ErrorCode::InvalidAsset, fmt::format("the JPEG is damaged: {}", text.data()));
}

void countJpegScans(j_common_ptr jpeg) {
  if (reinterpret_cast<j_decompress_ptr>(jpeg)->input_scan_number > kMostJpegScans) {
    throw Error(ErrorCode::LimitExceeded,
                fmt::format("the JPEG has more scans than the limit of {}", kMostJpegScans));
  }
}

}  // namespace

void refuseCutJpeg() {
  throw Error(ErrorCode::InvalidAsset, "the JPEG is damaged: its data is cut short");
}

JpegSource::JpegSource(std::string_view file) : file_(file) {
  jpeg_.err = jpeg_std_error(&errors_);
  errors_.error_exit = failOnJpegError;
  errors_.emit_message = [](j_common_ptr jpeg, int) { of(jpeg).onWarning(jpeg->err->msg_code); };
  jpeg_.client_data = this;
  jpeg_create_decompress(&jpeg_);
  progress_.progress_monitor = countJpegScans;
  jpeg_.progress = &progress_;
}

jpeg_decompress_struct& JpegSource::readHeader(int markerToKeep) {
  jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(file_.data()), file_.size());
  jpeg_save_markers(&jpeg_, markerToKeep, 0xffff);
  jpeg_read_header(&jpeg_, TRUE);
  return jpeg_;
}

void JpegSource::openScans(bool mayRunOut) {
  inScans_ = true;
  mayRunOut_ = mayRunOut;
  if (!jpeg_has_multiple_scans(&jpeg_)) return;
  // libjpeg would fill a cut segment up with end markers, and then find it wrong.
  const size_t cutOff = std::min(file_.size() - unendedJpeg(file_).value_or(file_).size(),
                                 jpeg_.src->bytes_in_buffer);
  jpeg_.src->bytes_in_buffer -= cutOff;
  file_.remove_suffix(cutOff);
}

void JpegSource::keepOnly(std::function<PixelRect(const jpeg_component_info&)> wantedBlocks) {
  wantedBlocks_ = std::move(wantedBlocks);
  // libjpeg asks for one array for each component, in their order, and never looks inside it.
  jpeg_.mem->request_virt_barray = [](j_common_ptr jpeg, int, boolean, JDIMENSION width,
                                      JDIMENSION height, JDIMENSION) {
    JpegSource& source = of(jpeg);
    const auto index = std::ssize(source.coefficients_);
    OFFSTAGE_ASSERT(index < source.jpeg_.num_components);
    return reinterpret_cast<jvirt_barray_ptr>(&source.coefficients_.emplace_back(
        PixelSize{static_cast<int>(width), static_cast<int>(height)},
        source.wantedBlocks_(source.jpeg_.comp_info[index])));
  };
  jpeg_.mem->access_virt_barray = [](j_common_ptr jpeg, jvirt_barray_ptr array, JDIMENSION top,
                                     JDIMENSION rows, boolean writable) {
    return reinterpret_cast<JpegCoefficients*>(array)->lend(of(jpeg).jpeg_, static_cast<int>(top),
                                                            static_cast<int>(rows), writable != 0);
  };
}

size_t JpegSource::bytesRead() const {
  return file_.size() - (metEndOfFile_ ? 0 : jpeg_.src->bytes_in_buffer);
}

bool JpegSource::lacksScansOf(const jpeg_component_info& component) const {
  if (!metEndOfFile_) return false;
  if (!jpeg_.progressive_mode) return component.quant_table == nullptr;  // Set by its scan.
  return std::ranges::any_of(jpeg_.coef_bits[component.component_index],
                             [](int missingBits) { return missingBits != 0; });
}

// libjpeg only warns when it has to make pixels up. Its other warnings do no harm.
void JpegSource::onWarning(int warning) {
  if (rowWhereDataRanOut_) return;
  bool ranOut = false;
  if (warning == JWRN_JPEG_EOF) {
    if (!inScans_) refuseCutJpeg();
    metEndOfFile_ = true;
    // Arithmetic coding cannot tell whether more data was to come.
    ranOut = jpeg_.arith_code && jpeg_.input_iMCU_row < jpeg_.total_iMCU_rows;
  } else if (warning == JWRN_HIT_MARKER || (warning == JWRN_MUST_RESYNC && metEndOfFile_)) {
    // Before a real marker, the bytes may be missing from anywhere.
    if (!metEndOfFile_) refuseCutJpeg();
    ranOut = true;
  } else if (warning == JWRN_HUFF_BAD_CODE || warning == JWRN_ARITH_BAD_CODE ||
             warning == JWRN_MUST_RESYNC) {
    failOnJpegError(reinterpret_cast<j_common_ptr>(&jpeg_));
  }
  if (!ranOut) return;
  if (!mayRunOut_) refuseCutJpeg();
  rowWhereDataRanOut_ = static_cast<int>(jpeg_.input_iMCU_row);
}

}  // namespace offstage::renderer
