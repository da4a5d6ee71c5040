#pragma once

#include <tiffio.h>

#include <memory>
#include <string>
#include <string_view>

namespace offstage::renderer {

struct Libtiff {
  Libtiff();

  decltype(&TIFFOpenOptionsAlloc) createOptions;
  decltype(&TIFFOpenOptionsFree) destroyOptions;
  decltype(&TIFFOpenOptionsSetErrorHandlerExtR) setErrorHandler;
  decltype(&TIFFOpenOptionsSetWarningHandlerExtR) setWarningHandler;
  decltype(&TIFFOpenOptionsSetMaxSingleMemAlloc) setLargestAllocation;
  decltype(&TIFFClientOpenExt) open;
  decltype(&TIFFClose) close;
  decltype(&TIFFGetFieldDefaulted) getField;
  decltype(&TIFFIsCODECConfigured) hasCodec;
  decltype(&TIFFIsTiled) isTiled;
  decltype(&TIFFScanlineSize) rowBytes;
  decltype(&TIFFReadScanline) readRow;
  decltype(&TIFFComputeStrip) stripAt;
  decltype(&TIFFReadEncodedStrip) readStrip;
  decltype(&TIFFComputeTile) tileAt;
  decltype(&TIFFReadEncodedTile) readTile;
  decltype(&TIFFRGBAImageBegin) beginRgba;
  decltype(&TIFFRGBAImageGet) readRgba;
  decltype(&TIFFRGBAImageEnd) endRgba;
};

// Opens the library at first use.
const Libtiff& libtiff();

// `feature` completes "the TIFF has ...".
[[noreturn]] void refuseTiffFeature(std::string_view feature);

// libtiff's state for reading the first image of a file in memory.
class TiffFile {
 public:
  // No strip or tile may take more.
  static constexpr int64_t kMostBlockBytes = int64_t{1} << 30;

  explicit TiffFile(std::string_view file);
  TiffFile(const TiffFile&) = delete;

  TIFF* get() const { return tiff_.get(); }

  // `T` must be the type that libtiff has for the tag.
  template <typename T>
  T field(uint32_t tag, T absent = 0) const {
    libtiff().getField(get(), tag, &absent);
    return absent;
  }
  std::string_view profile() const;

  // Throws InvalidAsset with libtiff's reason, also if it has made pixels up.
  void check(bool succeeded) const;

 private:
  std::string_view file_;
  uint64_t position_ = 0;
  std::string firstError_;
  bool madePixelsUp_ = false;
  std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, libtiff().close};
};

}  // namespace offstage::renderer
