#include "renderer/image/codecs/tiff/tiff_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "protocol/base/error.hpp"
#include "renderer/support/shared_library.hpp"

namespace offstage::renderer {

Libtiff::Libtiff() {
  const SharedLibrary library("libtiff.so.6", "libtiff6");
  library.find(createOptions, "TIFFOpenOptionsAlloc");
  library.find(destroyOptions, "TIFFOpenOptionsFree");
  library.find(setErrorHandler, "TIFFOpenOptionsSetErrorHandlerExtR");
  library.find(setWarningHandler, "TIFFOpenOptionsSetWarningHandlerExtR");
  library.find(setLargestAllocation, "TIFFOpenOptionsSetMaxSingleMemAlloc");
  library.find(open, "TIFFClientOpenExt");
  library.find(close, "TIFFClose");
  library.find(getField, "TIFFGetFieldDefaulted");
  library.find(hasCodec, "TIFFIsCODECConfigured");
  library.find(isTiled, "TIFFIsTiled");
  library.find(rowBytes, "TIFFScanlineSize");
  library.find(readRow, "TIFFReadScanline");
  library.find(stripAt, "TIFFComputeStrip");
  library.find(readStrip, "TIFFReadEncodedStrip");
  library.find(tileAt, "TIFFComputeTile");
  library.find(readTile, "TIFFReadEncodedTile");
  library.find(beginRgba, "TIFFRGBAImageBegin");
  library.find(readRgba, "TIFFRGBAImageGet");
  library.find(endRgba, "TIFFRGBAImageEnd");
}

const Libtiff& libtiff() {
  static const Libtiff kCalls;
  return kCalls;
}

void refuseTiffFeature(std::string_view feature) {
  throw Error(ErrorCode::UnsupportedFormat,
              fmt::format("the TIFF has {}, which is not read", feature));
}

TiffFile::TiffFile(std::string_view file) : file_(file) {
  const auto onError = [](TIFF*, void* self, const char*, const char* format, va_list values) {
    std::string& first = static_cast<TiffFile*>(self)->firstError_;
    std::array<char, 200> text{};
    if (first.empty() && std::vsnprintf(text.data(), text.size(), format, values) > 0) {
      first = text.data();
    }
    return 1;
  };
  const auto onWarning = [](TIFF*, void* self, const char* module, const char*, va_list) {
    // libjpeg only warns of corrupt or missing data.
    const bool fromJpeg = module != nullptr && std::string_view(module) == "JPEGLib";
    static_cast<TiffFile*>(self)->madePixelsUp_ |= fromJpeg;
    return 1;
  };
  const auto read = [](thandle_t handle, void* to, tmsize_t count) {
    auto& self = *static_cast<TiffFile*>(handle);
    const size_t from = std::min<uint64_t>(self.position_, self.file_.size());
    const size_t copied = self.file_.copy(static_cast<char*>(to), count, from);
    self.position_ += copied;
    return static_cast<tmsize_t>(copied);
  };
  const auto seek = [](thandle_t handle, toff_t offset, int origin) -> toff_t {
    auto& self = *static_cast<TiffFile*>(handle);
    if (origin != SEEK_SET) offset += origin == SEEK_CUR ? self.position_ : self.file_.size();
    return self.position_ = offset;
  };
  const auto size = [](thandle_t self) -> toff_t {
    return static_cast<TiffFile*>(self)->file_.size();
  };
  const auto map = [](thandle_t handle, void** start, toff_t* bytes) {
    const std::string_view whole = static_cast<TiffFile*>(handle)->file_;
    *start = const_cast<char*>(whole.data());
    *bytes = whole.size();
    return 1;
  };

  const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(
      libtiff().createOptions(), libtiff().destroyOptions);
  if (!options) throw std::bad_alloc();
  libtiff().setErrorHandler(options.get(), onError, this);
  libtiff().setWarningHandler(options.get(), onWarning, this);
  libtiff().setLargestAllocation(options.get(), kMostBlockBytes);
  tiff_.reset(libtiff().open(
      "", "r", this, read, [](thandle_t, void*, tmsize_t) { return tmsize_t{-1}; }, seek,
      [](thandle_t) { return 0; }, size, map, [](thandle_t, void*, toff_t) {}, options.get()));
  check(tiff_ != nullptr);
  firstError_.clear();  // It was about a tag that can be done without.
}

std::string_view TiffFile::profile() const {
  uint32_t size = 0;
  const char* bytes = nullptr;
  libtiff().getField(get(), TIFFTAG_ICCPROFILE, &size, &bytes);
  return {bytes, size};
}

void TiffFile::check(bool succeeded) const {
  if (succeeded && !madePixelsUp_) return;
  throw Error(ErrorCode::InvalidAsset, "the TIFF is damaged or cut short" +
                                           (firstError_.empty() ? "" : ": " + quote(firstError_)));
}

}  // namespace offstage::renderer
