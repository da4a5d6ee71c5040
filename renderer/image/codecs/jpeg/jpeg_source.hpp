#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string_view>

#include "renderer/image/codecs/jpeg/jpeg_coefficients.hpp"

namespace offstage::renderer {

// Each scan is a pass over the whole image and can take just a few bytes. Real files have ten.
constexpr int kMostJpegScans = 100;

// libjpeg's state for reading one file. It throws wherever libjpeg would make pixels up.
class JpegSource {
 public:
  explicit JpegSource(std::string_view file);
  JpegSource(const JpegSource&) = delete;
  JpegSource& operator=(const JpegSource&) = delete;
  ~JpegSource() { jpeg_destroy_decompress(&jpeg_); }

  // Call this first.
  jpeg_decompress_struct& readHeader(int markerToKeep = JPEG_COM);

  // Readies the scans. With `mayRunOut`, data that the end of the file cuts off is made up.
  void openScans(bool mayRunOut);
  // In a file of several scans, all but these blocks of each component will keep only their means.
  void keepOnly(std::function<PixelRect(const jpeg_component_info&)> wantedBlocks);
  JpegCoefficients& coefficientsOf(const jpeg_component_info& component) {
    return coefficients_.at(component.component_index);
  }

  // The row of units in which a scan met the end of the file.
  std::optional<int> rowWhereDataRanOut() const { return rowWhereDataRanOut_; }
  size_t bytesRead() const;
  // Once the scans are read: whether the file ended before one that would have added to this.
  bool lacksScansOf(const jpeg_component_info& component) const;

 private:
  static JpegSource& of(j_common_ptr jpeg) { return *static_cast<JpegSource*>(jpeg->client_data); }
  void onWarning(int warning);

  std::string_view file_;
  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{};
  bool inScans_ = false;
  bool mayRunOut_ = false;
  bool metEndOfFile_ = false;
  std::optional<int> rowWhereDataRanOut_;
  std::function<PixelRect(const jpeg_component_info&)> wantedBlocks_;
  std::deque<JpegCoefficients> coefficients_;
};

[[noreturn]] void refuseCutJpeg();

}  // namespace offstage::renderer
